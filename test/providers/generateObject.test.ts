import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { generateObject } from '../../src/generateObject.ts';
import { runLLM } from '../../src/llm.ts';
import { readObject } from '../../src/model/format.ts';
import { defineTool } from '../../src/tool.ts';
import { hi, serve } from './serve.ts';

const server = await serve();
const city = z.object({ name: z.string(), people: z.number() });
const oslo = { name: 'Oslo', people: 700000 };
const ask = (more = {}) =>
  generateObject({ schema: city, prompt: 'A city', ...more });

test('the schema goes as a strict format, and in the system prompt', async () => {
  server.play(JSON.stringify(oslo));
  const { object } = await ask({ system: 'Be exact.', name: 'a city' });

  const { response_format, messages } = server.requests[0].body;
  expect(object).toEqual(oslo);
  expect(response_format.json_schema).toMatchObject({
    name: 'a_city',
    strict: true,
    schema: { required: ['name', 'people'] },
  });
  expect(messages[0].content).toMatch(/^Be exact\..*JSON.*"people"/s);
});

test.each([
  'Here it is:\n```json\n@\n```\nUse {braces} with care.',
  '```\r\n@\r\n```',
  'Sure! @ Anything else?',
  '\ufeff@\n',
])('JSON is found in the reply %j without a repair', async (wrapping) => {
  server.play(wrapping.replace('@', JSON.stringify(oslo, null, 2)));

  expect((await ask()).object).toEqual(oslo);
  expect(server.requests).toHaveLength(1);
});

test('any object is read back as it was written, fenced or not', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'{}[]"\n\\a', '```') });
  const schema = z.record(z.string(), z.string());

  await fc.assert(
    fc.property(fc.dictionary(text, text), async (object) => {
      const json = JSON.stringify(object, null, 1);
      for (const reply of [json, `So:\n\`\`\`json\n${json}\n\`\`\``]) {
        expect(await readObject(schema, reply)).toEqual({ ok: true, object });
      }
    }),
    { seed: 10 },
  );
});

test('a reply that does not fit is sent back, and both calls are counted', async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 3 };
  const wrong = '{"name":"Oslo","people":"many"}';
  server.play({ text: wrong, usage }, { text: JSON.stringify(oslo), usage });

  expect(await ask()).toEqual({
    object: oslo,
    usage: { inputTokens: 20, outputTokens: 6 },
  });
  const [, , reply, repair] = server.requests[1].body.messages;
  expect(reply.content).toBe(wrong);
  expect(repair.content).toMatch(/expected number.*people/s);
});

test('a list is not mistaken for the object inside it', async () => {
  server.always(JSON.stringify([oslo]));

  await expect(ask()).rejects.toThrow(/twice.*expected object/);
  expect(server.requests).toHaveLength(2);
});

test('a provider that refuses any format is asked again without it', async () => {
  const error = { message: 'This response_format type is unavailable now' };
  server.play({ status: 400, body: { error } }, JSON.stringify(oslo));

  expect((await ask()).object).toEqual(oslo);
  expect(server.requests[1].body.response_format).toBeUndefined();
});

test('a refusal is reported as one, and is not repaired', async () => {
  server.play({ refusal: 'I cannot help with that.' });

  await expect(ask()).rejects.toMatchObject({
    kind: 'refusal',
    message: 'The model refused: I cannot help with that.',
  });
});

test('a schema that is not an object is refused before any request', async () => {
  await expect(ask({ schema: z.array(city) })).rejects.toThrow(/Wrap it/);
  expect(server.requests).toEqual([]);
});

const tree = z.object({
  get children() {
    return z.array(tree);
  },
});
const tagged = (kind) => z.object({ kind: z.literal(kind) });

test.each([
  ['optional', z.string().optional(), undefined],
  ['nullable', z.string().nullable(), null],
  ['default', z.string().default('x'), undefined],
  ['url', z.url(), 'https://example.com/'],
  ['nested url', z.array(z.object({ a: z.url().nullable() })), [{ a: null }]],
  ['record', z.record(z.string(), z.number()), { a: 1 }],
  ['tuple', z.tuple([z.number(), z.string()]), [1, 'a']],
  [
    'union',
    z.discriminatedUnion('kind', ['a', 'b'].map(tagged)),
    { kind: 'b' },
  ],
  ['transform', z.string().transform((text) => text.length), 'abc'],
  ['loose object', z.looseObject({ a: z.number() }), { a: 1, b: 2 }],
  ['unknown', z.unknown(), 1],
  ['list of unknown', z.array(z.unknown()), [1]],
  ['bounds', z.string().min(1).max(5).regex(/a/), 'a'],
  ['prefix', z.string().startsWith('a').endsWith('b'), 'ab'],
  ['intersection', tagged('a').and(city), { kind: 'a', ...oslo }],
  ['recursion', tree, { children: [{ children: [] }] }],
  ['large enum', z.enum(Array.from({ length: 1200 }, (_, i) => `v${i}`)), 'v1'],
])(
  'a field that is a %s works in a format and in a tool',
  async (_, field, value) => {
    const schema = z.object({ value: field });
    server.always(JSON.stringify({ value }));

    expect((await ask({ schema })).object).toEqual(schema.parse({ value }));

    const spec = { name: 't', description: 'T', parameters: schema, run() {} };
    await runLLM({ messages: hi, tools: [defineTool(spec)] });
    expect(server.requests.map(({ status }) => status)).toEqual([200, 200]);
  },
);
