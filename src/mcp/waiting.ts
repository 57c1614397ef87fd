// What a client is told when a run needs the person.

import type { Pending, Thread } from '../types.ts';

export function waitingInThread(pending: Pending[], { name }: Thread): string {
  return [
    waitingAt(pending, `npm start -- --thread ${name}`),
    'After that, ask again with no message to get the answer.',
  ].join('\n');
}

/** `command` is what the person types to be asked. */
export function waitingAt(pending: Pending[], command: string): string {
  const lines = pending.map(({ tool, args, question }) =>
    question
      ? `${tool} asks: ${question.text}`
      : `${tool} needs approval: ${JSON.stringify(args)}`,
  );

  return [
    'Not done yet.',
    ...lines,
    `Only the user can decide, in their own terminal: ${command}`,
  ].join('\n');
}
