import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { withInputProcessors } from '../../src/guardrails/input.ts';
import { masking } from '../../src/guardrails/mask.ts';
import { withOutputProcessors } from '../../src/guardrails/output.ts';
import { withTripwires } from '../../src/guardrails/tripwires.ts';
import { runLLM } from '../../src/llm.ts';
import { traceGuard } from '../../src/tracing/guards.ts';
import { traceLLM } from '../../src/tracing/wrappers.ts';
import { clock, hi, serve } from '../providers/serve.ts';
import { filesHolding } from '../store/home.ts';
import { askClock, lastTrace, outline, run, tracing } from './scene.ts';

const server = await serve();

describe('a trace holds nothing that', () => {
  test('an input processor removed, even after a judge read it', async () => {
    const { home } = await tracing();
    server.play('It says walrus.', 'Noted.');

    async function censor(content) {
      await traceLLM(runLLM)({ messages: [{ ...hi[0], content }] });
      return content.replace('walrus', '***');
    }
    const agent = withInputProcessors(runAgent, [traceGuard(censor, 'censor')]);
    await run({ agent, userMessage: 'A walrus ate it' });

    expect(outline(await lastTrace())).toEqual([
      'invoke_agent test',
      'invoke_agent test > guardrail censor',
      'guardrail censor > chat practice',
      'invoke_agent test > chat practice',
    ]);
    expect(filesHolding(home, 'A *** ate it')).not.toEqual([]);
    expect(filesHolding(home, 'walrus')).toEqual([]);
  });

  test('a tripwire blocked after the model had answered', async () => {
    const { home } = await tracing();
    server.play('The walrus is well.');

    let answered = () => {};
    const hasAnswered = new Promise((resolve) => {
      answered = resolve;
    });
    const wire = (text) => hasAnswered.then(() => ({ stop: `No: ${text}` }));

    const result = await run({
      agent: withTripwires(runAgent, [traceGuard(wire, 'topic')]),
      llm: (request) => traceLLM(runLLM)(request).finally(answered),
      userMessage: 'How is the walrus?',
    });

    expect(result.reason).toContain('walrus');
    expect(await lastTrace()).toMatchObject([
      { attributes: { 'agentlings.status': 'stopped' } },
      {
        name: 'guardrail topic',
        attributes: { 'agentlings.status': 'stopped' },
      },
      { name: 'chat practice' },
    ]);
    expect(filesHolding(home, 'walrus')).toEqual([]);
  });

  test('an output processor masked', async () => {
    const { home } = await tracing();
    server.play('The word is walrus-1234.');

    const processors = [masking(['walrus-1234'])];
    await run({ agent: withOutputProcessors(runAgent, processors) });

    expect(filesHolding(home, 'The word is')).not.toEqual([]);
    expect(filesHolding(home, 'walrus')).toEqual([]);
  });

  test("an error's message quotes", async () => {
    const { home } = await tracing();
    const parse = traceGuard((text) => JSON.parse(text), 'json');

    await run({
      agent: withInputProcessors(runAgent, [parse]),
      userMessage: 'walrus',
    });

    expect((await lastTrace())[1].attributes['error.type']).toBe('SyntaxError');
    expect(filesHolding(home, 'walrus')).toEqual([]);
  });

  test('is a key, however JSON spells it', async () => {
    const { home } = await tracing();
    const password = 'a"walrus\\1234';
    vi.stubEnv('SHOP_PASSWORD', password);
    server.play(askClock, 'Done.');

    await run({
      userMessage: `Use ${password}`,
      tools: [{ ...clock, run: () => ({ password }) }],
    });

    expect(filesHolding(home, 'Use [secret]')).not.toEqual([]);
    expect(filesHolding(home, 'walrus')).toEqual([]);
  });
});

describe('an OTLP collector', () => {
  async function collector(status = 200) {
    const received = [];
    const http = createServer(async (request, response) => {
      const { url, headers } = request;
      received.push({ url, headers, body: String(await buffer(request)) });
      response.writeHead(status).end();
    }).listen(0, '127.0.0.1');

    await once(http, 'listening');
    onTestFinished(() => void http.close());

    const url = `http://127.0.0.1:${http.address().port}`;
    vi.stubEnv('OTEL_EXPORTER_OTLP_ENDPOINT', url);
    vi.stubEnv('OTEL_EXPORTER_OTLP_TIMEOUT', '60000');
    return received;
  }

  test('has the spans when the run returns, but not the words', async () => {
    const received = await collector();
    vi.stubEnv('OTEL_EXPORTER_OTLP_HEADERS', 'x-team=blue');
    vi.stubEnv('OTEL_SERVICE_NAME', 'my-agent');
    const { home } = await tracing();

    await run({ userMessage: 'I keep ferrets' });

    expect(received[0]).toMatchObject({
      url: '/v1/traces',
      headers: { 'x-team': 'blue', 'content-type': 'application/x-protobuf' },
    });
    const sent = received.map(({ body }) => body).join();
    expect(sent).toContain('my-agent');
    expect(sent).toContain('invoke_agent test');
    expect(sent).toContain('gen_ai.usage.input_tokens');
    expect(sent).not.toContain('ferrets');
    expect(filesHolding(home, 'ferrets')).not.toEqual([]);
  });

  test('gets the words, less any key, by the standard opt-in', async () => {
    const received = await collector();
    vi.stubEnv('OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT', 'true');
    vi.stubEnv('SHOP_KEY', 'walrus-1234');
    await tracing();

    await run({ userMessage: 'I keep walrus-1234' });

    const sent = received.map(({ body }) => body).join();
    expect(sent).toContain('I keep [secret]');
    expect(sent).not.toContain('walrus');
  });

  test('that refuses costs one notice, and the trace is kept', async () => {
    await collector(401);
    const { notices } = await tracing();

    await run();
    await run();

    expect(notices).toEqual([expect.stringContaining('OTLP')]);
    expect(await lastTrace()).toHaveLength(3);
  });

  test('cannot be spoken to in gRPC, and the error says so', async () => {
    await collector();
    vi.stubEnv('OTEL_EXPORTER_OTLP_PROTOCOL', 'grpc');

    await expect(tracing()).rejects.toThrow('http/protobuf');
  });
});
