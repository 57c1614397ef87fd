// Ways to arrange flows. Each gives a flow, so they nest.

import { AgentError } from '../errors.ts';
import { type Part, runBranch, runDoUntil, runParallel } from './control.ts';
import { checkName, type Flow, type Kind, type Scope } from './flow.ts';
import { computed } from './step.ts';
import { runForEach } from './together.ts';

type Condition<T> = (value: T) => boolean | Promise<boolean>;

/** If and else. */
export function branch<In, Yes, No, const Name extends string>(spec: {
  name: Name;
  when: Condition<In>;
  yes: Flow<In, Yes>;
  no: Flow<In, No>;
}): Flow<In, Yes | No, Name> {
  const { name, yes, no } = spec;
  const when = computed('condition', spec.when);

  return arranged('branch', name, { when, yes, no }, runBranch);
}

/** A value that every one of these flows would take. */
type InputOf<Flows> = [Flows] extends [Flow<infer In>] ? In : never;
type OutputOf<F> = F extends Flow<never, infer Out> ? Out : never;

/** Runs every branch at once, and joins their outputs in one object. */
export function parallel<
  Branches extends Record<string, Flow>,
  const Name extends string,
>(spec: {
  name: Name;
  branches: Branches;
}): Flow<
  InputOf<Branches[keyof Branches]>,
  { [Key in keyof Branches]: OutputOf<Branches[Key]> },
  Name
> {
  Object.keys(spec.branches).forEach(checkName);

  return arranged('parallel', spec.name, spec.branches, runParallel);
}

/** Runs `body` again and again on its own output, at most `limit` times. */
export function doUntil<In, Out extends In, const Name extends string>(spec: {
  name: Name;
  body: Flow<In, Out>;
  until: Condition<NoInfer<Out>>;
  limit: number;
}): Flow<In, Out, Name> {
  const { name, body } = spec;
  const until = computed('condition', spec.until);
  const limit = checkCount(spec.limit, `The limit of ${name}`);

  return arranged('doUntil', name, { body, until }, (parts, input, scope) =>
    runDoUntil({ ...parts, limit }, input, scope),
  );
}

/** Runs `body` on each item of a list, up to `concurrency` at a time. */
export function forEach<In, Out, const Name extends string>(spec: {
  name: Name;
  body: Flow<In, Out>;
  concurrency?: number;
}): Flow<In[], Out[], Name> {
  const { name, body, concurrency = 1 } = spec;
  checkCount(concurrency, `The concurrency of ${name}`);

  return {
    kind: 'forEach',
    name: checkName(name),
    parts: { body },
    run: (items, scope) => runForEach({ body, concurrency }, items, scope),
  };
}

// The signatures above have matched the types, so it is safe to drop them.
function arranged<In, Out, const Name extends string, Key extends string>(
  kind: Kind,
  name: Name,
  parts: Record<Key, Flow>,
  run: (parts: Record<Key, Part>, input: In, scope: Scope) => Promise<unknown>,
): Flow<In, Out, Name> {
  return {
    kind,
    name: checkName(name),
    parts,
    run: (input, scope) =>
      run(parts as Record<Key, Part>, input, scope) as Promise<Out>,
  };
}

function checkCount(count: number, what: string): number {
  if (Number.isInteger(count) && count > 0) return count;

  throw new AgentError(`${what} must be a whole number above 0.`);
}
