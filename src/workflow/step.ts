import { setTimeout as sleep } from 'node:timers/promises';
import type * as z from 'zod';
import { AgentError, messageOf } from '../errors.ts';
import {
  checkName,
  type Flow,
  type Scope,
  type StepEvent,
  Suspended,
} from './flow.ts';
import { traceFlow } from './span.ts';
import { mustFit, plainData } from './values.ts';

/** What a run hands to each step. */
export interface StepOptions
  extends Pick<Scope, 'llm' | 'signal' | 'context' | 'decisions' | 'user'> {
  /** The same each time that this step of this run is tried. */
  ticket: string;
}

export interface StepSpec<
  In extends z.ZodType,
  Out extends z.ZodType,
  Name extends string,
> {
  name: Name;
  input: In;
  output: Out;
  /** How many more times to try after a failure. */
  retries?: number;
  /** The wait before the first retry. It doubles each time. */
  retryDelayMs?: number;
  run(
    input: z.output<In>,
    options: StepOptions,
  ): z.input<Out> | Promise<z.input<Out>>;
}

/** One piece of work, with what goes in and what comes out both checked. */
export function step<
  In extends z.ZodType,
  Out extends z.ZodType,
  const Name extends string,
>(spec: StepSpec<In, Out, Name>): Flow<z.input<In>, z.output<Out>, Name> {
  const { name, input, output, retries = 0, retryDelayMs = 500 } = spec;

  async function attempt(value: unknown, scope: Scope): Promise<unknown> {
    const { llm, signal, context, decisions, user } = scope;
    const ticket = `${scope.runId}/${scope.path}`;
    const options = { llm, signal, context, decisions, user, ticket };

    for (let failures = 0; ; failures++) {
      const args = await mustFit(input, structuredClone(value), 'Its input');

      try {
        const result = await spec.run(args, options);
        return plainData(await mustFit(output, result, 'Its output'));
      } catch (error) {
        const canRetry = failures < retries && !signal.aborted;
        if (!canRetry || error instanceof Suspended) throw error;

        report(name, scope, 'retrying', messageOf(error));
        await sleep(retryDelayMs * 2 ** failures, undefined, { signal });
      }
    }
  }

  async function run(value: unknown, scope: Scope): Promise<z.output<Out>> {
    scope.signal.throwIfAborted();

    // The work is not called if the journal has its result.
    let status: StepEvent['status'] = 'remembered';

    const result = await scope.once(scope.path, () => {
      status = 'done';
      return runAndReport(name, scope, () => attempt(value, scope));
    });

    report(name, scope, status);
    return result as z.output<Out>;
  }

  return { kind: 'step', name: checkName(name), schemas: [input, output], run };
}

/**
 * A plain function as a flow. Its result is kept like a step's, so one that
 * reads the clock cannot send a resumed run another way.
 */
export function computed<In, Out>(
  kind: 'map' | 'condition',
  compute: (input: In, scope: Scope) => Out | Promise<Out>,
): Flow<In, Out> {
  const run = (input: In, scope: Scope): Promise<unknown> =>
    scope.once(scope.path, async () => {
      try {
        return plainData(await compute(structuredClone(input), scope));
      } catch (error) {
        throw failureOf(`The ${kind} at ${scope.path}`, error);
      }
    });

  return { kind, name: kind, run } as Flow<In, Out>;
}

/** Does a step's work in a span, and tells the caller how it is going. */
async function runAndReport(
  name: string,
  scope: Scope,
  work: () => Promise<unknown>,
): Promise<unknown> {
  report(name, scope, 'running');

  try {
    return await traceFlow('step', name, scope, work);
  } catch (error) {
    if (error instanceof Suspended) {
      report(name, scope, 'paused');
      throw error;
    }

    report(name, scope, 'failed', messageOf(error));
    throw failureOf(`Step ${name}`, error);
  }
}

function failureOf(what: string, cause: unknown): AgentError {
  return new AgentError(`${what} failed: ${messageOf(cause)}`, { cause });
}

function report(
  name: string,
  { path, onStep }: Scope,
  status: StepEvent['status'],
  error?: string,
): void {
  onStep?.({ id: path.replace(/\[\d+\]/g, ''), path, name, status, error });
}
