// The user's message tells the mock what to do, so the mock keeps no state.

export interface Plan {
  /** Model calls in the turn. Each but the last asks for get_time. */
  steps: number;
  /** Words in the answer. A stream has one delta for each. */
  words: number;
}

export function messageFor({ steps, words }: Plan): string {
  return `Tell the time in ${steps} steps and ${words} words`;
}

/** The plan of the newest message that has one. */
export function findPlan(body: string): (Plan & { at: number }) | undefined {
  const at = body.lastIndexOf('Tell the time in ');
  const match = /^\D+(\d+) steps and (\d+) words/.exec(body.slice(at));
  if (!match) return undefined;

  return { steps: Number(match[1]), words: Number(match[2]), at };
}

/** No two are alike, so a lost or repeated delta changes the answer. */
export function answerWords(words: number): string[] {
  return Array.from({ length: words }, (_, n) => (n ? ` w${n}` : 'Done'));
}
