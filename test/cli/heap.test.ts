import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const heap = import.meta.resolve('../../src/apps/heap.ts');

async function printedBy(code) {
  const program = `import { keepHeapSmall } from '${heap}'; ${code}`;
  const args = [
    '--max-semi-space-size=1',
    '--input-type=module',
    '-e',
    program,
  ];

  return (await promisify(execFile)(process.execPath, args)).stdout;
}

test('garbage does not pile up round what a busy program keeps', async () => {
  const growth = await printedBy(`
    keepHeapSmall();
    const heapUsed = () => process.memoryUsage().heapUsed;
    const kept = Array.from({ length: 5000 }, () => Array(1000).fill(0));
    const inUse = heapUsed();

    let most = 0;
    for (let round = 0; round < 100_000; round++) {
      kept[round % kept.length] = Array(1000).fill(round);
      if (round % 100 === 0) most = Math.max(most, heapUsed());
    }
    console.log(most / inUse);`);

  expect(Number(growth)).toBeGreaterThan(1);
  expect(Number(growth)).toBeLessThan(3);
});

test('code that is compiled at exit suits the next start', async () => {
  const printed = await printedBy(`
    import { cachedDataVersionTag as tag } from 'node:v8';
    const atStart = tag();
    process.once('exit', () => console.log(tag() === atStart));
    keepHeapSmall();`);

  expect(printed).toBe('true\n');
});
