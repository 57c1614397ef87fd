// Hands a result on, when one tool's description says to pass it to another,
// and the result has just the keys that the other takes.

import { isObject, parseOrKeep } from '../protocol.ts';
import type { Rule } from '../turn.ts';

const keysOf = (value: object = {}) => Object.keys(value).sort().join();

export const handOn: Rule = ({ results, tools }) => {
  const last = results.at(-1);
  const args = last && parseOrKeep(last.content);
  if (!isObject(args)) return;

  const giver = tools.find(({ name }) => name === last?.name);
  const [, name] =
    /\bpass the result to ([\w-]+)/i.exec(giver?.description ?? '') ?? [];
  const taker = tools.find((tool) => tool.name === name);

  if (taker && keysOf(taker.parameters?.properties) === keysOf(args)) {
    return { calls: [{ name: taker.name, args }] };
  }
};
