// Runs that are stored, and so outlive their process.

import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { mainThread } from '../config.ts';
import { AgentError } from '../errors.ts';
import type { StepEvent } from './flow.ts';
import { openJournal } from './journal.ts';
import { causeOf, type Outcome, outcomeOf } from './outcome.ts';
import { once } from './replay.ts';
import {
  cancelled,
  findWorkflowRun,
  saveRun,
  type WorkflowRun,
  withRunLock,
} from './runTable.ts';
import { shapeOf } from './shape.ts';
import { mustFit, plainData } from './values.ts';
import {
  runWorkflow,
  type Workflow,
  type WorkflowOptions,
} from './workflow.ts';

export type StoredOptions = Omit<WorkflowOptions, 'once'>;

/** With `failed`, `cause` is what the step threw. */
export type RunResult<Out = unknown> = Outcome<Out> & {
  runId: string;
  cause?: unknown;
};

/**
 * Runs a workflow until it is done or has to stop. Starting it again with the
 * same `runId` is safe: the run carries on, or gives the output that it has.
 */
export async function startRun<In, Out>(
  workflow: Workflow<In, Out>,
  given: NoInfer<In>,
  options: StoredOptions = {},
): Promise<RunResult<Out>> {
  const { user = mainThread.user, signal } = options;
  const { runId = randomBytes(6).toString('hex') } = options;

  const input = plainData(given);
  await mustFit(workflow.input, input, `The input of ${workflow.name}`);

  async function start(): Promise<RunResult<Out>> {
    const found = await findWorkflowRun(user, runId);
    const run: WorkflowRun = found ?? {
      user,
      runId,
      workflow: workflow.name,
      shape: shapeOf(workflow),
      input,
      startedAt: new Date().toISOString(),
      state: { status: 'running' },
    };

    if (
      run.workflow !== workflow.name ||
      !isDeepStrictEqual(run.input, input)
    ) {
      throw new AgentError(`A different run already has the id ${runId}.`);
    }
    if (run.state.status === 'done') {
      for (const event of run.steps ?? []) options.onStep?.(event);

      return { runId, status: 'done', output: run.state.output as Out };
    }

    // A new run has asked nothing yet. An answer can only be for one that was
    // lost, whose question may have been a different one.
    const decisions = found && options.decisions;

    return carryOn(workflow, run, { ...options, decisions });
  }

  return withRunLock({ user, runId }, start, signal);
}

/**
 * Carries a run on, with the person's `decisions` if it is waiting for them.
 * Of two callers with an answer to one question, the second is refused.
 */
export async function resumeRun<In, Out>(
  workflow: Workflow<In, Out>,
  runId: string,
  options: Omit<StoredOptions, 'runId'> = {},
): Promise<RunResult<Out>> {
  const { user = mainThread.user, decisions = {}, signal } = options;

  async function resume(): Promise<RunResult<Out>> {
    const run = await unfinishedRun(user, runId);

    const pending = run.state.status === 'paused' ? run.state.pending : [];
    const asked = new Set(pending.map(({ id }) => id));

    if (!Object.keys(decisions).every((id) => asked.has(id))) {
      throw new AgentError(
        `Run ${runId} is not waiting for that answer, so it was not used. ` +
          'Resume it with no answer to see how it stands.',
      );
    }

    const steps = new Map<string, StepEvent>();
    function onStep(event: StepEvent): void {
      steps.set(event.path, event);
      options.onStep?.(event);
    }

    return carryOn(workflow, run, { ...options, onStep }, steps);
  }

  return withRunLock({ user, runId }, resume, signal);
}

/** Ends a run for good. It waits for any process that is running it. */
export async function cancelRun(user: string, runId: string): Promise<void> {
  await withRunLock({ user, runId }, async () => {
    await saveRun({ ...(await unfinishedRun(user, runId)), state: cancelled });

    return cancelled;
  });
}

/** The run with this id. Throws if there is none, or it is done. */
export async function unfinishedRun(
  user: string,
  runId: string,
): Promise<WorkflowRun> {
  const run = await findWorkflowRun(user, runId);

  if (!run) throw new AgentError(`There is no run ${runId}.`);
  if (run.state.status === 'done') {
    throw new AgentError(`Run ${runId} is already done. Nothing was run.`);
  }
  return run;
}

async function carryOn<In, Out>(
  workflow: Workflow<In, Out>,
  run: WorkflowRun,
  options: StoredOptions,
  steps = new Map<string, StepEvent>(),
): Promise<RunResult<Out>> {
  const { user, runId } = run;

  if (isDeepStrictEqual(run.state, cancelled)) {
    throw new AgentError(`Run ${runId} was cancelled. Start a new one.`);
  }
  if (run.shape !== shapeOf(workflow)) {
    throw new AgentError(
      `The workflow ${run.workflow} has changed since run ${runId} began, so ` +
        'its saved results may not fit. Undo the change, or start a new run.',
    );
  }

  await saveRun({ ...run, state: { status: 'running' } });
  const journal = await openJournal(user, runId);

  let state: Outcome<Out>;
  let cause: unknown;
  try {
    const output = await runWorkflow(workflow, run.input as In, {
      ...options,
      user,
      runId,
      once: (path, work) => once(journal, path, work),
    });
    state = { status: 'done', output };
  } catch (error) {
    cause = causeOf(error);
    state = outcomeOf(error, options.signal);
  }

  await saveRun({ ...run, state, steps: [...steps.values()] });
  return { runId, ...state, ...(state.status === 'failed' && { cause }) };
}
