// node timed.ts CONTESTANT SIZE seed|cold|warm

import { randomInt } from 'node:crypto';
import { type Contestant, questionAbout } from './history.ts';

const [name, size, mode] = process.argv.slice(2);
const contestant: Contestant = (await import(`./${name}.ts`)).default;

/** The mean, so that work which only some turns do is counted. */
async function timeTurns(count: number): Promise<number> {
  const started = performance.now();
  let found = 0;

  for (let turn = 0; turn < count; turn++) {
    const question = questionAbout(randomInt(Number(size) / 2));
    if ((await contestant.ask(question)) === 'Found.') found++;
  }
  const time = (performance.now() - started) / count;

  // A peer's approximate index may miss some. Ours is allowed none.
  const needed = name === 'agentlings' ? count : Math.floor(count / 4);
  if (found < needed) throw new Error(`It recalled ${found} of ${count}.`);

  return time;
}

if (mode === 'seed') {
  await contestant.seed(Number(size));
} else {
  const first = await timeTurns(1);

  console.log(mode === 'cold' ? first : await timeTurns(20));
}
