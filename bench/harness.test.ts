import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { duel } from './harness/duel.ts';
import type { Row } from './harness/measure.ts';
import { publish } from './harness/publish.ts';
import type { Scenario, Target } from './harness/scenario.ts';
import { judge } from './harness/verdict.ts';
import { messageFor } from './mock/plan.ts';
import { startMock } from './mock/start.ts';

const row = (name: string, size: number, times: number[]): Row => ({
  contender: { name, sample: () => assert.fail('judging takes no samples') },
  size,
  samples: times.map((time) => ({ time })),
});

const rows = [
  row('ours', 1, [100, 2, 3]),
  row('ours', 10, [200, 4, 9]),
  row('slow', 1, [30, 30, 3]),
  row('fast', 1, [4, 8, 6]),
];

const target: Target = {
  measure: 'time',
  of: 'ours',
  size: 1,
  against: ['slow', 'fast'],
  atMost: 0.5,
};

test('a target is held against the best of those it names', () => {
  const { best, ratio, met } = judge(target, rows);

  assert.deepEqual([best.contender.name, ratio, met], ['fast', 0.5, true]);
  assert.equal(judge({ ...target, atMost: 0.49 }, rows).met, false);
});

test('a slow spell that falls on one sample neither makes a miss nor hides one', () => {
  const ratioOf = (ours: number[], fast: number[]): number =>
    judge({ ...target, against: ['fast'] }, [
      row('ours', 1, ours),
      row('fast', 1, fast),
    ]).ratio;

  // The machine drops to half its speed in the middle of the second round.
  assert.equal(ratioOf([4, 8, 8], [10, 10, 20]), 0.4);
  assert.equal(ratioOf([6, 6, 12], [10, 20, 20]), 0.6);
});

test('a target can compare a contender with itself at another size', () => {
  const growth = { ...target, size: 10, against: ['ours'], againstSize: 1 };

  assert.equal(judge(growth, rows).ratio, 2);
});

test('a target on something that was not measured is never met', () => {
  assert.equal(judge({ ...target, measure: 'megabytes' }, rows).met, false);
  assert.throws(() => judge({ ...target, of: 'nobody' }, rows), /nobody/);
});

test('the interval is that of a median, and few rounds give none', () => {
  const intervalOf = (count: number) => {
    const times = Array.from({ length: count }, (_, at) => count - at);
    const both = [row('ours', 1, times), row('fast', 1, Array(count).fill(1))];

    return judge({ ...target, against: ['fast'] }, both).interval;
  };

  // The ranks that the binomial distribution gives.
  assert.deepEqual(intervalOf(100), [40, 61]);
  assert.deepEqual(intervalOf(15), [4, 12]);
  assert.equal(intervalOf(5), undefined);
});

test('a duel runs only the two, and its own rounds decide', async () => {
  const ran: string[] = [];
  const field = rows.map((each) => {
    const { name } = each.contender;
    const sample = async ({ size }: { size: number }) => {
      ran.push(`${name} ${size}`);
      return { time: name === 'ours' ? 6 : 10 };
    };
    return { ...each, contender: { name, sample } };
  });
  const scenario = { sizes: [1, 10] } as Scenario;

  const first = judge(target, field);
  const second = await duel(first, scenario, 2, 'http://127.0.0.1/unused');

  assert.deepEqual(ran, ['ours 1', 'fast 1', 'fast 1', 'ours 1']);
  assert.deepEqual([first.met, second.met, second.ratio], [true, false, 0.6]);
});

test('publishing replaces one section and keeps the rest of the page', () => {
  let page = 'top\n<!-- results:start -->\n<!-- results:end -->\nbottom';
  page = publish(page, 'loop-streamed', 'kept');
  page = publish(page, 'loop', 'old');
  page = publish(page, 'loop', 'new');

  assert.deepEqual(page.split(/\n+/), [
    'top',
    '<!-- results:start -->',
    '### loop',
    'new',
    '### loop-streamed',
    'kept',
    '<!-- results:end -->',
    'bottom',
  ]);
  assert.throws(() => publish('no markers', 'loop', 'new'), /needs the lines/);
});

const mock = await startMock();
after(mock.stop);

async function ask(steps: number, results: string[]): Promise<string> {
  const messages = [
    { role: 'user', content: messageFor({ steps, words: 3 }) },
    ...results.map((content) => ({ role: 'tool', tool_call_id: 'a', content })),
  ];

  const response = await fetch(`${mock.url}/chat/completions`, {
    method: 'POST',
    body: JSON.stringify({ messages, tools: [] }),
  });

  return response.text();
}

test('the mock answers only once it is sent every tool result', async () => {
  assert.match(await ask(3, ['12:00']), /get_time/);
  assert.match(await ask(3, ['12:00', '12:00']), /Done w1 w2/);
});

test('the mock refuses to answer after a tool that failed', async () => {
  assert.match(await ask(2, ['Unknown tool']), /has no time/);
});
