import { describe, expect, test, vi } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { hi, serve } from '../providers/serve.ts';
import {
  call,
  callsIn,
  D,
  F,
  plain,
  ran,
  streamed,
  tools,
  whole,
} from './streamFixtures.ts';

const server = await serve('openai', 'deepseek');

const asStream = (message, finish = 'stop') => {
  const tool_calls = message.tool_calls?.map((it, index) => ({ index, ...it }));
  return { events: [D({ ...message, tool_calls }), F(finish)] };
};

describe.each([
  ['a plain reply', whole, plain, undefined],
  ['a streamed reply', asStream, streamed, () => {}],
  ['plain JSON in answer to a request to stream', whole, streamed, () => {}],
])('%s', (_, step, send, onEvent) => {
  const ask = (message, finish, request) => {
    server.play(step(message, finish));
    return send(request);
  };
  const run = (memory = tempMemory()) => {
    ran.length = 0;
    return runAgent({ userMessage: 'Hi', tools, memory, onEvent });
  };

  test('keeps only the role and the text of an ordinary answer', async () => {
    const { message } = await ask({
      content: 'Hello',
      refusal: null,
      tool_calls: [],
      reasoning_content: null,
    });
    expect(message).toStrictEqual({ role: 'assistant', content: 'Hello' });
  });

  test('gives missing, empty, repeated and overlong ids fresh ones', async () => {
    const given = ['x', 'x', '', null, undefined, 'y'.repeat(41)];
    const { message } = await ask({
      tool_calls: given.map((id) => call('clock', '{}', { id })),
    });

    const ids = message.tool_calls.map(({ id }) => id);
    expect(ids[0]).toBe('x');
    expect(new Set(ids).size).toBe(given.length);
    for (const id of ids) expect(id).toMatch(/^\w{1,40}$/);
  });

  test('gives a fresh id to a call that repeats one in the history', async () => {
    const old = call('clock', '{}', { id: 'call_0', type: 'function' });
    const messages = [
      ...hi,
      { role: 'assistant', content: null, tool_calls: [old] },
      { role: 'tool', tool_call_id: 'call_0', content: 'Noon' },
    ];

    const { message } = await ask({ tool_calls: [old] }, 'stop', { messages });
    expect(message.tool_calls[0].id).toMatch(/^call_\w{16}$/);
  });

  test('turns object and blank arguments into JSON text', async () => {
    const given = [{ city: 'Oslo' }, '', ' ', null, undefined];
    const reply = await ask({
      tool_calls: given.map((args) => call('weather', args)),
    });

    expect(callsIn(reply)).toEqual([
      'weather {"city":"Oslo"}',
      ...Array(4).fill('weather {}'),
    ]);
  });

  test('runs a call that comes with the finish reason "stop"', async () => {
    server.play(step({ tool_calls: [call('clock', '{}')] }, 'stop'), 'Noon');

    expect(await run()).toEqual({ status: 'done', text: 'Noon' });
    expect(ran).toEqual(['clock']);
  });

  test.each([
    ['{"city":"Os', 'length'],
    ['{"city":"Os', 'tool_calls'],
    ['', 'length'],
    ['', 'content_filter'],
  ])('never runs a call cut at %j and ended by %s', async (args, finish) => {
    const memory = tempMemory();
    server.play(step({ tool_calls: [call('weather', args)] }, finish), 'Oops');

    expect(await run(memory)).toEqual({ status: 'done', text: 'Oops' });
    expect(ran).toEqual([]);

    const [, saved] = await memory.getMessages();
    expect(saved.tool_calls[0].function.arguments).toBe(args);

    const [reply, result] = server.requests[1].body.messages.slice(-2);
    expect(reply.tool_calls[0].function.arguments).toBe('{}');
    expect(result.content).toMatch(/cut off/);
  });

  test('keeps a thread usable after calls with no name or a bad one', async () => {
    const tool_calls = [call('', '{}'), call('multi_tool_use.parallel', '{}')];
    server.play(step({ tool_calls }), 'Oops');

    expect(await run()).toEqual({ status: 'done', text: 'Oops' });
    expect(ran).toEqual([]);
  });

  test('cuts a made-up name to the length that OpenAI takes', async () => {
    const { message } = await ask({ tool_calls: [call('a'.repeat(99), '{}')] });

    expect(message.tool_calls[0].function.name).toBe('a'.repeat(64));
  });

  test.each([
    ['length', 'reply', /ran out of room/],
    ['MAX_TOKENS', 'reply', /ran out of room/],
    ['content_filter', 'reply', /content filter/],
    ['function_call_filter: MALFORMED_FUNCTION_CALL', 'slip', /broken tool/],
    ['error', 'server', /failed/],
    ['insufficient_system_resource', 'server', /failed/],
  ])('refuses an answer that was ended by %s', async (finish, kind, words) => {
    await expect(ask({ content: 'It is' }, finish)).rejects.toMatchObject({
      kind,
      message: expect.stringMatching(words),
    });
  });

  test.each([null, '', ' \n', '<think>hm</think>', '<think>hm'])(
    'reports the content %j as an empty reply',
    (content) => expect(ask({ content })).rejects.toThrow(/empty reply/),
  );

  test('keeps a refusal as one, and as text to show', async () => {
    const { message } = await ask({ content: null, refusal: 'No.' });
    expect(message).toMatchObject({ content: 'No.', refusal: 'No.' });
  });

  test('reads text that comes as a list of parts', async () => {
    const content = [{ type: 'thinking' }, { type: 'text', text: 'Hello' }];
    expect((await ask({ content })).message.content).toBe('Hello');
  });

  test.each([
    { content: '<think>hm</think>Hello' },
    { content: '\n<think>\nhm\n</think>\n\nHello' },
    { content: '<thinking>hm</thinking> Hello' },
    { content: '<thought>hm</thought>Hello' },
    { content: 'hm\n</think>\n\nHello' },
    { content: 'Hello', reasoning: 'hm' },
    { content: 'Hello', reasoning_content: 'hm' },
  ])('keeps the thinking in %j apart', async (raw) => {
    const { message } = await ask(raw);
    expect(message).toMatchObject({ content: 'Hello', reasoning: 'hm' });
  });

  test.each([
    'Qwen writes <think>hm</think> first.',
    'It ends with a </think> tag.',
    'Split it:\n```\n</think>\n```',
    '<th',
    '{"name":"Ada","arguments":{}}',
    '{"name":"weather","about":"a tool"}',
    'Send {"name":"weather","arguments":{}} to call it.',
  ])('leaves the answer %j alone', async (content) => {
    expect((await ask({ content })).message.content).toBe(content);
  });

  test.each([
    '{"name":"weather","arguments":{"city":"Oslo"}}',
    '```json\n{"name":"weather","parameters":{}}\n```',
    '<tool_call>\n{"name":"weather","arguments":{}}\n</tool_call>',
  ])('says that %j is not a real tool call', (content) =>
    expect(ask({ content })).rejects.toThrow(/not making real tool calls/),
  );

  test('sends a provider its own fields back, and no other provider', async () => {
    const extra_content = { vertex: { thought_signature: 'c2ln' } };
    const fields = {
      reasoning_content: 'hm',
      reasoning_details: [{ type: 'reasoning.encrypted', data: 'e30=' }],
    };
    const tool_calls = [call('clock', '{}', { id: '', extra_content })];

    const { message } = await ask({ ...fields, tool_calls }, 'stop', {
      model: 'deepseek/chat',
    });
    const { id } = message.tool_calls[0];
    const result = { role: 'tool', tool_call_id: id, content: 'Noon' };
    const messages = JSON.parse(JSON.stringify([...hi, message, result]));

    // The practice server refuses those fields, but records what it was sent.
    await send({ messages, model: 'deepseek/chat' }).catch(() => {});
    expect(server.requests[1].body.messages[1]).toMatchObject({
      ...fields,
      tool_calls: [{ id, extra_content }],
    });

    await ask({ content: 'Noon' }, 'stop', { messages, model: 'openai/other' });
    expect(JSON.stringify(server.requests[2].body)).not.toMatch(/c2ln|hm|e30=/);
  });
});

describe.each([
  ['plain', plain],
  ['streamed', streamed],
])('under a 200, a %s request', (_, send) => {
  test.each([
    [{ error: { code: 402, message: 'Pay up' } }, 'credit'],
    [{ error: 'The model crashed' }, 'server'],
    [[{ error: { code: 429, message: 'Slow down' } }], 'rate-limit'],
    [{ choices: [{ error: { message: 'upstream lost' } }] }, 'server'],
    [{ error: { type: 'invalid_request_error', message: 'No' } }, 'request'],
    ['<html>Sign in</html>', 'garbled'],
    [{ choices: [] }, 'reply'],
    ['null', 'reply'],
  ])('takes %j as a fault of kind %s', async (body, kind) => {
    for (const type of ['application/json', 'text/html']) {
      server.play({ status: 200, body, headers: { 'content-type': type } });
      await expect(send()).rejects.toMatchObject({ name: 'ModelError', kind });
    }
  });

  test('reads JSON that is not labelled as JSON', async () => {
    const headers = { 'content-type': 'text/plain' };
    server.play({ ...whole({ content: 'Hello' }), headers });

    expect((await send()).message.content).toBe('Hello');
  });

  test('says that a dropped body was cut off', async () => {
    server.play({ events: ['{"choices":[{"mess'], end: 'drop' });

    await expect(send()).rejects.toMatchObject({
      kind: 'server',
      message: expect.stringMatching(/cut off/),
    });
  });

  test('gives up on a silent body after AGENT_TIMEOUT', async () => {
    // The short limit starts with the body, however slow the headers are.
    server.play(() => {
      vi.stubEnv('AGENT_TIMEOUT', '0.05');
      return { events: [D({ content: 'It is' })], end: 'hang' };
    });

    await expect(send()).rejects.toMatchObject({
      kind: 'server',
      message: expect.stringMatching(/stopped for 0.05 seconds.*AGENT_TIMEOUT/),
    });
  });
});

test('thinking that is counted only in the total is output too', async () => {
  const usage = { prompt_tokens: 20, completion_tokens: 5, total_tokens: 90 };
  server.play({ events: [D({ content: 'Hi' }), { ...F('stop'), usage }] });

  expect((await streamed()).usage).toEqual({
    inputTokens: 20,
    outputTokens: 70,
  });
});

test('a message or a tool that is edited in place is sent as it now is', async () => {
  const asked = {
    id: 'a',
    type: 'function',
    function: { name: 'f', arguments: '{}' },
  };
  const tool = {
    ...tools[0],
    definition: structuredClone(tools[0].definition),
  };
  const messages = [
    { role: 'user', content: 'Old' },
    { role: 'assistant', content: null, tool_calls: [asked] },
    { role: 'tool', tool_call_id: 'a', content: 'Done' },
  ];
  server.play('One', 'Two');
  await plain({ messages, tools: [tool] });

  messages[0].content = 'New';
  asked.function.arguments = '{"new":1}';
  tool.definition.function.description = 'Newer';
  await plain({ messages, tools: [tool] });

  const { body } = server.requests[1];
  expect(body.messages[0].content).toBe('New');
  expect(body.messages[1].tool_calls).toEqual([asked]);
  expect(body.tools[0].function.description).toBe('Newer');
});
