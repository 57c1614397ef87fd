import { expect, test, vi } from 'vitest';
import * as faults from '../../course/practice/faults.ts';
import { startPracticeServer } from '../../course/practice/server.ts';
import { runLLM } from '../../src/llm.ts';
import { hi, serve } from './serve.ts';

const server = await serve('groq', 'ollama');

function failWith(step, model = 'groq/m') {
  server.play(step);
  return runLLM({ messages: hi, model }).then(
    () => expect.unreachable(),
    (error) => error,
  );
}

const says = (status, message, more = {}) => ({
  status,
  body: { error: { message, ...more } },
});
const gemini = (status, message) => ({
  status,
  body: [{ error: { code: status, message } }],
});
const geminiQuota = (quotaId) =>
  says(429, 'You exceeded your current quota. Please retry in 37s.', {
    details: [{ violations: [{ quotaId }] }],
  });

// llama.cpp's is captured. The rest are from public error reports and docs.
test.each(
  Object.entries({
    OpenAI: faults.contextTooLong,
    'OpenAI, newer': says(
      400,
      'Input tokens exceed the configured limit of 9 tokens.',
    ),
    Responses: says(
      400,
      'Your input exceeds the context window of this model.',
    ),
    Anthropic: says(400, 'prompt is too long: 210000 tokens > 200000 maximum'),
    Gemini: gemini(
      400,
      'The input token count (12) exceeds the maximum number of tokens allowed (9).',
    ),
    Groq: says(400, 'Please reduce the length of the messages or completion.'),
    'Groq, by the minute': says(413, 'Request too large for model `m`', {
      code: 'rate_limit_exceeded',
    }),
    DeepSeek: says(400, "This model's maximum context length is 9 tokens."),
    OpenRouter: says(400, 'Provider returned error', {
      code: 400,
      metadata: { raw: 'prompt is too long' },
    }),
    'llama.cpp': says(
      400,
      'request (8016 tokens) exceeds the available context size (2048 tokens), try increasing it',
      { code: 400, type: 'exceed_context_size_error' },
    ),
    Ollama: says(500, 'no user query found in messages'),
    'LM Studio': {
      status: 400,
      body: { error: 'The prompt is greater than the context length' },
    },
    vLLM: {
      status: 400,
      body: {
        object: 'error',
        message: 'The prompt is longer than the maximum model length of 9.',
      },
    },
    'a proxy': { status: 413, body: '<html>Too big</html>' },
  }),
)('an overflow at %s is a context fault', async (_, step) => {
  expect((await failWith(step)).kind).toBe('context');
});

test.each([
  ['credit', faults.noCredit],
  [
    'credit',
    says(429, 'You exceeded your quota', { code: 'insufficient_quota' }),
  ],
  ['credit', says(402, 'Insufficient Balance')],
  ['credit', says(400, 'Your credit balance is too low to access the API.')],
  ['credit', gemini(429, 'Your prepayment credits are depleted.')],
  ['quota', says(429, 'You have reached your API usage limits.')],
  ['quota', says(400, 'You have reached your specified API usage limits.')],
  ['quota', says(429, 'Rate limit exceeded: free-models-per-day')],
  ['quota', geminiQuota('GenerateRequestsPerDayPerProjectPerModel-FreeTier')],
  ['rate-limit', geminiQuota('GenerateRequestsPerMinutePerProjectPerModel')],
  ['key', faults.wrongKey],
  ['key', gemini(400, 'API key not valid. Please pass a valid API key.')],
  ['model', faults.unknownModel],
  ['model', says(400, 'x/y is not a valid model ID')],
  ['rate-limit', gemini(429, 'You exceeded your current quota.')],
  [
    'slip',
    says(400, 'tool call validation failed', { code: 'tool_use_failed' }),
  ],
  ['format', says(400, 'This response_format type is unavailable now')],
  ['server', says(529, 'Overloaded')],
  ['server', { status: 502, body: '<html>Bad gateway</html>' }],
  ['server', { drop: true }],
  ['request', { status: 400, body: 'null' }],
])('a %s fault is known for one (%#)', async (kind, step) => {
  expect((await failWith(step)).kind).toBe(kind);
});

test('the words of an error inside a list are shown', async () => {
  const error = await failWith(gemini(400, 'Unknown name "x".'));

  expect(error.message).toMatch(/refused the request: 400 Unknown name "x"/);
});

test.each([
  'No endpoints found that support tool use.',
  'No endpoints available matching your guardrail restrictions and data policy.',
  'Your organization must be verified to use the model `m`.',
  'Project `p` does not have access to model `m`',
])('a model that exists is not called unknown: %s', async (words) => {
  const error = await failWith(says(404, words, { code: 'model_not_found' }));

  expect(error.message).toContain(words);
});

test('what the provider behind OpenRouter said is shown', async () => {
  const metadata = { raw: 'Images are not supported' };
  const error = await failWith(
    says(400, 'Provider returned error', { metadata }),
  );

  expect(error.message).toContain(metadata.raw);
});

test('a key with no workspace is told which setting it needs', async () => {
  const error = await failWith(says(400, 'anthropic-workspace-id is required'));

  expect(error.message).toContain('ANTHROPIC_WORKSPACE_ID');
});

test("OpenRouter's wait is read from the time in its body", async () => {
  const headers = { 'X-RateLimit-Reset': String(Date.now() + 3_600_000) };
  const error = await failWith(says(429, 'Slow', { metadata: { headers } }));

  expect(Math.ceil(error.retryAfterMs / 600_000)).toBe(6);
});

test('a key that the server quotes is not shown', async () => {
  const error = await failWith(says(403, 'KEY-of-groq may not do that'));

  expect(error.message).toMatch(/\[secret\] may not/);
});

test('a server that is not running is unreachable', async () => {
  const stopped = await startPracticeServer();
  await stopped.close();
  vi.stubEnv('GROQ_BASE_URL', stopped.baseURL);

  expect((await failWith('unused')).kind).toBe('unreachable');
});

test("Ollama's errors come with Ollama's cures", async () => {
  const missing = await failWith(faults.unknownModel, 'ollama/qwen3');
  const full = await failWith(faults.contextTooLong, 'ollama/qwen3');

  expect(missing.message).toContain('ollama pull qwen3');
  expect(full.message).toContain('OLLAMA_CONTEXT_LENGTH');
});

test.each([
  [{ 'retry-after': '7' }, '', 7000],
  [{ 'retry-after': '7', 'retry-after-ms': '250' }, '', 250],
  [{ 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, '', 0],
  [{ 'retry-after': 'soon' }, '', undefined],
  [{}, 'Please retry in 37.5s.', 37_500],
  [{}, '', undefined],
])('the wait is read from %j %j', async (headers, words, ms) => {
  const error = await failWith({ ...says(429, words), headers });

  expect(error.retryAfterMs).toBe(ms);
});
