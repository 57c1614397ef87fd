import type { RunResult, StoredOptions } from '../../workflow/runs.ts';
import { exitStatus } from '../command.ts';
import { showResult } from './report.ts';
import { openStepView } from './stepView.ts';

/** Shows a run as it goes, lets Ctrl-C stop it, and prints how it ended. */
export async function watch(
  run: (live: StoredOptions) => Promise<RunResult>,
  asJson: boolean,
): Promise<number> {
  const { onStep, close } = openStepView();
  const controller = new AbortController();
  const { signal } = controller;

  // A second Ctrl-C finds no listener, and ends the program at once.
  const stop = (): void => controller.abort();
  process.once('SIGINT', stop);

  try {
    const result = await run({ onStep, signal }).finally(close);
    const status = showResult(result, asJson);

    const wasCut = signal.aborted && result.status === 'stopped';
    return wasCut ? exitStatus.interrupted : status;
  } catch (error) {
    if (signal.aborted) return exitStatus.interrupted;
    throw error;
  } finally {
    process.off('SIGINT', stop);
  }
}
