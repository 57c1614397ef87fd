import * as fc from 'fast-check';
import { zodFunction } from 'openai/helpers/zod';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { refuse } from '../../course/practice/strict.ts';
import { connect, user } from './connect.ts';

const { server, ask } = await connect();

const call = (id, more = {}) => ({
  id,
  type: 'function',
  function: { name: 'f', arguments: '{}' },
  ...more,
});
const asks = (...tool_calls) => ({ role: 'assistant', tool_calls });
const result = (id) => ({ role: 'tool', tool_call_id: id, content: 'ok' });
const history = (...messages) => ({ messages: [user('Hi'), ...messages] });
const answered = (call) => history(asks(call), result(call.id));

const tool = (more = {}) => ({
  type: 'function',
  function: { name: 'f', ...more },
});
const offer = (more = {}) => ({ tools: [tool(more)] });
const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...more,
});
const strict = (parameters) => offer({ strict: true, parameters });
const format = (name, schema) => ({
  response_format: {
    type: 'json_schema',
    json_schema: { name, schema, strict: true },
  },
});
const nested = (depth) => object(depth > 1 ? { a: nested(depth - 1) } : {});

const text = { type: 'string' };
const image = [{ type: 'image_url', image_url: { url: 'data:,' } }];
const luna = { model: 'gpt-6-luna' };
const none = { reasoning_effort: 'none' };

// biome-ignore format: one case a line
test.each([
  ['a result with no call', history(result('a')), 'preceeding message', 'messages.[1].role'],
  ['a call with no result', history(asks(call('a'))), 'response messages: a', 'messages'],
  ['a message before the last result', history(asks(call('a'), call('b')), result('a'), user('?')), 'response messages: b', 'messages.[3].role'],
  ['a result for another call', history(asks(call('a')), result('b')), "'b' not found", 'messages.[2].tool_call_id'],
  ['two calls with one id', history(asks(call('a'), call('a')), result('a')), 'Duplicate value', 'messages.[1].tool_call_id'],
  ['two results for one call', history(asks(call('a')), result('a'), result('a')), 'Duplicate value', 'messages.[3].tool_call_id'],
  ['no messages', { messages: [] }, 'empty array', 'messages'],
  ['an empty list of calls', history(asks()), 'empty array', 'messages[1].tool_calls'],
  ['null content', history({ role: 'assistant', content: null }), 'got null', 'messages.[1].content'],
  ['an object as a result', history(asks(call('a')), { ...result('a'), content: {} }), 'got an object', 'messages[2].content'],
  ['an image as a result', history(asks(call('a')), { ...result('a'), content: image }), 'Image URLs', 'messages[2]'],
  ['an unknown role', history({ role: 'bot', content: '' }), "'bot'", 'messages[1].role'],
  ['a local field on a message', history({ ...user(''), status: 'x' }), 'Unknown parameter', 'messages[1].status'],
  ['a local field on a call', answered(call('a', { ticket: 't' })), 'Unknown parameter', 'messages[1].tool_calls[0].ticket'],
  ['a long call id', answered(call('a'.repeat(41))), 'maximum length 40', 'messages[1].tool_calls[0].id'],
  ['a call with no name', answered(call('a', { function: { name: '', arguments: '' } })), 'empty string', 'messages[1].tool_calls[0].function.name'],
  ['arguments as an object', answered(call('a', { function: { name: 'f', arguments: {} } })), 'expected a string', 'messages[1].tool_calls[0].function.arguments'],
  ['no tools in the list', { tools: [] }, 'empty array', 'tools'],
  ['129 tools', { tools: Array(129).fill(tool()) }, 'maximum length 128', 'tools'],
  ['a dot in a tool name', offer({ name: 'a.b' }), 'does not match pattern', 'tools[0].function.name'],
  ['a long tool name', offer({ name: 'a'.repeat(65) }), 'maximum length 64', 'tools[0].function.name'],
  ['tool_choice alone', { tool_choice: 'auto' }, 'only allowed when', 'tool_choice'],
  ['parallel_tool_calls alone', { parallel_tool_calls: false }, 'only allowed when', 'parallel_tool_calls'],
  ['choosing a tool that is not offered', { ...offer(), tool_choice: tool({ name: 'g' }) }, "no function named 'g'", 'tool_choice'],
  ['stream_options alone', { stream_options: {} }, 'only allowed when', 'stream_options'],
  ['no model', { model: undefined }, 'provide a model', null],
  ['an unknown parameter', { signal: {} }, 'Unknown parameter', 'signal'],
  ['a format that is not strict enough', format('card', { type: 'object', properties: {} }), "response_format 'card': In context=(), 'additionalProperties'", 'response_format'],
  ['a space in a format name', format('a b', object({})), 'does not match pattern', 'response_format.json_schema.name'],
  ['JSON mode that never says JSON', { response_format: { type: 'json_object' } }, "the word 'json'", 'messages'],
  ['tools while reasoning', { ...luna, ...offer() }, "set reasoning_effort to 'none'", 'reasoning_effort'],
  ['tools on gpt-5.6 while reasoning', { model: 'gpt-5.6-sol', ...offer() }, 'not supported for gpt-5.6-sol', 'reasoning_effort'],
  ['no reasoning on a larger model', { model: 'gpt-6-astra', ...none, ...offer() }, "does not support 'none'", 'reasoning_effort'],
  ['temperature while reasoning', { ...luna, temperature: 0 }, 'does not support 0', 'temperature'],
  ['max_tokens on a reasoning model', { ...luna, ...none, max_tokens: 5 }, 'max_completion_tokens', 'max_tokens'],
  ['too many tokens', history(user('word'.repeat(128_000))), 'length is 128000 tokens', 'messages'],
])('it refuses %s', async (_, fields, message, param) => {
  await expect(ask(fields)).rejects.toMatchObject({
    status: 400,
    type: 'invalid_request_error',
    message: expect.stringContaining(message),
    param,
  });
});

// biome-ignore format: one case a line
test.each([
  [`got 'type: "string"'`, offer({ parameters: text })],
  ['In context=(), object schema missing properties.', offer({ parameters: { type: 'object' } })],
  ["In context=('properties', 'a'), array schema missing items.", offer({ parameters: object({ a: { type: 'array' } }) })],
  ['and to be false', strict(object({ a: { type: 'object', properties: {} } }))],
  ["Missing 'a'.", strict(object({ a: text }, { required: [] }))],
  ["'uri' is not a valid format.", strict(object({ a: { ...text, format: 'uri' } }))],
  ["'oneOf' is not permitted.", strict(object({ a: { oneOf: [text] } }))],
  ['11 levels of nesting', strict(nested(11))],
  ['1001 enum values', strict(object({ a: { ...text, enum: [...Array(1001).keys()].map(String) } }))],
])('it refuses a schema with: %s', async (message, fields) => {
  await expect(ask(fields)).rejects.toMatchObject({
    code: 'invalid_function_parameters',
    message: expect.stringContaining(message),
  });
});

const parameters = z.object({
  zone: z.string().nullable(),
  days: z.array(z.object({ format: z.enum(['a', 'b']), not: z.int() })),
});

// biome-ignore format: one case a line
test.each([
  ['results in any order', history(asks(call('a'), call('b')), result('b'), result('a'))],
  ['an id used again in a later reply', history(asks(call('a')), result('a'), asks(call('a')), result('a'))],
  ["OpenAI's own reply, sent back whole", history({ role: 'assistant', content: 'Hi', refusal: null, annotations: [] }, user('?'))],
  ['an image from the user', history(user(image))],
  ['what zodFunction makes', { tools: [zodFunction({ name: 'f', parameters })] }],
  ['ten levels of nesting', strict(nested(10))],
  ['any format outside strict mode', offer({ parameters: object({ a: { ...text, format: 'uri' } }) })],
  ['tools and temperature without reasoning', { ...luna, ...none, ...offer(), temperature: 0 }],
  ['temperature and max_tokens on other models', { temperature: 0, max_tokens: 5 }],
])('it accepts %s', async (_, fields) => {
  server.play('ok');
  expect((await ask(fields)).choices[0].message.content).toBe('ok');
});

test('a history is refused when it loses a call or a result', async () => {
  const turn = fc.integer({ min: 1, max: 3 }).map((count) => {
    const ids = ['a', 'b', 'c'].slice(0, count);
    return [user('Hi'), asks(...ids.map((id) => call(id))), ...ids.map(result)];
  });

  await fc.assert(
    fc.property(fc.array(turn, { minLength: 1 }), fc.nat(), (turns, n) => {
      const messages = turns.flat();
      expect(refuse({ model: 'm', messages })).toBeUndefined();

      const [lost] = messages.splice(n % messages.length, 1);
      const refusal = refuse({ model: 'm', messages });
      expect(refusal === undefined).toBe(lost.role === 'user');
    }),
    { seed: 1 },
  );
});

test('no JSON in any part of a request makes the check throw', async () => {
  const places = [
    (junk) => history(junk),
    (junk) => history(user(junk)),
    (junk) => history(asks(junk)),
    (junk) => ({ tools: [junk] }),
    (junk) => ({ ...offer(), tool_choice: junk }),
    (junk) => ({ response_format: junk }),
    (junk) => strict(object({ a: junk })),
    (junk) => strict(object({}, { required: junk, $defs: junk })),
  ];

  await fc.assert(
    fc.property(fc.constantFrom(...places), fc.jsonValue(), (put, junk) => {
      const body = { model: 'm', ...history(), ...put(junk) };
      expect(() => refuse(body)).not.toThrow();
    }),
    { seed: 1, numRuns: 500 },
  );
});
