import { addRun, changeRun } from '#agent/runs/changeRun.ts';
import type { Run, State } from '#agent/runs/run.ts';

export const request = { thread: 'web', message: 'Hello' };
export const done: State = { status: 'done', text: 'Hi.' };

/** Adds `count` events to a run, and one more for a new state. */
export async function grow(
  run: Run,
  count: number,
  state?: State,
): Promise<Run> {
  const event = { type: 'text', text: 'two\nlines' } as const;
  const entries = Array.from({ length: count }, () => ({ event }));
  const change = state ? { entries, state } : { entries };

  return (await changeRun(run.id, async () => change)) as Run;
}

/** A run with events 1 to `count`, the last of which ends it. */
export async function finished(count: number): Promise<Run> {
  return grow(await addRun('me', request), count - 2, done);
}
