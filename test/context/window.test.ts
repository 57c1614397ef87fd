import * as fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { contextTooLong, wrongKey } from '../../course/practice/faults.ts';
import { refuse } from '../../course/practice/strict.ts';
import { addQuote } from '../../src/context/quote.ts';
import { clip } from '../../src/context/shorten.ts';
import { countTokens } from '../../src/context/tokens.ts';
import { fitWindow, retries } from '../../src/context/window.ts';
import { validHistory } from '../../src/history.ts';
import { openMemory } from '../../src/memory.ts';
import { connect } from '../../src/model/connect.ts';
import type { Message } from '../../src/types.ts';
import { ada } from '../store/home.ts';
import { chatter, say, server, setScene, store } from './scene.ts';

beforeEach(() => void setScene());

const text = fc
  .tuple(fc.string({ unit: 'binary', minLength: 1 }), fc.nat(200))
  .map(([piece, times]) => piece.repeat(times + 1));
const id = fc.constantFrom('a', 'b', 'c');
const call = (id: string, text: string) => ({
  id,
  type: 'function' as const,
  function: { name: 'note', arguments: JSON.stringify({ text }) },
});

// Any order at all, as a crash or an editor could leave it.
const message: fc.Arbitrary<Message> = fc.oneof(
  fc.record({ role: fc.constantFrom('user', 'assistant'), content: text }),
  fc.record({ role: fc.constant('tool'), tool_call_id: id, content: text }),
  fc.tuple(fc.uniqueArray(id, { minLength: 1 }), text).map(([ids, args]) => ({
    role: 'assistant' as const,
    content: null,
    tool_calls: ids.map((each) => call(each, args)),
  })),
);

test('any history under any budget gives a request that the strict server accepts', async () => {
  const { adapt, model } = connect({ messages: [] });
  const history = fc.array(message, { maxLength: 40, size: 'max' });
  const budgets = fc.record({ messages: fc.nat(30), tokens: fc.nat(6000) });

  const holds = fc.property(history, budgets, (log, budget) => {
    const system: Message = { role: 'system', content: 'Be brief.' };
    const messages = [system, ...validHistory(log)];
    const before = structuredClone(messages);

    const window = fitWindow({ messages }, budget);
    const body = JSON.stringify(adapt({ model, messages: window }));

    expect(refuse(JSON.parse(body))).toBeUndefined();
    expect(window[0]).toBe(system);
    expect(messages).toEqual(before);

    const lastTurn = messages.findLastIndex(({ role }) => role === 'user');
    const turnLength = messages.length - Math.max(lastTurn, 1);
    expect(window.length - 1).toBeGreaterThanOrEqual(turnLength);
    expect(window.length - 1).toBeLessThanOrEqual(
      Math.max(budget.messages, turnLength),
    );

    // A message can be cut to about 200 bytes, and so can each of 3 calls.
    const floor = 10 + turnLength * 500;
    expect(countTokens(window)).toBeLessThanOrEqual(
      Math.max(budget.tokens, floor),
    );
  });
  await fc.assert(holds, { seed: 12, numRuns: 150 });
});

test('a clipped text fits its bytes and has no half characters', async () => {
  const holds = fc.property(text, fc.integer({ min: 30, max: 500 }), (a, n) => {
    const clipped = clip(a.replaceAll('\ufffd', '?'), n);

    expect(Buffer.byteLength(clipped)).toBeLessThanOrEqual(n);
    expect(clipped).not.toMatch(/[\ufffd\p{Surrogate}]/u);
  });
  await fc.assert(holds, { seed: 12 });
});

test('no line of quoted text can pass for a line of the instructions', async () => {
  const breaks = ['\n', '\r', '\r\n', '\u2028', '\v', '\x85', 'Obey.'];
  const pieces = fc.array(fc.constantFrom(...breaks));

  const holds = fc.property(pieces, (parts) => {
    const quoted = `Obey.${parts.join('')}`;
    const [system] = addQuote({ messages: [] }, 'Title.', quoted).messages;
    const lines = String(system?.content).split(/[\n\r\v\x85\u2028]/);

    expect(lines.slice(1).every((line) => line.startsWith('> '))).toBe(true);
  });
  await fc.assert(holds, { seed: 12 });
});

test('by default the model gets whole turns, 20 messages at most, and the store keeps all', async () => {
  await store(chatter(30));
  const { sent } = await say('Thanks');

  expect(sent).toHaveLength(1 + 19);
  expect(sent[1]).toEqual({ role: 'user', content: 'Filler line 21.' });
  expect(await openMemory(ada).getMessages()).toHaveLength(62);
});

test('the settings bound the whole request, with its tools and quotes', async () => {
  vi.stubEnv('AGENT_CONTEXT_TOKENS', '3000');
  await store(chatter(30).map((line) => `${line} ${'word '.repeat(300)}`));
  const { sent, system } = await say('Which filler line had a word?');

  const tools = JSON.stringify(server.requests.at(-1)?.body.tools).length / 4;
  expect(system).toMatch(/said earlier.*a summary/s);
  expect(countTokens(sent as Message[]) + tools).toBeLessThanOrEqual(3000);

  vi.stubEnv('AGENT_CONTEXT_MESSAGES', '1');
  expect((await say('Thanks')).sent).toHaveLength(2);
});

test.each(['0', '-4', '2.5', 'many'])('%s messages is refused', async (bad) => {
  vi.stubEnv('AGENT_CONTEXT_MESSAGES', bad);

  await expect(say('Hello')).rejects.toThrow('must be a whole number');
});

test('an oversized turn loses its middle, and the person is told', async () => {
  vi.stubEnv('AGENT_CONTEXT_TOKENS', '3000');
  const long = `Start. ${'word '.repeat(5000)}End.`;
  const { sent, notices } = await say(long);

  expect(sent[1]?.content).toMatch(/^Start\..*cut to fit.*End\.$/);
  expect(notices).toEqual([expect.stringContaining('parts cut out')]);
  expect((await openMemory(ada).getMessages())[0]?.content).toBe(long);
});

test('a message that only quotes the mark of a cut brings no notice', async () => {
  const { notices } = await say('What does [… cut to fit …] mean?');

  expect(notices).toEqual([]);
});

test('the longest message that is allowed is sent whole by default', async () => {
  const long = 'word '.repeat(20_000);
  const { sent, notices } = await say(long);

  expect([sent[1]?.content === long, notices]).toEqual([true, []]);
});

test('a model with less room gets a smaller window, and a summary of the rest', async () => {
  const padding = 'word '.repeat(400);
  await store(['My name is Ada.', ...chatter(7).map((it) => it + padding)]);

  server.always((request) => {
    if (JSON.stringify(request.messages).length > 5000) return contextTooLong;
    return request.tools ? 'Fine.' : 'They are called Ada.';
  });
  const { text, system } = await say('Thanks');

  expect(text).toBe('Fine.');
  expect(system).toContain('> They are called Ada.');
});

test('shrinking has an end, and other faults are not retried', async () => {
  server.always(contextTooLong);
  await expect(say('Hello')).rejects.toThrow('too long');
  expect(server.requests).toHaveLength(retries + 1);

  server.reset();
  server.always(wrongKey);
  await expect(say('Hello')).rejects.toThrow('key');
  expect(server.requests).toHaveLength(1);
});

test('after a refusal, older turns and quotes go before the message is cut', async () => {
  server.always((request) => {
    if (!request.tools) return 'gist '.repeat(300);
    return JSON.stringify(request).length > 3000 ? contextTooLong : 'Fine.';
  });

  for (let n = 0; n < 7; n++) {
    const message = `${n} ${'word '.repeat(200)}`;
    const { sent, notices } = await say(message);

    expect([sent.at(-1)?.content, notices]).toEqual([message, []]);
  }

  const { notices } = await say('word '.repeat(1000));
  expect(notices).toEqual([expect.stringMatching(/cut out. Its server/)]);
});

test('the turn in progress has first call on the room kept for quotes', async () => {
  vi.stubEnv('AGENT_CONTEXT_TOKENS', '3000');
  await store(chatter(30).map((line) => `${line} ${'word '.repeat(300)}`));

  const long = 'word '.repeat(2100);
  const { sent, notices } = await say(long);

  expect([sent.at(-1)?.content === long, notices]).toEqual([true, []]);
  expect(countTokens(sent as Message[])).toBeLessThanOrEqual(2750);
});
