import { setImmediate as tick } from 'node:timers/promises';
import type { Part } from '#agent/workflow/control.ts';
import type { Scope } from '#agent/workflow/flow.ts';

export interface Stage {
  scope: Scope;
  /** The path of each part that has started, in order. */
  paths: string[];
  part(name: string, work: (n: number) => unknown): Part;
}

/** A scope at the path `job`, and parts that take a moment, as real ones do. */
export function stage(): Stage {
  const paths: string[] = [];

  return {
    paths,
    scope: {
      runId: 'run',
      user: 'me',
      path: 'job',
      input: undefined,
      results: new Map(),
      once: (_path, work) => work(),
      llm: () => Promise.reject(new Error('No model is needed here.')),
      signal: new AbortController().signal,
    },
    part: (name, work) => ({
      kind: 'step',
      name,
      async run(input, scope) {
        paths.push(scope.path);
        await tick();
        return work(input as number);
      },
    }),
  };
}

export const double = (n: number): number => n * 2;
export const where = (name: string): string => `workflow/control.ts ${name}`;
