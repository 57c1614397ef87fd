// The shapes that every part of a workflow agrees on.

import type * as z from 'zod';
import { AgentError } from '../errors.ts';
import type { Context, Decisions, LLM, Pending } from '../types.ts';

/** Turns an input into an output: one step, or an arrangement of flows. */
export interface Flow<In = never, Out = unknown, Name extends string = string> {
  kind: Kind;
  name: Name;
  run: (input: In, scope: Scope) => Promise<Out>;
  /** The flows that it is made of, by key. */
  parts?: Record<string, Flow>;
  /** What it takes and gives. */
  schemas?: z.ZodType[];
  /** Changes when what it saves has come to mean something else. */
  version?: number;
}

export type Kind =
  | 'step'
  | 'ask'
  | 'map'
  | 'condition'
  | 'branch'
  | 'parallel'
  | 'doUntil'
  | 'forEach'
  | 'workflow';

/** What a flow knows about the run that it is part of. */
export interface Scope {
  runId: string;
  /** Whose run it is. */
  user: string;
  /** Where in the run this is. No other place has the same path. */
  path: string;
  /** What the nearest workflow was given. */
  input: unknown;
  /** What the nearest workflow's finished parts gave, by their names. */
  results: Map<string, unknown>;
  /** Does the work at a path. A run that keeps a journal does it only once. */
  once(path: string, work: () => Promise<unknown>): Promise<unknown>;
  llm: LLM;
  signal: AbortSignal;
  context?: Context;
  decisions?: Decisions;
  onStep?: (event: StepEvent) => void;
}

export interface StepEvent {
  /** The step's `id` in the graph. */
  id: string;
  /** The same with the rounds of any loops, such as `trip/days[2]/body`. */
  path: string;
  name: string;
  /** `remembered` means done earlier, and not run again. */
  status: 'running' | 'retrying' | 'done' | 'remembered' | 'paused' | 'failed';
  /** Why it is `retrying`, or has `failed`. */
  error?: string;
}

/** The scope for one part of a flow, or with a number, for one round of it. */
export function inside(scope: Scope, key: string | number): Scope {
  const end = typeof key === 'number' ? `[${key}]` : `/${key}`;

  return { ...scope, path: scope.path + end };
}

/** Thrown by a step that needs a person. It stops the flows round it. */
export class Suspended extends Error {
  readonly pending: Pending[];

  constructor(pending: Pending[]) {
    super('A step is waiting for a person. Only a stored run can wait.');
    this.pending = pending;
  }
}

export const declinedReason = 'The user declined to answer.';

/** Thrown by a step whose person will not answer. */
export class Declined extends AgentError {
  constructor() {
    super(declinedReason);
  }
}

/** Names go into paths and tool definitions, so they are kept plain. */
export function checkName<Name extends string>(name: Name): Name {
  if (/^[a-z][\w-]{0,63}$/i.test(name)) return name;

  throw new AgentError(
    `"${name}" cannot name a part of a workflow. Start with a letter, and ` +
      'use up to 64 letters, digits, _ and -.',
  );
}
