import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { runAgent } from '../../src/agent.ts';
import { inHome } from '../../src/config.ts';
import { openMemory } from '../../src/memory.ts';
import { forget } from '../../src/store/forget.ts';
import {
  branch,
  doUntil,
  forEach,
  parallel,
} from '../../src/workflow/arrange.ts';
import { ask } from '../../src/workflow/ask.ts';
import { holiday } from '../../src/workflow/holiday.ts';
import { resumeRun, startRun } from '../../src/workflow/runs.ts';
import { unfinishedRuns } from '../../src/workflow/runTable.ts';
import { workflowTool } from '../../src/workflow/tool.ts';
import { crashing } from './crashing.ts';
import {
  answering,
  does,
  flowOf,
  howMany,
  inOrder,
  ran,
  setScene,
} from './scene.ts';

const server = await setScene();

const asking = inOrder(does('before'), howMany, does('after'));

describe('carrying on', () => {
  test('after kill -9 deep in a run, no finished step is repeated', async () => {
    const script = join(import.meta.dirname, 'crashing.ts');
    const child = spawn(process.execPath, ['--import', 'tsx', script, 'crash']);
    await once(child, 'exit');
    const log = () => readFileSync(inHome('log'), 'utf8').trim().split('\n');
    expect(log()).toEqual(['left 0', 'right 0', 'left 1', 'right 1']);

    const result = await resumeRun(crashing, 'one');

    expect(result).toMatchObject({ status: 'done', output: 3 });
    expect(log().slice(4)).toEqual(['right 1', 'left 2', 'right 2']);
  });

  test('whichever step fails, the rest run once and the output is the same', async () => {
    let calls = 0;
    let failAt = 0;
    const add = does('add', (n) => {
      if (calls++ === failAt) throw new Error('Not now.');
      return n + 1;
    });
    const round = flowOf((start) =>
      start
        .next(parallel({ name: 'p', branches: { a: add, b: add } }))
        .map(({ a, b }) => [a, b, 0])
        .next(forEach({ name: 'e', body: add, concurrency: 2 }))
        .map(([first]) => first)
        .next(branch({ name: 'b', when: (n) => n < 3, yes: add, no: add })),
    );
    const flow = inOrder(
      doUntil({ name: 'l', body: round, until: (n) => n > 6, limit: 9 }),
    );

    for (failAt = 0; failAt < 18; failAt++) {
      calls = 0;
      const failed = await startRun(flow, 0);
      expect(failed).toMatchObject({
        status: 'failed',
        reason: 'Step add failed: Not now.',
      });

      expect(await resumeRun(flow, failed.runId)).toMatchObject({ output: 9 });
      expect(calls).toBe(19);
    }
  });

  test('any result comes back as it went in, falsy ones too', async () => {
    const falsy = [[undefined], [null], [0], [''], [false], ['\0\ud800']];

    await fc.assert(
      fc.property(fc.jsonValue(), async (value) => {
        ran.length = 0;
        const flow = flowOf((start) =>
          start
            .next(does('make', () => value))
            .next(howMany)
            .map((_, { resultOf }) => resultOf('make')),
        );
        const paused = await startRun(flow, 0);
        const done = await resumeRun(
          flow,
          paused.runId,
          answering(paused, '1'),
        );

        expect(JSON.stringify([done.status, done.output])).toBe(
          JSON.stringify(['done', value]),
        );
        expect(ran).toEqual(['make(0)']);
      }),
      { seed: 1, numRuns: 25, examples: falsy },
    );
  });

  test('a condition that would now answer otherwise is not asked again', async () => {
    let isMorning = true;
    const flow = inOrder(
      branch({
        name: 'b',
        when: () => isMorning,
        yes: howMany,
        no: does('no'),
      }),
    );
    const paused = await startRun(flow, 0);
    isMorning = false;

    const done = await resumeRun(flow, paused.runId, answering(paused, '2'));

    expect(done.output).toEqual({ count: 2 });
  });

  test('an interrupted run is stopped, and can go on', async () => {
    const controller = new AbortController();
    const flow = inOrder(
      does('a', () => controller.abort()),
      does('b'),
    );

    const stopped = await startRun(flow, 0, { signal: controller.signal });
    expect(stopped).toMatchObject({
      status: 'stopped',
      reason: 'Interrupted.',
    });

    await resumeRun(flow, stopped.runId);
    expect(ran).toEqual(['a(0)', 'b()']);
  });

  test("another user's run, or another input under its id, is refused", async () => {
    const { runId } = await startRun(asking, 0, { user: 'ada' });

    await expect(resumeRun(asking, runId, { user: 'bob' })).rejects.toThrow(
      'no run',
    );
    await expect(startRun(asking, 1, { user: 'ada', runId })).rejects.toThrow(
      'different run',
    );
  });

  test.each([
    [
      'a new step',
      inOrder(does('before'), howMany, does('extra'), does('after')),
    ],
    ['a new order', inOrder(does('after'), howMany, does('before'))],
    [
      'a new schema',
      inOrder(
        does('before', undefined, { output: z.number() }),
        howMany,
        does('after'),
      ),
    ],
    ['a new version', { ...asking, version: 2 }],
  ])(
    'a workflow with %s is refused, and the run still waits',
    async (_, changed) => {
      const paused = await startRun(asking, 0);
      const answer = answering(paused, '1');

      await expect(resumeRun(changed, paused.runId, answer)).rejects.toThrow(
        'has changed',
      );
      expect((await resumeRun(asking, paused.runId, answer)).status).toBe(
        'done',
      );
    },
  );
});

describe('a question', () => {
  test('is asked again by a run that had to be made anew', async () => {
    const paused = await startRun(asking, 0);
    const options = { runId: paused.runId, ...answering(paused, '2') };
    await forget('me');

    expect((await startRun(asking, 0, options)).status).toBe('paused');
    expect((await startRun(asking, 0, options)).output).toEqual({ count: 2 });
  });

  test.each([{ count: 2 }, '{"count": 2}', ' 2 ', 2])(
    'takes %j as its answer',
    async (answer) => {
      const paused = await startRun(asking, 0);
      await resumeRun(asking, paused.runId, answering(paused, answer));

      expect(ran).toEqual(['before(0)', 'after({"count":2})']);
    },
  );

  test.each([{ count: 'two' }, {}, null, '', '2.5', [2]])(
    'asks again after %j',
    async (answer) => {
      const paused = await startRun(asking, 0);
      const again = await resumeRun(
        asking,
        paused.runId,
        answering(paused, answer),
      );
      expect(again.pending[0].question.text).toMatch(
        /does not fit.*count.*How many/s,
      );

      const done = await resumeRun(asking, paused.runId, answering(again, '2'));
      expect(done.output).toEqual({ count: 2 });
    },
  );

  test('reads a typed yes as a boolean', async () => {
    const flow = inOrder(
      ask({
        name: 'sure',
        input: z.any(),
        answer: z.boolean(),
        question: () => '?',
      }),
    );
    const paused = await startRun(flow, 0);

    expect(
      (await resumeRun(flow, paused.runId, answering(paused, 'No'))).output,
    ).toBe(false);
  });

  test('is not answered by true, and is declined by false', async () => {
    const { runId, pending } = await startRun(asking, 0);
    const decide = (yes) =>
      resumeRun(asking, runId, { decisions: { [pending[0].id]: yes } });

    expect((await decide(true)).status).toBe('paused');
    expect(await decide(false)).toMatchObject({
      status: 'stopped',
      reason: 'The user declined to answer.',
    });
    expect(ran).toEqual(['before(0)']);
  });

  test('takes one of two answers sent at once, even if it is asked again', async () => {
    const flow = inOrder(
      doUntil({ name: 'l', body: asking, until: () => false, limit: 3 }),
    );
    const paused = await startRun(flow, 0);

    const outcomes = await Promise.allSettled(
      ['1', '2'].map((n) =>
        resumeRun(flow, paused.runId, answering(paused, n)),
      ),
    );

    expect(outcomes.map(({ status }) => status).sort()).toEqual([
      'fulfilled',
      'rejected',
    ]);
    expect(ran.filter((entry) => entry.startsWith('after'))).toHaveLength(1);
  });

  test('in each item of a list is asked at once, and answered apart', async () => {
    const flow = inOrder(forEach({ name: 'e', body: howMany }));
    const { runId, pending } = await startRun(flow, ['cats', 'dogs']);

    const half = await resumeRun(
      flow,
      runId,
      answering({ pending: pending.slice(1) }, '2'),
    );
    expect(half.pending).toEqual([pending[0]]);

    const done = await resumeRun(flow, runId, answering(half, '1'));
    expect(done.output).toEqual([{ count: 1 }, { count: 2 }]);
  });

  test('does not hide a failure in the branch beside it', async () => {
    const bad = does('bad', () => Promise.reject(new Error('No luck.')));
    const flow = inOrder(parallel({ name: 'p', branches: { howMany, bad } }));

    expect((await startRun(flow, 0)).status).toBe('failed');
  });
});

describe('holiday', () => {
  const places = ['Málaga, Spain', 'Seville, Spain', 'Faro'];
  const offer = JSON.stringify({
    places: places.map((place) => ({ place, reason: 'Sun' })),
  });

  test.each([
    [{ choice: 3 }, 'Faro'],
    ['malaga', 'Málaga, Spain'],
    [{ choice: 'Seville, Spain' }, 'Seville, Spain'],
    ['Spain', undefined],
    ['0', undefined],
    ['Oslo', undefined],
  ])('reads the choice %j as %s', async (answer, place) => {
    server.play(offer, '{"days":["Swim"]}');
    const paused = await startRun(holiday, { wish: 'sun' });

    const result = await resumeRun(
      holiday,
      paused.runId,
      answering(paused, answer),
    );

    expect(result.status).toBe(place ? 'done' : 'paused');
    expect(result.output?.place).toBe(place);
  });
});

describe('a workflow as a tool', () => {
  const turn = (flow, more) =>
    runAgent({
      tools: [workflowTool(flow, { user: 'me' })],
      memory: openMemory(),
      ...more,
    });

  test('pauses the agent, which goes on with the answer', async () => {
    const paused = await turn(holiday, {
      userMessage: 'Plan a holiday somewhere cold',
    });
    expect(paused.pending[0].question.text).toContain('2. Moscow');

    const done = await turn(holiday, answering(paused, '2'));

    expect(done.text).toContain('place: Moscow');
    expect(server.requests).toHaveLength(4);
  });

  test.each([0, 1])(
    'says so if its question has had %i answers',
    async (count) => {
      const paused = await turn(holiday, {
        userMessage: 'Plan a holiday somewhere cold',
      });
      const [{ runId }] = await unfinishedRuns('me');
      if (count) await resumeRun(holiday, runId, answering(paused, '2'));

      const events = [];
      const onEvent = (event) => events.push(event);
      const done = await turn(holiday, { ...answering(paused, '1'), onEvent });

      expect(done.text.includes('place: Moscow')).toBe(count === 1);
      expect(events.filter(({ type }) => type === 'notice')).toHaveLength(
        count,
      );
    },
  );

  test('tells the model of a failure, and transforms its input once', async () => {
    const input = z.object({ n: z.number().transform((n) => n + 1) });
    const fail = does('fail', () => Promise.reject(new Error('No luck.')));
    server.play({ calls: [{ name: 'job', args: { n: 1 } }] }, 'Sorry.');

    await turn(
      flowOf((start) => start.next(fail), { input }),
      { userMessage: 'Go' },
    );

    expect(ran).toEqual(['fail({"n":2})']);
    expect(server.requests[1].body.messages.at(-1).content).toBe(
      'Error: Step fail failed: No luck.',
    );
  });

  test('gives the same output, and runs nothing, if its call is made again', async () => {
    const flow = flowOf((start) => start.next(does('a', () => 7)), {
      input: z.object({}),
    });
    const call = () =>
      workflowTool(flow, { user: 'me' }).run({}, { ticket: 't' });

    expect([await call(), await call()]).toEqual([7, 7]);
    expect(ran).toHaveLength(1);
  });
});
