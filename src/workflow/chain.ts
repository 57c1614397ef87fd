import type { Part } from './control.ts';
import type { Flow } from './flow.ts';
import { computed } from './step.ts';

/**
 * A workflow's steps so far. Its type follows three things: the workflow's
 * `Input`, the `Value` that the last link gives, and the `Results` by name.
 */
export interface Chain<Input, Value, Results> {
  /** Adds a flow. It is a compile error if the flow cannot take `Value`. */
  next<Out, Name extends string>(
    flow: Flow<Value, Out, Name>,
  ): Chain<Input, Out, With<Results, Name, Out>>;

  /** Reshapes the value, with whatever came earlier to hand. */
  map<Out>(
    reshape: (value: Value, earlier: Earlier<Input, Results>) => Out,
  ): Chain<Input, Awaited<Out>, Results>;

  last: Link<Value> | undefined;
}

/** A flow whose name the compiler does not know cannot be asked for by name. */
type With<Results, Name extends string, Out> = string extends Name
  ? Results
  : Omit<Results, Name> & Record<Name, Out>;

export interface Earlier<Input, Results> {
  /** What the workflow was given. */
  input: Input;
  /** What an earlier link of this chain gave. */
  resultOf<Name extends keyof Results & string>(name: Name): Results[Name];
}

export interface Link<Value = unknown> {
  flow: Flow<never, Value>;
  before: Link | undefined;
}

export function chainAfter<Input, Value, Results>(
  last?: Link<Value>,
): Chain<Input, Value, Results> {
  return {
    last,
    next: (flow) => chainAfter({ flow, before: last }),
    map: (reshape) => chainAfter({ flow: mapping(reshape), before: last }),
  };
}

function mapping<Input, Value, Results, Out>(
  reshape: (value: Value, earlier: Earlier<Input, Results>) => Out,
): Flow<Value, Awaited<Out>> {
  // It is handed copies, so sorting a list cannot change an earlier result.
  return computed('map', (value: Value, { input, results }) => {
    const earlier = {
      input: structuredClone(input),
      resultOf: (name: string) => structuredClone(results.get(name)),
    };

    return reshape(value, earlier as Earlier<Input, Results>) as Awaited<Out>;
  });
}

/** A chain's flows in order, keyed by name: `draft`, `check`, `draft#2`. */
export function partsOf(last: Link | undefined): Record<string, Part> {
  const flows: Flow[] = [];
  for (let link = last; link; link = link.before) flows.push(link.flow);

  const uses = new Map<string, number>();
  const parts: Record<string, Part> = {};

  for (const flow of flows.reverse()) {
    const use = (uses.get(flow.name) ?? 0) + 1;
    uses.set(flow.name, use);
    parts[use === 1 ? flow.name : `${flow.name}#${use}`] = flow as Part;
  }

  return parts;
}
