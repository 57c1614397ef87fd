import { parseArgs } from 'node:util';
import { UsageError } from '../errors.ts';
import { maskSecrets } from '../text/secrets.ts';

export interface Flags {
  /** The words that are not options, if there are any. */
  message: string | undefined;
  thread: string | undefined;
  /** True for `--approve`, false for `--deny`. */
  decision: boolean | undefined;
  resume: boolean;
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
      resume: { type: 'boolean' },
    },
  });
  const { thread, wire, approve, deny, resume = false } = values;

  const message = positionals.length > 0 ? positionals.join(' ') : undefined;
  const decision = approve ?? (deny ? false : undefined);

  if ([message, approve, deny, resume].filter(Boolean).length > 1) {
    throw new UsageError(
      'Give only one of a message, --approve, --deny and --resume. A call ' +
        'is approved after you have seen it, never in advance.',
    );
  }
  if (message?.trim() === '') throw new UsageError('The message is empty.');
  if (wire) process.env.AGENT_WIRE = '1';

  return {
    message,
    thread: thread === undefined ? undefined : checkThreadName(thread),
    decision,
    resume,
  };
}

export function checkThreadName(name: string): string {
  if (name.trim() === '' || name.length > 200 || /\p{Cc}/u.test(name)) {
    throw new UsageError('A thread needs a name of 1 to 200 characters.');
  }
  if (maskSecrets(name) !== name) {
    throw new UsageError('That name holds one of your keys. Choose another.');
  }
  return name;
}
