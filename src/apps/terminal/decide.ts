import { chalkStderr } from '../../text/colour.ts';
import { oneLine, plainText, visibleJson } from '../../text/plain.ts';
import type { Decisions, Pending } from '../../types.ts';
import type { Ask } from './app.ts';

/** Shows what is waiting in full: a person cannot approve what is hidden. */
export function showPending({ tool, args, question }: Pending): void {
  const title = question ? 'has a question:' : 'needs your approval:';

  console.error(chalkStderr.bold.yellow(`${oneLine(tool)} ${title}`));
  console.error(question ? plainText(question.text) : visibleJson(args));
}

/** What to do without a terminal. `flags` are the ones that find the thread. */
export function howToDecide(pending: Pending[], flags: string): string {
  return pending.every((item) => item.question)
    ? `Open the chat${flags && ` with${flags}`} to answer. --deny declines.`
    : `Run it again with${flags} --approve or --deny.`;
}

/** Asks about each in turn. Undefined if the person backs out. */
export async function askDecisions(
  pending: Pending[],
  ask: Ask,
): Promise<Decisions | undefined> {
  const decisions: Decisions = {};

  for (const item of pending) {
    showPending(item);

    const reply = await ask(
      item.question ? 'Answer (an empty line declines): ' : 'Allow it? [y/N] ',
    );
    if (reply === undefined) return undefined;

    decisions[item.id] = item.question
      ? reply.trim() !== '' && { answer: reply }
      : isYes(reply);
  }

  return decisions;
}

export function isYes(reply = ''): boolean {
  return /^y(es)?$/i.test(reply.trim());
}
