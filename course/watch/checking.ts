import { type Checker, startChecker } from '../check/checker.ts';
import { runChecks } from '../check/run.ts';
import { findTypeErrors } from '../check/typeErrors.ts';
import type { Verdict } from '../check/verdict.ts';
import type { Lesson } from '../lessons/lesson.ts';

export interface Results {
  verdict: Verdict;
  /** Undefined until the compiler, which is slower, has finished. */
  typeErrors?: string[];
}

export interface Checking {
  /** Drops any run under way. Reports the verdict, then again with types. */
  restart(lesson: Lesson, report: (results: Results) => void): Promise<void>;
  stop(): Promise<void>;
}

/** Checks a folder again and again, with a process always warm and waiting. */
export function startChecking(folder: string): Checking {
  let spare: Promise<Checker> | undefined;
  let running: Promise<Checker> | undefined;
  let controller = new AbortController();

  const dismiss = async (checker?: Promise<Checker>): Promise<void> =>
    (await checker)?.stop();

  return {
    async restart(lesson, report): Promise<void> {
      controller.abort();
      controller = new AbortController();
      const { signal } = controller;

      const [previous, mine] = [running, spare ?? startChecker()];
      running = mine;
      spare = undefined;
      dismiss(previous);

      const verdict = await runChecks(
        { folder, lessons: [lesson] },
        await mine,
      );
      if (signal.aborted) return;
      report({ verdict });

      // Only now, so that neither takes the processor from the checks.
      spare = startChecker({ warm: true });
      const typeErrors = await findTypeErrors(folder, signal);
      if (!signal.aborted) report({ verdict, typeErrors });
    },

    async stop(): Promise<void> {
      controller.abort();
      await Promise.all([dismiss(running), dismiss(spare)]);
    },
  };
}
