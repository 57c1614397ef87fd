import { expect, onTestFinished, test, vi } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { withSpan } from '../../src/tracing/span.ts';
import { clock, serve } from '../providers/serve.ts';
import { askClock, lastTrace, run, tracing } from './scene.ts';

const server = await serve();

const done = { status: 'done', text: '' };
const says = (content) => [{ role: 'user', content }];

/** Each span of saves, as its parent's name and the texts that it holds. */
async function saves() {
  const spans = await lastTrace();

  return spans
    .filter(({ name }) => name === 'save_messages')
    .map(({ parentId, attributes }) => [
      spans.find(({ spanId }) => spanId === parentId).name,
      ...JSON.parse(attributes['gen_ai.input.messages']).map(
        ({ parts: [part] }) => part.content ?? part.response,
      ),
    ]);
}

/** An agent that does `work` with its memory, in a turn. */
function inTurn(work) {
  return ({ memory }) => memory.takeTurn(() => work(memory)).then(() => done);
}

test('saves share a span until a tenth of a second has passed', async () => {
  await tracing();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());

  await run({
    agent: inTurn(async (memory) => {
      for (const text of ['a', 'b', 'c']) {
        await memory.addMessages(says(text));
        vi.advanceTimersByTime(60);
      }
    }),
  });

  expect(await saves()).toEqual([
    ['invoke_agent test', 'a', 'b'],
    ['invoke_agent test', 'c'],
  ]);
});

test('a run that hangs has what it saved in its trace', async () => {
  await tracing();
  server.play(askClock, 'Noon.');
  const seeQuestion = () =>
    vi.waitFor(async () => (await saves())[0][1].toUpperCase(), 20_000);

  await run({ tools: [{ ...clock, run: seeQuestion }] });

  expect((await saves()).flat()).toContain('HI');
});

test('a run that fails or is stopped keeps its last save', async () => {
  await tracing();
  const agent = inTurn(async (memory) => {
    await memory.addMessages(says('a'));
    throw new Error('Broken');
  });

  await expect(run({ agent })).rejects.toThrow('Broken');
  expect(await saves()).toEqual([['invoke_agent test', 'a']]);

  server.play(askClock);
  const controller = new AbortController();
  const hang = () => new Promise(() => controller.abort());

  await run({ tools: [{ ...clock, run: hang }], signal: controller.signal });
  expect((await saves()).join()).toMatch(/Hi.*The user interrupted clock/);
});

test('a save outside any turn is in the trace when the run returns', async () => {
  await tracing();
  server.play('Hello.');

  async function agent(options) {
    const result = await runAgent(options);
    await options.memory.addMessages(says('Afterwards'));
    return result;
  }
  await run({ agent });

  expect((await saves()).at(-1)).toEqual(['invoke_agent test', 'Afterwards']);
});

test('a save belongs to the span that it was made in', async () => {
  await tracing();

  await run({
    agent: inTurn(async (memory) => {
      await memory.addMessages(says('a'));
      await withSpan('inner', {}, () => memory.addMessages(says('b')));
      await memory.addMessages(says('c'));
    }),
  });

  expect(await saves()).toEqual([
    ['invoke_agent test', 'a'],
    ['inner', 'b'],
    ['invoke_agent test', 'c'],
  ]);
});

test('a message is traced as it was saved, and only if it was', async () => {
  await tracing();
  const edit = inTurn(async (memory) => {
    const messages = says('As saved');
    await memory.addMessages(messages);
    messages[0].content = 'Edited';
  });

  await run({ agent: edit });
  expect(await saves()).toEqual([['invoke_agent test', 'As saved']]);

  const addMessages = () => Promise.reject(new RangeError('Disk full'));
  const memory = { ...tempMemory(), addMessages };

  await expect(run({ agent: edit, memory })).rejects.toThrow('Disk full');
  expect(await lastTrace()).toMatchObject([
    { attributes: { 'error.type': 'RangeError' } },
  ]);
});
