import { expect, test } from 'vitest';
import * as z from 'zod';
import { refuseResponses } from '../../course/practice/responses/strict.ts';
import { runAgent } from '../../src/agent.ts';
import { generateObject } from '../../src/generateObject.ts';
import { runLLM } from '../../src/llm.ts';
import { llmFor } from '../../src/llmFor.ts';
import { runResponses } from '../../src/model/responses.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { clock, hi, serve } from './serve.ts';

const server = await serve('openai');
const model = 'gpt-6-sol';
const llm = (request) => runResponses({ ...request, model });
const onText = () => undefined;

test.each([
  ['gpt-6-astra', undefined],
  ['gpt-6.1-sol', onText],
])(
  '%s refuses tools once, and the run goes on in Responses',
  async (name, onEvent) => {
    const calls = [{ name: 'clock' }, { name: 'clock' }];
    server.play({ text: 'Looking.', calls }, 'It is noon.');

    const result = await runAgent({
      userMessage: 'Time?',
      tools: [clock],
      memory: tempMemory(),
      llm: llmFor(name),
      onEvent,
    });

    expect(result).toEqual({ status: 'done', text: 'It is noon.' });
    expect(server.requests.map(({ status }) => status)).toEqual([
      400, 200, 200,
    ]);

    const { input, store } = server.requests[2].responses;
    expect(store).toBe(false);
    expect(input.map((item) => item.role ?? item.type)).toEqual([
      ...['system', 'user', 'reasoning', 'assistant'],
      ...['function_call', 'function_call'],
      ...['function_call_output', 'function_call_output'],
    ]);
  },
);

test('runLLM alone says what such a model needs', async () => {
  await expect(runLLM({ messages: hi, tools: [clock], model })).rejects.toThrow(
    /gpt-6-sol needs OpenAI's Responses API/,
  );
});

test('sealed reasoning goes to no other model, on either API', async () => {
  const { message } = await llm({ messages: hi });
  const messages = [...hi, message, ...hi];

  await llm({ messages });
  await runResponses({ messages, model: 'gpt-6-astra' });
  await runLLM({ messages, model });

  const hasIt = server.requests.map(({ responses, body }) =>
    JSON.stringify(responses ?? body).includes('practice-reasoning'),
  );
  expect(hasIt).toEqual([false, true, false, false]);
});

test('a streamed reply arrives in pieces, and equals the plain one', async () => {
  const usage = { prompt_tokens: 5, completion_tokens: 2 };
  server.always({ pieces: ['Hel', 'lo'], usage });
  const pieces = [];

  const streamed = await llm({ messages: hi, onText: (t) => pieces.push(t) });

  expect(pieces).toEqual(['Hel', 'lo']);
  expect(streamed.usage).toEqual({ inputTokens: 5, outputTokens: 2 });
  expect(streamed).toEqual(await llm({ messages: hi }));
});

test('a format is honoured, and a refusal is one', async () => {
  const ask = { schema: z.object({ n: z.number() }), prompt: 'One', llm };
  server.play('{"n":1}', { refusal: 'No.' });

  expect((await generateObject(ask)).object).toEqual({ n: 1 });
  expect(server.requests[0].responses.text.format.strict).toBe(true);
  await expect(generateObject(ask)).rejects.toMatchObject({ kind: 'refusal' });
});

const delta = { type: 'response.output_text.delta', delta: 'The' };
const failed = (code) => ({
  type: 'response.failed',
  response: { output: [], error: { code, message: 'It failed.' } },
});

test.each([
  ['ends early', [delta], 'close', 'server'],
  ['is dropped', [delta], 'drop', 'server'],
  ['fails', [delta, failed('server_error')], 'close', 'server'],
  ['is refused', [failed('invalid_prompt')], 'close', 'request'],
  ['overflows', [failed('context_length_exceeded')], 'close', 'context'],
  [
    'errs',
    [{ type: 'error', code: 'rate_limit_exceeded' }],
    'close',
    'rate-limit',
  ],
])('a stream that %s is not an answer', async (_, events, end, kind) => {
  server.play({ events, end });

  await expect(llm({ messages: hi, onText })).rejects.toMatchObject({ kind });
});

test('a reply that ran out of tokens is treated as on chat completions', async () => {
  server.always({ text: 'The answer is', finish: 'length' });
  const outcome = (reply) =>
    reply.then(({ message }) => message.content, String);

  expect(await outcome(llm({ messages: hi }))).toBe(
    await outcome(runLLM({ messages: hi, model })),
  );
});

/** A stream of messages, each given as its phase and its text. */
function phased(...messages) {
  const output = messages.map(([phase, text]) => ({
    ...{ type: 'message', role: 'assistant', phase },
    content: [{ type: 'output_text', text }],
  }));
  const events = output.flatMap((item) => [
    { type: 'response.output_item.added', item },
    { ...delta, delta: item.content[0].text },
  ]);

  return {
    events: [...events, { type: 'response.completed', response: { output } }],
    end: 'close',
  };
}

const aside = ['commentary', 'Let me see.'];
const answer = ['final_answer', 'Noon.'];

test.each([
  [[aside, answer], answer],
  [[aside], aside],
])('of %j, %j is shown, kept and sent back', async (given, [phase, text]) => {
  server.play(phased(...given), 'Yes.');
  const pieces = [];

  const { message } = await llm({
    messages: hi,
    onText: (t) => pieces.push(t),
  });
  await llm({ messages: [...hi, message, ...hi] });

  expect([message.content, pieces.join('')]).toEqual([text, text]);
  expect(server.requests[1].responses.input[1]).toMatchObject({ phase });
});

test('Ctrl-C ends the request', async () => {
  server.play({ events: [delta], end: 'hang' });
  const controller = new AbortController();
  const { signal } = controller;

  await expect(
    llm({ messages: hi, signal, onText: () => controller.abort() }),
  ).rejects.toThrow(/abort/i);
  await expect
    .poll(() => server.requests[0].aborted, { timeout: 60_000 })
    .toBe(true);
});

const call = {
  type: 'function_call',
  call_id: 'a',
  name: 'f',
  arguments: '{}',
};
const output = { type: 'function_call_output', call_id: 'a', output: 'x' };
const loose = { type: 'object', properties: { a: { type: 'string' } } };
const format = { type: 'json_schema', name: 'f', strict: true, schema: loose };

test.each([
  [{ messages: hi }, "Unknown parameter: 'messages'"],
  [{ input: [] }, 'empty array'],
  [{ input: [call] }, 'No tool output found for function call a'],
  [{ input: [output] }, 'No tool call found'],
  [{ input: [{ role: 'tool', content: 'x' }] }, "Invalid value: 'tool'"],
  [{ input: [{ ...hi[0], tool_calls: [] }] }, "'input[0].tool_calls'"],
  [{ input: [{ type: 'reasoning', id: 'r', summary: [] }] }, 'not persisted'],
  [
    { tools: [clock.definition] },
    "Missing required parameter: 'tools[0].name'",
  ],
  [{ text: { format } }, 'additionalProperties'],
])('the practice server refuses %j', (fields, message) => {
  expect(refuseResponses({ model, input: hi, ...fields }).message).toContain(
    message,
  );
});
