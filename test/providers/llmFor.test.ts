import { expect, test, vi } from 'vitest';
import * as faults from '../../course/practice/faults.ts';
import { runAgent } from '../../src/agent.ts';
import { llmFor } from '../../src/llmFor.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { clock, hi, serve } from './serve.ts';

const server = await serve('groq', 'ollama');
const asked = () => server.requests.map(({ body }) => body.model);

function watched(names) {
  const waits = [];
  const notices = [];
  const llm = llmFor(names, {
    wait: async (ms) => void waits.push(ms),
    onNotice: (text) => notices.push(text.replace(/127[\d.:]+/, 'HOST')),
  });
  return { llm, waits, notices };
}

test('a rate limit is waited out for as long as asked, and visibly', async () => {
  server.play(faults.rateLimited(7), 'Hello');
  const { llm, waits, notices } = watched('groq/a');

  expect((await llm({ messages: hi })).message.content).toBe('Hello');
  expect(waits).toEqual([7000]);
  expect(notices).toEqual(['HOST has a rate limit. Trying again in 7 s.']);
});

test('a failing server gets three tries, and then the next model is asked', async () => {
  server.play(...Array(3).fill(faults.overloaded), 'Hello');
  const { llm, waits, notices } = watched(' groq/a ,, ollama/b, ');
  await llm({ messages: hi });

  expect(asked()).toEqual(['a', 'a', 'a', 'b']);
  expect(waits).toEqual([1000, 2000]);
  expect(notices.at(-1)).toBe('HOST failed. Asking ollama/b instead.');
});

test.each([
  ['no credit', faults.noCredit, /no credit/],
  ['a wrong key', faults.wrongKey, /refused the key/],
  ['a wait of an hour', faults.rateLimited(3600), /Wait 3600 seconds/],
])('%s is not retried', async (_, step, message) => {
  server.always(step);

  await expect(watched('groq/a').llm({ messages: hi })).rejects.toThrow(
    message,
  );
  expect(asked()).toEqual(['a']);
});

test('a call that the provider caught as broken is asked for again', async () => {
  const error = { code: 'tool_use_failed', message: 'validation failed' };
  server.play({ status: 400, body: { error } }, 'Hello');
  await watched('groq/a').llm({ messages: hi });

  expect(asked()).toEqual(['a', 'a']);
});

test('an overflow is left to the caller, who can shorten the request', async () => {
  server.always(faults.contextTooLong);
  const { llm } = watched('groq/a,ollama/b');

  await expect(llm({ messages: hi })).rejects.toMatchObject({
    kind: 'context',
  });
  expect(asked()).toEqual(['a']);
});

const cutAfter = (content) => ({
  events: [{ choices: [{ index: 0, delta: { role: 'assistant', content } }] }],
  end: 'close',
});

test('text that has been shown is never repeated', async () => {
  server.play(cutAfter('The answer'), 'The answer is 4');
  const shown = [];
  const onText = (text) => shown.push(text);

  await expect(
    watched('groq/a,ollama/b').llm({ messages: hi, onText }),
  ).rejects.toMatchObject({ name: 'ModelError' });
  expect(shown.join('')).toBe('The answer');
  expect(asked()).toEqual(['a']);
});

test('a stream that is cut before any text is asked for again', async () => {
  server.play(cutAfter(''), 'Four');
  const shown = [];
  await watched('groq/a').llm({
    messages: hi,
    onText: (text) => shown.push(text),
  });

  expect(shown.join('')).toBe('Four');
});

test('Ctrl-C ends a wait, and no other model is asked', async () => {
  server.always(faults.rateLimited(60));
  const controller = new AbortController();
  const llm = llmFor('groq/a,ollama/b', {
    onNotice: () => setImmediate(() => controller.abort()),
  });

  const { signal } = controller;
  await expect(llm({ messages: hi, signal })).rejects.toThrow(/abort/);
  expect(asked()).toEqual(['a']);
});

test('a run changes provider midway, and its tool runs once', async () => {
  vi.stubEnv('AGENT_MODEL', 'groq/a,ollama/b');
  server.play({ calls: [{ name: 'clock' }] }, faults.noCredit, 'It is noon.');
  const run = vi.fn(() => 'noon');

  const result = await runAgent({
    userMessage: 'Time?',
    tools: [{ ...clock, run }],
    memory: tempMemory(),
    llm: llmFor(),
  });

  expect(result).toEqual({ status: 'done', text: 'It is noon.' });
  expect(run).toHaveBeenCalledOnce();
  expect(server.requests[2].headers.authorization).toBe('Bearer KEY-of-ollama');
  expect(server.requests[2].body.messages.at(-1).content).toBe('noon');
});

test('a wrong name anywhere in the list is refused at once', () => {
  vi.stubEnv('OPENAI_BASE_URL', '');

  expect(() => llmFor('groq/a,olama/b')).toThrow(/no provider called "olama"/);
  expect(() => llmFor(' , ')).toThrow(/names no model/);
});
