import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { cachedLast, cachedPerMessage } from '../../src/cached.ts';
import { cachedByPlace } from '../../src/cachedByPlace.ts';
import { bodyToJson, fixed } from '../../src/model/fixed.ts';
import { withFixedDefinition } from '../../src/model/fixedTool.ts';
import { adaptBody } from '../../src/model/request.ts';
import { toolsFor } from '../../src/toolbox.ts';

test('a body reads back as it would from JSON.stringify, fixed or not', async () => {
  const item = fc.dictionary(fc.string(), fc.jsonValue());
  const list = fc.array(
    fc.tuple(item, fc.boolean()).map(([it, fix]) => (fix ? fixed(it) : it)),
  );
  const body = fc.dictionary(
    fc.string(),
    fc.oneof(list, fc.jsonValue(), fc.constant(undefined)),
  );

  await fc.assert(
    fc.property(body, (it) => {
      expect(String(bodyToJson(it))).toBe(JSON.stringify(it));
    }),
    { seed: 9 },
  );
});

test('a body is right whatever went before it, and later ones leave it alone', async () => {
  const text = fc.string({ unit: 'binary' });
  const step = fc.record({
    drop: fc.nat(3),
    add: fc.array(fc.tuple(text, fc.nat(5)), { maxLength: 3 }),
    edit: text,
  });

  await fc.assert(
    fc.property(fc.array(step), (steps) => {
      const messages = [];

      const bodies = steps.map(({ drop, add, edit }) => {
        messages.splice(messages.length - (drop === 3 ? 2 : 0));
        for (const [content, fix] of add) {
          messages.push(fix ? fixed({ content }) : { content });
        }
        for (const it of messages) Reflect.set(it, 'content', edit);

        return [bodyToJson({ messages }), JSON.stringify({ messages })];
      });

      for (const [bytes, json] of bodies) expect(String(bytes)).toBe(json);
    }),
    { seed: 9 },
  );
});

const callTo = (id, args) => ({
  id,
  type: 'function',
  function: { name: 'clock', arguments: JSON.stringify({ args }) },
});

// What a run, a window or a careless wrapper may do between two steps.
const changes = {
  say: ({ messages }, content) => messages.push({ role: 'user', content }),
  call: ({ messages }, content) =>
    messages.push(
      { role: 'assistant', content: null, tool_calls: [callTo('a', content)] },
      { role: 'tool', tool_call_id: 'a', content },
    ),
  instruct: ({ messages }, content) =>
    messages.splice(0, 1, { role: 'system', content }),
  slide: ({ messages }) => messages.splice(1, 2),
  editText: ({ messages }, content, at) =>
    Object.assign(messages[at % messages.length], { content }),
  editRole: ({ messages }) => {
    const said = messages.find(({ role }) => role === 'user');
    if (said) said.role = 'system';
  },
  editCall: ({ messages }, text) => {
    const [call] = messages.find((it) => it.tool_calls)?.tool_calls ?? [];
    if (call) call.function.arguments = JSON.stringify({ text });
  },
  editTool: ({ tools }, description) =>
    Object.assign(tools[0].function, { description }),
};

test.each(['openai', 'anthropic', 'gemini', 'groq'])(
  'each step of a run sends %s what a first step would',
  async (provider) => {
    const change = fc.constantFrom(...Object.keys(changes));
    const steps = fc.array(fc.tuple(change, fc.string(), fc.nat()), {
      size: 'medium',
    });
    const target = { provider, server: provider, model: 'm' };

    await fc.assert(
      fc.property(steps, (all) => {
        const parameters = { type: ['object', 'null'], required: [] };
        const body = {
          messages: [{ role: 'system', content: 'Be brief.' }],
          tools: [
            { type: 'function', function: { name: 'clock', parameters } },
          ],
        };

        const sent = all.map(([name, text, at]) => {
          changes[name](body, text, at);
          return [bodyToJson(adaptBody(body, target)), structuredClone(body)];
        });

        for (const [bytes, copy] of sent) {
          expect(String(bytes)).toBe(JSON.stringify(adaptBody(copy, target)));
        }
      }),
      { seed: 9, numRuns: 30 },
    );
  },
);

test('only the new messages of a growing history are worked on', () => {
  const make = vi.fn(({ content }) => content.length);
  const lengths = cachedByPlace(make);
  const messages = ['a', 'bb', 'ccc'].map((content) => ({ content }));

  expect(lengths(messages.slice(0, 2))).toEqual([1, 2]);
  expect(lengths(messages)).toEqual([1, 2, 3]);
  expect(lengths(messages.slice(0, 1))).toEqual([1]);
  expect(make).toHaveBeenCalledTimes(3);
});

test('another message with the same words is not taken for the last one', () => {
  const ids = cachedByPlace((message) => message.tool_call_id);
  const result = { role: 'tool', content: 'Saved.' };

  expect(ids([{ ...result, tool_call_id: 'a' }])).toEqual(['a']);
  expect(ids([{ ...result, tool_call_id: 'b' }])).toEqual(['b']);
});

test('an edit to a tool that turns share is refused, never lost', async () => {
  const tools = await toolsFor({ user: 'ada' });
  const { definition } = tools.find(({ name }) => name === 'read_note');

  expect(() => definition.function.parameters.required.push('x')).toThrow(
    TypeError,
  );

  const copy = structuredClone(definition);
  copy.function.description = 'Newer';
  expect(String(bodyToJson({ tools: [copy] }))).toContain('Newer');
});

test("a tool's fixed copy is kept until the tool is edited", () => {
  const tool = { name: 'f', definition: { function: { description: 'Old' } } };
  const first = withFixedDefinition(tool);

  expect(first).toEqual(tool);
  expect(Object.isFrozen(first.definition.function)).toBe(true);
  expect(withFixedDefinition(tool).definition).toBe(first.definition);

  tool.definition.function.description = 'New';

  expect(withFixedDefinition(tool)).toEqual(tool);
  expect(first.definition.function.description).toBe('Old');
});

test('the last result is kept until an argument changes, and a throw is not', () => {
  const make = vi.fn((...words) => {
    if (words.includes('bad')) throw new Error('Bad');
    return words.join(' ');
  });
  const joined = cachedLast(make);

  expect([joined('a', 'b'), joined('a', 'b')]).toEqual(['a b', 'a b']);
  expect(make).toHaveBeenCalledOnce();

  expect([joined('a'), joined('a', 'c')]).toEqual(['a', 'a c']);
  expect(() => joined('bad')).toThrow('Bad');
  expect(() => joined('bad')).toThrow('Bad');
});

test.each([1, 2, 3])(
  'an edit to any of %i calls in a reply is seen',
  (count) => {
    const tool_calls = Array.from({ length: count }, () => ({
      function: { name: 'clock', arguments: '{}' },
    }));
    const message = { role: 'assistant', content: null, tool_calls };

    const make = vi.fn(JSON.stringify);
    const asJson = cachedPerMessage(make);
    asJson(message);

    for (const call of tool_calls) {
      call.function.arguments = '{"zone":"UTC"}';
      expect(asJson(message)).toBe(JSON.stringify(message));
    }

    asJson(message);
    expect(make).toHaveBeenCalledTimes(count + 1);
  },
);
