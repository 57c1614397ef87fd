import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { cachedLast, cachedPerMessage } from '../../src/cached.ts';
import { bodyToJson, fixed } from '../../src/model/fixed.ts';
import { toolsFor } from '../../src/toolbox.ts';

test('a body reads back as it would from JSON.stringify, fixed or not', () => {
  const item = fc.dictionary(fc.string(), fc.jsonValue());
  const list = fc.array(
    fc.tuple(item, fc.boolean()).map(([it, fix]) => (fix ? fixed(it) : it)),
  );
  const body = fc.dictionary(
    fc.string(),
    fc.oneof(list, fc.jsonValue(), fc.constant(undefined)),
  );

  fc.assert(
    fc.property(body, (it) => {
      expect(bodyToJson(it)).toBe(JSON.stringify(it));
    }),
    { seed: 9 },
  );
});

test('an edit to a tool that turns share is refused, never lost', async () => {
  const tools = await toolsFor({ user: 'ada' });
  const { definition } = tools.find(({ name }) => name === 'read_note');

  expect(() => definition.function.parameters.required.push('x')).toThrow(
    TypeError,
  );

  const copy = structuredClone(definition);
  copy.function.description = 'Newer';
  expect(bodyToJson({ tools: [copy] })).toContain('Newer');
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
