// One go at a run: from taking it up, until it is over or paused.

import type { Turn } from '../apps/terminal/app.ts';
import { AgentError, messageOf } from '../errors.ts';
import type { AgentResult, LLM } from '../types.ts';
import { startRun } from '../workflow/runs.ts';
import type { Workflow } from '../workflow/workflow.ts';
import { attemptAgent, eventsOf } from './agentRun.ts';
import { changeRun } from './changeRun.ts';
import { closeCalls } from './closeCalls.ts';
import { type EventLog, openEventLog } from './eventLog.ts';
import { needsWork, type Run, type State } from './run.ts';
import { recordingCalls } from './sent.ts';
import { watchRun } from './watch.ts';

/** A run that kills its process must not do so at every start for ever. */
const mostCrashes = 10;

/** What runs are carried out with. */
export interface Engine {
  respond(turn: Turn): Promise<AgentResult>;
  workflows?: Workflow[];
  /** The model that a workflow's steps are handed. */
  modelFor?(run: Omit<Turn, 'thread' | 'memory'>): LLM;
  /** Is told of an error in the code, which a run's `reason` has no room for. */
  onBug?(error: unknown): void;
}

interface Attempt {
  run: Run;
  log: EventLog;
  signal: AbortSignal;
  /** The tickets of the calls that this attempt knows it has not started. */
  unstarted: Set<string>;
}

/** Call it with the lock held. Then a run that is `running` has lost its worker. */
export async function attempt(
  id: string,
  engine: Engine,
): Promise<State | undefined> {
  const run = await changeRun(id, async (old) => {
    if (!needsWork(old.status)) return undefined;

    return {
      attempt: old.attempt + 1,
      crashes: old.status === 'running' ? old.crashes + 1 : 0,
      ...(old.status !== 'cancelling' && { state: { status: 'running' } }),
    };
  });
  if (!run) return undefined;

  const controller = new AbortController();
  const { signal } = controller;
  const log = openEventLog(run);
  const current: Attempt = { run, log, signal, unstarted: new Set() };

  const stopWatching = watchRun(id, (now) => {
    // News from before this attempt began may still be on its way.
    if (now && now.attempt < run.attempt) return;

    const isOurs = now?.attempt === run.attempt;
    if (!isOurs || now.status === 'cancelling') controller.abort();
  });

  let state: State = { status: 'cancelled' };
  try {
    if (run.status === 'running') state = await work(current, engine);
  } catch (error) {
    const isBug = !signal.aborted && !(error instanceof AgentError);
    if (isBug) engine.onBug?.(error);

    state = { status: 'failed', reason: messageOf(error) };
  } finally {
    stopWatching();
  }

  await finish(current, state);
  return state;
}

/** A cancel wins over any outcome but `done`, however late it comes. */
async function finish(
  { run, log, unstarted }: Attempt,
  state: State,
): Promise<void> {
  let isCancelled = false;

  await log.close(({ status }) => {
    isCancelled = status === 'cancelling' && state.status !== 'done';
    return isCancelled ? {} : { state, decisions: {} };
  });
  if (!isCancelled) return;

  const events = eventsOf(await closeCalls(run, unstarted));

  await log.close(({ messagesTold }) => ({
    entries: events.slice(messagesTold).map((event) => ({ event })),
    state: { status: 'cancelled' },
    decisions: {},
  }));
}

async function work(
  { run, log, signal, unstarted }: Attempt,
  engine: Engine,
): Promise<State> {
  const { id, user, request, decisions } = run;
  if (run.crashes >= mostCrashes) {
    throw new AgentError(`Its process died ${run.crashes} times in a row.`);
  }

  const { context } = request;
  const wrapModel = recordingCalls(log);
  const options = { context, decisions, signal, onEvent: log.add, wrapModel };

  if ('thread' in request) {
    return attemptAgent(run, request, engine.respond, options, unstarted);
  }

  const flow = engine.workflows?.find(({ name }) => name === request.workflow);
  if (!flow) throw new AgentError(`There is no workflow ${request.workflow}.`);

  const result = await startRun(flow as Workflow<unknown>, request.input, {
    ...options,
    user,
    runId: id,
    llm: engine.modelFor?.(options),
    onStep: (event) => log.add({ type: 'step', ...event }),
  });

  const { runId, cause, ...state } = result;
  return state as State;
}
