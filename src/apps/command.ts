import { inspect } from 'node:util';
import { type AgentError, codeOf, messageOf } from '../errors.ts';
import { chalkStderr } from '../text/colour.ts';
import { plainText } from '../text/plain.ts';

export const exitStatus = {
  done: 0,
  failed: 1,
  usage: 2,
  waiting: 3,
  interrupted: 130,
};

/** Runs a program's main function, and exits with the status it gives. */
export async function runCommand(
  main: () => Promise<number | undefined> | Promise<void>,
): Promise<never> {
  // `npm start | head` closes the pipe early, which is no fault.
  process.stdout.on('error', () => undefined);

  const status = await main().catch(reportError);

  // A tool that ignored its time limit must not keep the program alive, so
  // exit outright, once all output has left.
  await new Promise((flushed) => process.stdout.write('', flushed));
  await new Promise((flushed) => process.stderr.write('', flushed));
  process.exit(status ?? exitStatus.done);
}

/** Prints an error, with a stack only if it is a bug. Gives the exit status. */
export function reportError(error: unknown): number {
  const { name, isFixable } = (error ?? {}) as Partial<AgentError>;
  const isUsage =
    name === 'UsageError' || String(codeOf(error)).startsWith('ERR_PARSE_ARGS');

  if (isUsage) {
    warn(`${messageOf(error)}\nAdd --help to see the options.`);
    return exitStatus.usage;
  }

  warn(isFixable ? messageOf(error) : describeBug(error));
  return exitStatus.failed;
}

/** The error and its stack, less the lines that lie inside Node. */
function describeBug(error: unknown): string {
  return inspect(error).replace(/\n +at .*\bnode:internal.*/g, '');
}

export function warn(text: string): void {
  console.error(chalkStderr.red(plainText(text)));
}

/** Prints a remark on stderr, where it stays out of a pipe. */
export function remark(text: string): void {
  console.error(chalkStderr.dim(plainText(text)));
}
