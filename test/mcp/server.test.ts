import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  Client,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { fakeTool } from '../../course/check/props.ts';
import { runAgent } from '../../src/agent.ts';
import { mcpCommand } from '../../src/apps/mcp/command.ts';
import { assistantTool, offerWorkflow } from '../../src/apps/mcp/tools.ts';
import { runLLM } from '../../src/llm.ts';
import { serveHttp } from '../../src/mcp/http.ts';
import { askAgent } from '../../src/mcp/offer.ts';
import { openMemory } from '../../src/memory.ts';
import { resumeRun, unfinishedRun } from '../../src/workflow/runs.ts';
import { workflows } from '../../src/workflow/shipped.ts';
import { clock, serve } from '../providers/serve.ts';
import { agentlings, bin } from '../support/cli.ts';
import { read, tempFolder } from '../support/files.ts';

const model = await serve();
const patiently = { timeout: 60_000, interval: 10 };

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const risky = fakeTool('risky', () => 'Did it.', { needsApproval: true });
const says = fakeTool('says', ({ city }) => city);
const waiting = {};
const waits = fakeTool(
  'waits',
  ({ city }, { signal }) =>
    new Promise((finish) => (waiting[city] = { signal, finish })),
);
const app = {
  respond: (turn) => runAgent({ ...turn, tools: [clock, risky] }),
};

const http = await serveHttp(
  [
    assistantTool(app),
    ...workflows.map((flow) => offerWorkflow(flow, () => runLLM)),
    says,
    waits,
    risky,
  ],
  0,
);
afterAll(http.close);

async function connect(
  mode = 'auto',
  transport = new StreamableHTTPClientTransport(new URL(http.url)),
) {
  const client = new Client(
    { name: 'editor', version: '1' },
    { versionNegotiation: { mode } },
  );
  await client.connect(transport);
  onTestFinished(() => client.close());

  async function call(name, args, options) {
    const result = await client.callTool({ name, arguments: args }, options);

    return { text: result.content[0].text, isError: result.isError ?? false };
  }
  const ask = (args, options) => call('ask_assistant', args, options);

  return { client, call, ask };
}

test.each([
  ['auto', 'modern'],
  ['legacy', 'legacy'],
])(
  'a client in %s mode lists tools, asks, and hears of progress',
  async (mode, era) => {
    const { client, ask } = await connect(mode);
    const { tools } = await client.listTools();

    expect(client.getProtocolEra()).toBe(era);
    expect(tools.map(({ name }) => name)).toEqual([
      'ask_assistant',
      ...workflows.map(({ name }) => name),
      'says',
      'waits',
    ]);

    model.play({ calls: [{ name: 'clock' }] }, 'It is noon.');
    const steps = [];
    const onprogress = ({ message }) => steps.push(message);

    expect((await ask({ message: 'Time?' }, { onprogress })).text).toBe(
      'It is noon.',
    );
    expect(steps).toEqual(['Running clock']);
  },
);

test('nothing that a client says approves a call, but the person can', async () => {
  const { call, ask } = await connect();
  const conversation = 'work';
  model.play({ calls: [{ name: 'risky' }] }, 'All done.');

  await expect(call('risky', {})).rejects.toThrow('no tool called risky');
  expect((await ask({ message: 'Do it', conversation })).text).toContain(
    'npm start -- --thread mcp-work',
  );

  const memory = openMemory({ user: 'me', name: 'mcp-work' });
  const [{ id }] = (await app.respond({ memory })).pending;
  const decisions = { [id]: true };

  expect((await ask({ conversation, decisions })).isError).toBe(true);
  expect((await ask({ conversation })).text).toContain('Not done yet');
  expect(risky.runs).toEqual([]);

  await app.respond({ memory, decisions });
  expect((await ask({ conversation })).text).toBe('All done.');
  expect(risky.runs).toHaveLength(1);
});

test('a workflow gives its output, or waits in a run that the person can resume', async () => {
  vi.stubEnv('AGENT_WEATHER_URL', model.url);
  const { call } = await connect();

  const steps = [];
  const onprogress = ({ message }) => steps.push(message);

  const plan = await call('activities', { city: 'Bergen' }, { onprogress });
  expect(steps).toContain('Running fetch_forecast');
  expect(plan).toEqual({
    text: expect.stringContaining('Bergen'),
    isError: false,
  });

  const { text } = await call('holiday', { wish: 'somewhere warm' });
  const runId = /npm run workflow -- resume (\w+)/.exec(text)[1];
  const [{ id }] = (await unfinishedRun('me', runId)).state.pending;

  const holiday = workflows.find(({ name }) => name === 'holiday');
  const decisions = { [id]: { answer: { choice: 1 } } };
  const result = await resumeRun(holiday, runId, { decisions });
  expect(result.status).toBe('done');
});

test('only a failure is marked as one, and no key gets out', async () => {
  vi.stubEnv('MY_API_KEY', 'hush-12345');
  const { call, ask } = await connect();
  model.play({ status: 401, body: {} });

  expect(await call('says', { city: 'Error: hush-12345' })).toEqual({
    text: 'Error: [secret]',
    isError: false,
  });
  expect((await call('says', { city: 7 })).isError).toBe(true);
  expect((await ask({ message: ' ' })).isError).toBe(true);
  expect(await ask({ message: 'Hi' })).toEqual({
    text: expect.stringContaining('refused the key'),
    isError: true,
  });
});

test('a long result is never cut in the middle of a key', async () => {
  vi.stubEnv('MY_API_KEY', 'hush-0123456789');
  const { call } = await connect();

  const city = `${'.'.repeat(19_990)}hush-0123456789`;
  expect((await call('says', { city })).text).not.toContain('hush');
});

test.each([
  ['auto', 'cancels'],
  ['auto', 'leaves'],
  ['legacy', 'cancels'],
  ['legacy', 'leaves'],
])('a client in %s mode that %s stops the model call', async (mode, how) => {
  const { client, ask } = await connect(mode);
  const controller = new AbortController();
  model.play({ hang: true });

  const asking = ask({ message: 'Hi' }, { signal: controller.signal });
  await vi.waitUntil(() => model.requests[0], patiently);

  // A request's own signal goes deaf once the request has been collected.
  collectGarbage();
  if (how === 'cancels') controller.abort();
  else void client.close();

  await expect(asking).rejects.toThrow();

  // After 15 seconds, a keep-alive would find that the client had gone.
  await vi.waitUntil(() => model.requests[0].aborted, { timeout: 10_000 });
});

test("a 2025 client's cancel spares another's call of the same number", async () => {
  const [first, second] = [await connect('legacy'), await connect('legacy')];
  const controller = new AbortController();
  const { signal } = controller;

  const cancelled = first.call('waits', { city: 'A' }, { signal });
  await vi.waitUntil(() => waiting.A, patiently);
  const spared = second.call('waits', { city: 'B' });
  await vi.waitUntil(() => waiting.B, patiently);

  controller.abort();
  await expect(cancelled).rejects.toThrow();
  await vi.waitUntil(() => waiting.A.signal.aborted, patiently);

  waiting.B.finish('Here.');
  expect((await spared).text).toBe('Here.');
  expect((await first.call('says', { city: 'Hi' })).text).toBe('Hi');
});

test.each(['auto', 'legacy'])(
  'in %s mode, an unknown tool is an error of the protocol',
  async (mode) => {
    const { call } = await connect(mode);

    await expect(call('nothing', {})).rejects.toMatchObject({ code: -32602 });
  },
);

test.each([
  [{}, 200],
  [{ host: 'other.example' }, 403],
  [{ origin: 'https://other.example' }, 403],
  [{ origin: 'null' }, 403],
])('on loopback, a request with %j gets a %i', async (extra, status) => {
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    ...extra,
  };
  const sending = request(http.url, { method: 'POST', headers });
  sending.end('{"jsonrpc":"2.0","id":1,"method":"tools/list"}');
  const [reply] = await once(sending, 'response');

  expect(http.url).toContain('//127.0.0.1:');
  expect(reply.resume().statusCode).toBe(status);
});

test('a port that is wrong or taken is explained', async () => {
  const { port } = new URL(http.url);

  await expect(mcpCommand(['--port', 'x'], [])).rejects.toThrow('0 to 65535');
  await expect(mcpCommand(['--port', port], [])).rejects.toThrow('--port');
});

test('over stdio, a note waits until the person approves it in a terminal', async () => {
  const home = tempFolder();
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [bin, 'mcp'],
    cwd: home,
    stderr: 'ignore',
  });
  const { call, ask } = await connect('legacy', transport);

  const message = 'Save a note called trip saying pack boots';
  expect((await ask({ message })).text).toContain('write_note needs approval');
  expect(existsSync(join(home, 'notes'))).toBe(false);

  await agentlings(['chat', '--thread', 'mcp', '--approve'], { home });
  expect(read(home, 'notes/trip.md')).toBe('pack boots');
  expect((await ask({})).text).toContain('Saved notes/trip.md');
  expect((await call('read_note', { name: 'trip' })).text).toBe('pack boots');
});

test('over stdio it prints nothing of its own, and ends with its input', async () => {
  expect(await agentlings(['mcp'], { home: tempFolder() })).toMatchObject({
    stdout: '',
    status: 0,
  });
});

test('a client is told why it waits, if another run has the thread', async () => {
  const thread = { user: 'me', name: 'mcp-busy' };
  const notices = [];
  const onEvent = ({ type, text }) => type === 'notice' && notices.push(text);
  model.play('Hi.');

  let answer: Promise<string> | undefined;
  await openMemory(thread).takeTurn(async () => {
    answer = askAgent(app, { message: 'Hello', thread }, { onEvent });
    await vi.waitUntil(() => notices.length, patiently);
  });

  expect(notices).toEqual([expect.stringContaining('Another run is using')]);
  expect(await answer).toBe('Hi.');
});
