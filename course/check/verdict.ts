import type { ChatRequest } from '../practice/protocol.ts';

export interface Failure {
  kind: 'mismatch' | 'todo' | 'error' | 'build' | 'hang' | 'exit';
  problem: string;
  seen?: string;
  expected?: string;
  request?: { number: number; body: ChatRequest };
  /** The learner's file and line, such as `llm.ts:12`. */
  place?: string;
  /** The end of what the learner's code printed. */
  printed?: string;
}

export interface CheckName {
  lesson: number;
  name: string;
  where: string;
}

/** Checks run in order, and stop at the first that fails. */
export interface Verdict {
  /** Empty if the code could not be loaded. */
  checks: CheckName[];
  passed: number;
  failure?: Failure;
}

/** What the checking process is told to do. */
export interface Order {
  bundle: string;
  /** The learner's folder, by which their lines are found in a stack. */
  folder: string;
  /** The libraries that the bundle takes from that process. */
  borrows: string[];
}

/** What the checking process reports as it goes. */
export type Report =
  | { type: 'ready' }
  | { type: 'loaded'; checks: CheckName[] }
  | { type: 'passed' }
  | { type: 'ended'; failure?: Failure };

/** How long one check may wait for something that never comes. */
export const checkMs = 8000;
