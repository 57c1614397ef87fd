// What every contender's agent is given: one instruction and one tool.

export interface Turn {
  message: string;
  maxSteps: number;
  /** When given, the agent streams, and passes on each piece of text. */
  onText?: (text: string) => void;
}

/** Runs one turn on a new history, and gives back the answer. */
export type Ask = (turn: Turn) => Promise<string>;

export const instructions = 'You are a helpful assistant.';
export const name = 'get_time';
export const description = 'Tells the time in a time zone.';

export const counts = { toolRuns: 0 };

export async function getTime(args: { timeZone: string }): Promise<string> {
  counts.toolRuns++;

  return `12:00 in ${args.timeZone}`;
}
