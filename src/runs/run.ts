// A run is work that was asked for now and is done when its turn comes. It
// lives in the database, so it outlasts the request and the process.

import type {
  AgentEvent,
  Context,
  Decisions,
  JSONSchema,
  Pending,
  Usage,
} from '../types.ts';
import type { StepEvent } from '../workflow/flow.ts';

/** A tool that the client runs. The agent only asks for it. */
export interface ClientTool {
  name: string;
  description?: string;
  parameters: JSONSchema;
}

export interface AgentRequest {
  thread: string;
  message: string;
  tools?: ClientTool[];
  context?: Context;
}

interface WorkflowRequest {
  workflow: string;
  input: unknown;
  context?: Context;
}

export type RunRequest = AgentRequest | WorkflowRequest;

export type State =
  | { status: 'queued' | 'running' | 'cancelling' | 'cancelled' }
  | { status: 'paused'; pending: Pending[] }
  /** An agent gives `text`, and a workflow `output`. */
  | { status: 'done'; text?: string; output?: unknown }
  | { status: 'stopped' | 'failed'; reason: string };

export type Status = State['status'];

/** The little that somebody who waits for a run needs to know. */
export interface Progress {
  id: string;
  status: Status;
  /** The number of its newest event. The first is 1. */
  events: number;
  /** How many times a process has taken it up. Only the last may write. */
  attempt: number;
}

export interface Run extends Progress {
  user: string;
  request: RunRequest;
  state: State;
  /** The ids of all that it was waiting for when it last paused. */
  asked: string[];
  /** What the person has decided since the run paused. */
  decisions: Decisions;
  /** How many attempts in a row have died with nothing saved. */
  crashes: number;
  /** How many of its events are a `reply` or a `result`. */
  messagesTold: number;
  createdAt: string;
}

/** One call to the model is over. What it was sent is kept beside this. */
export interface ModelEvent {
  type: 'model';
  model?: string;
  ms: number;
  usage?: Usage;
  error?: string;
  traceId?: string;
}

export type RunEvent =
  | AgentEvent
  | ModelEvent
  | ({ type: 'status' } & State)
  | ({ type: 'step' } & StepEvent);

export type NumberedEvent = RunEvent & { number: number };

/** An event to store. Its `detail` is kept, but not sent to listeners. */
export interface Entry {
  event: RunEvent;
  detail?: unknown;
}

/** Nothing more will happen, unless somebody resumes it. */
export function isOver(status: Status): boolean {
  return ['done', 'stopped', 'failed', 'cancelled'].includes(status);
}

/** It is waiting for a process to take it up, or one has it. */
export function needsWork(status: Status): boolean {
  return ['queued', 'running', 'cancelling'].includes(status);
}
