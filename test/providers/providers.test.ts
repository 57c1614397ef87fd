import { expect, onTestFinished, test, vi } from 'vitest';
import { describeModel } from '../../course/launch/practice.ts';
import { startPracticeServer } from '../../course/practice/server.ts';
import { runLLM } from '../../src/llm.ts';
import {
  configuredModel,
  findTarget,
  providerNames,
} from '../../src/model/providers.ts';
import { getTime } from '../../src/tools/time.ts';
import { clock, hi, serve } from './serve.ts';

const server = await serve(...providerNames);
const sent = () => server.requests.at(-1).body;

function unset(pattern) {
  for (const name of Object.keys(process.env)) {
    if (pattern.test(name)) vi.stubEnv(name, '');
  }
}

test.each(providerNames)('%s is sent its own key and model', async (name) => {
  await runLLM({ messages: hi, model: `${name}/maker/model:8b` });

  expect(server.requests[0].headers.authorization).toBe(
    `Bearer KEY-of-${name}`,
  );
  expect(sent()).toEqual({ model: 'maker/model:8b', messages: hi });
});

test("none of OpenAI's settings reaches another provider, or the screen", async () => {
  for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID']) {
    vi.stubEnv(`OPENAI_${name}`, `private-${name}`);
  }
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-gateway: private-header');
  vi.stubEnv('OPENAI_LOG', 'debug');
  vi.stubEnv('OLLAMA_API_KEY', '');
  const debug = vi.spyOn(console, 'debug');

  for (const model of ['groq/m', 'ollama/m', 'openai/m']) {
    await runLLM({ messages: hi, model });
  }

  const [groq, ollama, openai] = server.requests.map(({ headers }) =>
    JSON.stringify(headers),
  );
  expect(groq + ollama).not.toContain('private');
  expect(openai).toMatch(/private-header/);
  expect(openai).toMatch(/private-ORG_ID/);
  expect(openai).not.toMatch(/ADMIN/);
  expect(debug).not.toHaveBeenCalled();
});

test("another provider's key with no model gets practice, and advice", () => {
  unset(/_API_KEY$|_BASE_URL$|^AGENT_MODEL$/);
  expect(configuredModel()).toBe('practice');

  vi.stubEnv('GROQ_API_KEY', 'a-key');
  expect(describeModel()).toMatch(/practice model.*AGENT_MODEL=groq\//s);

  vi.stubEnv('AGENT_MODEL', 'practice');
  expect(describeModel()).not.toContain('groq');
});

test('runLLM alone uses the first model of a list', async () => {
  vi.stubEnv('AGENT_MODEL', ' Groq/one , ollama/two');
  await runLLM({ messages: hi });

  expect(sent().model).toBe('one');
});

test.each([
  ['groq', /names no model/],
  ['ollama/', /names no model/],
  ['grok/x', /no provider called "grok".*groq/],
  ['gemini/x', /needs a key.*GEMINI_API_KEY/],
])('the name %s is refused with its cause', (name, message) => {
  unset(/_API_KEY$|_BASE_URL$/);

  expect(() => findTarget(name)).toThrow(message);
});

test('reasoning is turned off only where tools need that', async () => {
  const efforts = [];
  for (const [model, tools] of [
    ['gpt-6-luna', [clock]],
    ['gpt-5.6-luna', [clock]],
    ['gpt-6-luna', []],
    ['groq/llama', [clock]],
  ]) {
    await runLLM({ messages: hi, model, tools });
    efforts.push(sent().reasoning_effort);
  }

  expect(efforts).toEqual(['none', 'none', undefined, undefined]);
});

function round(id, more = {}, call = {}) {
  const called = { name: 'clock', arguments: '{}', ...call };
  const tool_calls = [{ id, type: 'function', function: called, ticket: 't' }];

  return [
    ...hi,
    { role: 'assistant', content: null, tool_calls, ...more },
    { role: 'tool', tool_call_id: id, content: 'noon' },
  ];
}

/** The practice server refuses fields that are not OpenAI's, but notes them. */
async function replySentTo(model, messages) {
  await runLLM({ messages, model }).catch(() => undefined);
  return sent().messages[1];
}

test("Gemini's signature goes back to Gemini alone", async () => {
  const extra_content = { vertex: { thought_signature: 'c2ln' } };
  const replay = { provider: 'gemini', calls: { a: { extra_content } } };
  const messages = round('a', { replay });

  const toGemini = await replySentTo('gemini/m', messages);
  expect(toGemini.tool_calls[0].extra_content).toEqual(extra_content);

  await runLLM({ messages, model: 'groq/m' });
  expect(JSON.stringify(sent())).not.toMatch(/c2ln|replay|ticket/);
});

test("DeepSeek's reasoning goes back to DeepSeek alone", async () => {
  const replay = { provider: 'deepseek', message: { reasoning_content: 'hm' } };
  const messages = round('a', { replay, reasoning: 'hm' });

  expect((await replySentTo('deepseek/m', messages)).reasoning_content).toBe(
    'hm',
  );

  await runLLM({ messages, model: 'openai/m' });
  expect(JSON.stringify(sent())).not.toContain('reasoning');
});

test('what one server needs back is not sent to the next OPENAI_BASE_URL', async () => {
  const message = { content: 'Hi', reasoning_content: 'hm' };
  server.play({ status: 200, body: { choices: [{ message }] } });
  const reply = await runLLM({ messages: hi, model: 'm' });
  const messages = [...hi, reply.message, ...hi];
  expect((await replySentTo('m', messages)).reasoning_content).toBe('hm');

  const next = await startPracticeServer();
  onTestFinished(() => next.close());
  vi.stubEnv('OPENAI_BASE_URL', next.baseURL);
  await runLLM({ messages, model: 'm' });

  expect(JSON.stringify(next.requests[0].body)).not.toContain('reasoning');
});

test("another model's call gets the stand-ins that Gemini and DeepSeek need", async () => {
  const toGemini = await replySentTo('gemini/m', round('a'));
  const toDeepSeek = await replySentTo('deepseek/m', round('a'));

  expect(toGemini.tool_calls[0].extra_content.google.thought_signature).toBe(
    'skip_thought_signature_validator',
  );
  expect(toDeepSeek.reasoning_content).toBe('');
});

test.each([
  ['cut arguments', round('a', {}, { arguments: '{"text":"buy mi' })],
  ['no calls', [...hi, { role: 'assistant', content: 'Hi', tool_calls: [] }]],
])('a history with %s is mended on the way out', async (_, messages) => {
  const before = structuredClone(messages);
  await runLLM({ messages, model: 'openai/m' });

  const reply = sent().messages[1];
  expect(reply.content).toBeTypeOf('string');
  expect(reply.tool_calls?.[0].function.arguments ?? '{}').toBe('{}');
  expect(messages).toEqual(before);
});

test('Anthropic gets no empty text, and plain ids that differ from turn to turn', async () => {
  const messages = [
    ...round('functions.clock:0'),
    ...round('functions.clock:0'),
  ];
  await runLLM({ messages, model: 'anthropic/m' });

  const ids = sent().messages.flatMap(({ tool_call_id }) => tool_call_id ?? []);
  expect(sent().messages[1].content).toBeNull();
  expect(new Set(ids).size).toBe(2);
  expect(ids.join('')).toMatch(/^\w+$/);
});

test('a workspace id goes to Anthropic alone, and only if it is set', async () => {
  await runLLM({ messages: hi, model: 'anthropic/m' });
  vi.stubEnv('ANTHROPIC_WORKSPACE_ID', 'wrkspc_1');
  await runLLM({ messages: hi, model: 'anthropic/m' });
  await runLLM({ messages: hi, model: 'groq/m' });

  expect(
    server.requests.map(({ headers }) => headers['anthropic-workspace-id']),
  ).toEqual([undefined, 'wrkspc_1', undefined]);
});

async function schemasSentTo(model) {
  await runLLM({ messages: hi, tools: [clock, getTime], model });

  return sent().tools.map((tool) => tool.function.parameters);
}

test('Groq is sent no empty list of required arguments', async () => {
  const [none, one] = await schemasSentTo('groq/m');

  expect(none).not.toHaveProperty('required');
  expect(one.required).toEqual(['timeZone']);
  expect((await schemasSentTo('openai/m'))[0].required).toEqual([]);
});

test('Gemini is sent a choice of schemas for a list of types', async () => {
  const [, { properties }] = await schemasSentTo('gemini/m');

  expect(properties.timeZone).toEqual({
    description: expect.stringContaining('IANA'),
    anyOf: [{ type: 'string' }, { type: 'null' }],
  });
});
