import { randomUUID } from 'node:crypto';
import type * as z from 'zod';
import { mainThread } from '../config.ts';
import { runLLM } from '../llm.ts';
import { type Chain, chainAfter, type Link, partsOf } from './chain.ts';
import { runSequence } from './control.ts';
import { checkName, type Flow, type Scope } from './flow.ts';
import { traceFlow } from './span.ts';
import { mustFit, plainData } from './values.ts';

export interface Workflow<
  In = never,
  Out = unknown,
  Name extends string = string,
> extends Flow<In, Out, Name> {
  /** People and models choose a workflow by this. */
  description: string;
  input: z.ZodType;
}

export interface WorkflowSpec<
  In extends z.ZodType,
  Out extends z.ZodType,
  Name extends string,
> {
  name: Name;
  description: string;
  input: In;
  output: Out;
  /** Raise it when a change to a step's code makes old results unsafe. */
  version?: number;
  steps(start: Chain<z.output<In>, z.output<In>, unknown>): {
    last: Link<z.input<Out>> | undefined;
  };
}

/** Flows in sequence. A workflow is a flow too, so it fits inside another. */
export function workflow<
  In extends z.ZodType,
  Out extends z.ZodType,
  const Name extends string,
>(
  spec: WorkflowSpec<In, Out, Name>,
): Workflow<z.input<In>, z.output<Out>, Name> {
  const { name, description, input, output, version } = spec;
  const parts = partsOf(spec.steps(chainAfter()).last);

  async function run(given: unknown, scope: Scope): Promise<z.output<Out>> {
    // Kept like results, as a schema's default may differ from run to run.
    const check = (side: string, schema: z.ZodType, value: unknown) =>
      scope.once(`${scope.path}/(${side})`, async () =>
        plainData(await mustFit(schema, value, `The ${side} of ${name}`)),
      );

    const first = await check('input', input, given);
    const own: Scope = { ...scope, input: first, results: new Map() };
    const last = await runSequence(parts, first, own);

    return (await check('output', output, last)) as z.output<Out>;
  }

  return {
    kind: 'workflow',
    name: checkName(name),
    description,
    input,
    schemas: [input, output],
    version,
    parts,
    run,
  };
}

export type WorkflowOptions = Partial<
  Omit<Scope, 'path' | 'input' | 'results'>
>;

/** Runs a workflow and gives its output. By itself, it stores nothing. */
export async function runWorkflow<In, Out>(
  flow: Workflow<In, Out>,
  input: NoInfer<In>,
  options: WorkflowOptions = {},
): Promise<Out> {
  const scope: Scope = {
    ...options,
    runId: options.runId ?? randomUUID(),
    user: options.user ?? mainThread.user,
    llm: options.llm ?? runLLM,
    signal: options.signal ?? new AbortController().signal,
    once: options.once ?? ((_path, work) => work()),
    path: flow.name,
    input,
    results: new Map(),
  };

  return traceFlow('invoke_workflow', flow.name, scope, () =>
    flow.run(input, scope),
  );
}
