import { parseArgs } from 'node:util';
import { UsageError } from '../errors.ts';

export interface Flags {
  /** The words that are not options, if there are any. */
  message: string | undefined;
  thread: string | undefined;
  /** True for `--approve`, false for `--deny`. */
  decision: boolean | undefined;
}

/** Reads what follows `npm start --`. */
export function readFlags(): Flags {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      thread: { type: 'string' },
      wire: { type: 'boolean' },
      approve: { type: 'boolean' },
      deny: { type: 'boolean' },
    },
  });
  const { thread, wire, approve, deny } = values;

  const message = positionals.length > 0 ? positionals.join(' ') : undefined;
  const decision = approve ?? (deny ? false : undefined);

  if (approve && deny) {
    throw new UsageError('Give --approve or --deny, not both.');
  }
  if (decision !== undefined && message !== undefined) {
    throw new UsageError(
      '--approve and --deny decide calls that are already waiting, so they ' +
        'take no message. Send the message first.',
    );
  }
  if (message?.trim() === '') throw new UsageError('The message is empty.');
  if (wire) process.env.AGENT_WIRE = '1';

  return {
    message,
    thread: thread === undefined ? undefined : checkThreadName(thread),
    decision,
  };
}

export function checkThreadName(name: string): string {
  if (name.trim() === '' || name.length > 200 || /\p{Cc}/u.test(name)) {
    throw new UsageError('A thread needs a name of 1 to 200 characters.');
  }
  return name;
}
