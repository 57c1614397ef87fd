import { inspect, isDeepStrictEqual } from 'node:util';
import type { PracticeServer } from '../practice/server.ts';

export interface Check {
  /** A plain sentence about behaviour. */
  name: string;
  /** Where to look if it fails: a file and a function, as `llm.ts runLLM`. */
  where: string;
  /** Gets a fresh practice server, and a fresh AGENT_HOME. */
  run(given: { server: PracticeServer; home: string }): Promise<void> | void;
}

export function check(name: string, where: string, run: Check['run']): Check {
  return { name, where, run };
}

export interface Evidence {
  seen?: string;
  expected?: string;
  /** The number of the request at fault, from 1. The last one by default. */
  request?: number;
}

/** Fails the check with `problem` unless the condition holds. */
export function must(
  condition: unknown,
  problem: string,
  evidence: Evidence = {},
): asserts condition {
  if (!condition) throw Object.assign(new Error(problem), { evidence });
}

/** Fails the check with `problem`, and both values, unless they are equal. */
export function mustEqual(
  seen: unknown,
  expected: unknown,
  problem: string,
  request?: number,
): void {
  must(isDeepStrictEqual(seen, expected), problem, {
    seen: show(seen),
    expected: show(expected),
    request,
  });
}

/** Fails the check with `problem` unless `seen` is text that holds `part`. */
export function mustContain(
  seen: unknown,
  part: string,
  problem: string,
  request?: number,
): void {
  must(typeof seen === 'string' && seen.includes(part), problem, {
    seen: show(seen),
    expected: `text that contains ${show(part)}`,
    request,
  });
}

/** Gives what `work` throws, or fails the check if it throws nothing. */
export async function mustThrow(
  work: () => unknown,
  problem: string,
): Promise<Error> {
  let result: unknown;

  try {
    result = await work();
  } catch (error) {
    if (isTodo(error)) throw error;
    return error instanceof Error ? error : new Error(String(error));
  }
  must(false, problem, { seen: show(result), expected: 'an error' });
}

export function isTodo(error: unknown): boolean {
  return error instanceof Error && error.message.startsWith('TODO');
}

export function show(value: unknown): string {
  return inspect(value, { depth: 5, breakLength: 64, maxStringLength: 300 });
}
