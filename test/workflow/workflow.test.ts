import { setImmediate as tick } from 'node:timers/promises';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { activities } from '../../src/workflow/activities.ts';
import {
  branch,
  doUntil,
  forEach,
  parallel,
} from '../../src/workflow/arrange.ts';
import { drawMermaid, drawTree, graphOf } from '../../src/workflow/graph.ts';
import { plainData } from '../../src/workflow/values.ts';
import { runWorkflow } from '../../src/workflow/workflow.ts';
import { does, flowOf, inOrder, ran, setScene } from './scene.ts';

const server = await setScene();

const double = does('double', (n) => n * 2);
const boom = does('boom', () => {
  throw new Error('No luck.');
});

describe('a chain', () => {
  test('feeds each step the output of the last, and may use one twice', async () => {
    expect(await runWorkflow(inOrder(double, double), 3)).toBe(12);
  });

  test('lets a map read the input and results of its own workflow', async () => {
    const inner = flowOf(
      (start) => start.next(double).map((n, { input }) => n + input),
      { name: 'inner' },
    );
    const outer = flowOf((start) =>
      start
        .next(double)
        .next(inner)
        .map((n, { input, resultOf }) => [input, resultOf('double'), n]),
    );

    expect(await runWorkflow(outer, 1)).toEqual([1, 2, 6]);
  });

  test('keeps an earlier result safe from a later step that changes it', async () => {
    const flow = flowOf((start) =>
      start
        .next(does('list', () => [2, 1]))
        .next(does('sort', (list) => list.sort()))
        .map((_, { resultOf }) => resultOf('list').reverse())
        .map((_, { resultOf }) => resultOf('list')),
    );

    expect(await runWorkflow(flow, 0)).toEqual([2, 1]);
  });

  test.each(['input', 'output'])(
    'names a step whose %s is wrong',
    async (side) => {
      const picky = does('picky', undefined, { [side]: z.string() });

      await expect(runWorkflow(inOrder(picky), 1)).rejects.toThrow(
        `Step picky failed: Its ${side} does not fit`,
      );
    },
  );

  test('starts no step once it is stopped', async () => {
    const controller = new AbortController();
    const flow = inOrder(
      does('stop', () => controller.abort()),
      double,
    );

    await expect(runWorkflow(flow, 1, controller)).rejects.toThrow(/abort/);
    expect(ran).toEqual(['stop(1)']);
  });
});

describe('control', () => {
  test('a branch runs only the side that its condition picks', async () => {
    const when = async (n) => n > 0;
    const flow = inOrder(
      branch({ name: 'b', when, yes: double, no: does('same') }),
    );

    await runWorkflow(flow, 2);
    await runWorkflow(flow, -2);
    expect(ran).toEqual(['double(2)', 'same(-2)']);
  });

  test('parallel branches overlap, and are joined by key', async () => {
    const branches = {
      a: does('a', () => tick().then(() => ran.length)),
      b: double,
    };

    expect(
      await runWorkflow(inOrder(parallel({ name: 'p', branches })), 4),
    ).toEqual({ a: 2, b: 8 });
  });

  test('a failed branch waits for the others to end', async () => {
    const slow = does('slow', () => tick().then(() => ran.push('ended')));
    const flow = inOrder(parallel({ name: 'p', branches: { boom, slow } }));

    await expect(runWorkflow(flow, 1)).rejects.toThrow('No luck.');
    expect(ran).toContain('ended');
  });

  test('a loop may end on its last allowed round, and fails past it', async () => {
    const loop = (limit) =>
      inOrder(
        doUntil({ name: 'l', body: double, until: (n) => n >= 8, limit }),
      );

    expect(await runWorkflow(loop(3), 1)).toBe(8);
    await expect(runWorkflow(loop(2), 1)).rejects.toThrow('after 2 rounds');
  });

  test('for-each keeps the order, and fills but never passes its limit', async () => {
    const cases = [fc.array(fc.nat(4)), fc.integer({ min: 1, max: 5 })];

    await fc.assert(
      fc.property(...cases, async (items, concurrency) => {
        let now = 0;
        let most = 0;
        const body = does('wait', async (n) => {
          most = Math.max(most, ++now);
          for (let i = 0; i <= n; i++) await tick();
          now--;
          return n;
        });
        const flow = inOrder(forEach({ name: 'e', body, concurrency }));

        expect(await runWorkflow(flow, items)).toEqual(items);
        expect(most).toBe(Math.min(concurrency, items.length));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test('for-each starts no more items after a failure', async () => {
    const flow = inOrder(forEach({ name: 'e', body: boom }));

    await expect(runWorkflow(flow, [1, 2])).rejects.toThrow('No luck.');
    expect(ran).toEqual(['boom(1)']);
  });

  test('a step is retried as often as it allows, and no more', async () => {
    const thirdTime = (retries) =>
      does('flaky', () => (ran.length % 3 ? 'junk' : 3), {
        output: z.number(),
        retries,
        retryDelayMs: 0,
      });
    const seen = [];
    const onStep = ({ status }) => seen.push(status);

    expect(await runWorkflow(inOrder(thirdTime(2)), 0, { onStep })).toBe(3);
    expect(seen).toEqual(['running', 'retrying', 'retrying', 'done']);
    await expect(runWorkflow(inOrder(thirdTime(1)), 0)).rejects.toThrow(
      'flaky',
    );
  });

  test('a bad name, limit or concurrency is refused where it is defined', () => {
    expect(() => does('a/b')).toThrow('cannot name');
    expect(() => forEach({ name: 'e', body: double, concurrency: 0 })).toThrow(
      'whole number',
    );
    expect(() =>
      doUntil({ name: 'l', body: double, until: Boolean, limit: Infinity }),
    ).toThrow('whole number');
  });
});

describe('values', () => {
  test('any JSON value is kept as it is', async () => {
    await fc.assert(
      fc.property(fc.json(), (text) => {
        const value = JSON.parse(text);
        expect(JSON.stringify(plainData(value))).toBe(JSON.stringify(value));
      }),
      { seed: 1 },
    );
  });

  test.each([
    ['Date', new Date()],
    ['Map', new Map()],
    ['NaN', Number.NaN],
    ['bigint', 1n],
    ['undefined', [undefined]],
    ['Function', () => 1],
    ['Dog', new (class Dog {})()],
  ])('a result that holds %s is refused by name', async (name, odd) => {
    const flow = inOrder(does('odd', () => ({ odd })));

    await expect(runWorkflow(flow, 0)).rejects.toThrow(
      `not plain JSON data (${name})`,
    );
  });
});

describe('the graph', () => {
  const flow = inOrder(
    doUntil({ name: 'grow', body: double, until: (n) => n > 2, limit: 5 }),
    double,
    double,
  );

  test('has a node for the id of every event', async () => {
    const events = [];
    await runWorkflow(flow, 1, { onStep: (event) => events.push(event) });
    const done = events.filter(({ status }) => status === 'done');
    const [grow, first, second] = graphOf(flow).children;
    const body = grow.children[0];

    expect(done.map(({ id }) => id)).toEqual(
      [body, body, first, second].map(({ id }) => id),
    );
    expect(new Set(done.map(({ path }) => path)).size).toBe(4);
  });

  test('is drawn as a tree', () => {
    expect(drawTree(graphOf(flow)).split('\n')).toEqual([
      'job (workflow)',
      '├─ grow (doUntil)',
      '│  └─ body: double',
      '├─ double',
      '└─ double',
    ]);
  });

  test('shows a loop in Mermaid as an arrow back', () => {
    const text = drawMermaid(graphOf(flow));

    expect(text).toContain('n1{{"grow (doUntil)"}}');
    expect(text).toContain('n3 -->|"no"| n1');
    expect(text).toContain('n3 -->|"yes"| n4');
  });
});

describe('activities', () => {
  test('plans indoors and outdoors when rain is likely', async () => {
    const plan = await runWorkflow(activities, { city: 'Bergen' });

    expect(plan).toMatchObject({ place: 'Bergen, Norway', source: /practice/ });
    expect([plan.indoor.length, plan.outdoor.length]).toEqual([3, 3]);
    expect(server.requests).toHaveLength(2);
  });

  test('plans only outdoors when it is dry', async () => {
    server.play('{"outdoorActivities":["Surf"]}');

    const plan = await runWorkflow(activities, { city: 'Lima' });

    expect(plan.outdoor).toEqual(['Surf']);
    expect(plan).not.toHaveProperty('indoor');
  });

  test('asks the model that its caller hands in', async () => {
    const llm = () => Promise.reject(new Error('Mine.'));

    await expect(
      runWorkflow(activities, { city: 'Lima' }, { llm }),
    ).rejects.toThrow('Mine.');
  });
});
