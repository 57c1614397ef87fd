import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { root } from '../../bin/bundle.js';
import { runAgent } from '../../src/agent.ts';
import { withImages } from '../../src/images.ts';
import { runLLM } from '../../src/llm.ts';
import { allowedMcpTools, withMcpTools } from '../../src/mcp/setup.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { clock, serve } from '../providers/serve.ts';
import { read, tempFolder, write } from '../support/files.ts';
import { homeWith, odd, official, open } from './scene.ts';

const model = await serve();
const patiently = { timeout: 60_000, interval: 50 };

const run = (tools, options = {}) =>
  runAgent({ userMessage: 'Go', tools, memory: tempMemory(), ...options });
const listing = (...names) =>
  names.map((name) => ({ name, inputSchema: { type: 'object' } }));

async function listen(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  return `http://127.0.0.1:${server.address().port}/mcp`;
}

test("every kind of server-everything's results reaches the model", async () => {
  const calls = Object.entries({
    'get-sum': { a: 2, b: 3 },
    echo: {},
    'get-structured-content': { location: 'Chicago' },
    'get-tiny-image': {},
    'get-resource-links': { count: 1 },
    'get-resource-reference': { resourceType: 'Text' },
  });
  const allow = calls.map(([name]) => name);
  const { tools, notices } = open({
    all: { ...official('everything'), allow },
  });

  model.play(
    { calls: calls.map(([name, args]) => ({ name: `all__${name}`, args })) },
    'Done.',
  );
  await run(await tools(), { llm: withImages(runLLM) });

  const [sum, failure, structured, image, link, file, picture] =
    model.requests[1].body.messages.slice(3).map(({ content }) => content);

  expect(sum).toContain('is 5');
  expect(failure).toMatch(/^Error: .*message/s);
  expect(JSON.parse(structured)).toHaveProperty('humidity');
  expect(image).toMatch(/^\[Image \w+\]\n.{1,200}$/s);
  expect(link).toMatch(/\[Link to .* at demo:/);
  expect(file).toContain('plaintext resource');
  expect(picture[1].image_url.url).toMatch(/^data:image\/png;base64,iVBOR/);
  expect(notices).toEqual([]);
});

test('server-filesystem needs a yes for all but what the user allows', async () => {
  const folder = tempFolder();
  const path = join(folder, 'a.md');
  const allow = ['read_text_file', 'read_media_file'];
  const files = open({ files: { ...official('filesystem', folder), allow } });

  const tools = await files.tools();
  const free = tools.filter((tool) => !tool.needsApproval);
  expect(free.map(({ name }) => name)).toEqual(allow.map((n) => `files__${n}`));

  const args = { path, content: 'Milk' };
  model.play({ calls: [{ name: 'files__write_file', args }] }, 'Done.');
  const memory = tempMemory();
  const { pending } = await run(tools, { memory });
  expect(existsSync(path)).toBe(false);

  await runAgent({ tools, memory, decisions: { [pending[0].id]: true } });
  expect(await files.call('files__read_text_file', { path })).toBe('Milk');

  write(folder, 'a.png', 'not much of a picture');
  expect(
    await files.call('files__read_media_file', { path: join(folder, 'a.png') }),
  ).toMatch(/^\[Image \w+\]$/);
});

test('paged tools with awkward names are offered, and called by their own', async () => {
  const long = 'x'.repeat(127);
  const names = ['notes.search', 'notes_search', `${long}a`, `${long}b`];
  const broken = {
    name: 'broken',
    inputSchema: { type: 'object', properties: { a: { type: 'text' } } },
  };
  const pages = [...names.map((name) => listing(name)), [broken]];
  const { tools, call, notices } = open({
    'my notes': odd({ pages, noisy: true }),
  });

  model.play('Taken.');
  await run(await tools());

  const results = [];
  for (const { name } of await tools()) results.push(await call(name));

  expect(results.map((text) => JSON.parse(text).name)).toEqual(names);
  expect(notices).toEqual([expect.stringContaining('cannot offer broken')]);
});

test('tools past the 128th are left out, and "only" chooses among them', async () => {
  const pages = [listing(...Array.from({ length: 200 }, (_, n) => `t${n}`))];
  const { tools, notices } = open({
    few: odd({ pages }, { only: ['t7', 'typo'] }),
    many: odd({ pages }),
  });

  const names = (await tools([clock])).map(({ name }) => name);
  expect(names).toHaveLength(128);
  expect(names.slice(0, 3)).toEqual(['clock', 'few__t7', 'many__t0']);
  expect(notices).toEqual([
    'MCP server few has no tool called typo.',
    expect.stringContaining('many has tools left out'),
  ]);
});

test('servers start together: each of these waits for the other', async () => {
  const waitFor = ['a', 'b'].map((name) => join(tempFolder(), name));
  const [a, b] = waitFor.map((pids) => odd({ pids, waitFor }));

  expect(await open({ a, b }).names()).toHaveLength(8);
});

test('servers that fail are each reported once, and the rest go on', async () => {
  const { names, notices } = open({
    missing: { command: 'no-such-program' },
    lost: odd({}, { cwd: 'nowhere' }),
    crashing: odd({ crash: 'Bad token' }, { env: { MY_TOKEN: 'hush-12345' } }),
    silent: odd({ waitFor: ['never'] }, { timeoutSeconds: 0.2 }),
    locked: { url: await listen((_, reply) => reply.writeHead(401).end()) },
    cut: { url: await listen((request) => request.destroy()) },
    good: odd(),
  });

  await names();
  expect(await names()).toContain('good__echo');
  expect(notices.sort()).toEqual(
    [
      /crashing did not start: .*Error: Bad token \[secret\]$/,
      /cut did not start: cannot reach 127.0.0.1/,
      /locked did not start: it refused the token/,
      /lost did not start: there is no folder/,
      /missing did not start: there is no program "no-such-program"/,
      /silent did not start: it gave no answer in 0.2 seconds/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('a slow server is not waited for, and joins in when it is ready', async () => {
  const folder = tempFolder();
  const slow = odd({ waitFor: [join(folder, 'go')] });
  const { names, notices } = open({ slow }, 10);

  expect(await names()).toEqual([]);
  expect(notices).toEqual([expect.stringContaining('slow to start')]);

  write(folder, 'go', '');
  await expect.poll(names, patiently).toContain('slow__echo');
});

test('a server that dies in a call is reported, and started again', async () => {
  const folder = tempFolder();
  const { call, notices } = open({ odd: odd({ pids: join(folder, 'pids') }) });

  expect(await call('odd__die')).toMatch(/^Error: .*may or may not/);
  expect(await call('odd__echo', { a: 1 })).toContain('"args":{"a":1}');
  expect(read(folder, 'pids').trim().split('\n')).toHaveLength(2);
  expect(notices).toEqual([expect.stringContaining('odd stopped')]);
});

test('a call that hangs can be stopped, and the server is still there', async () => {
  const { tools, call, notices } = open({ odd: odd() });
  const hang = (await tools()).find(({ name }) => name === 'odd__hang');

  await expect(
    hang.run({}, { signal: AbortSignal.timeout(20) }),
  ).rejects.toThrow();
  expect(await call('odd__echo')).toContain('echo');
  expect(await call('odd__echo', '[1]')).toContain('must be a JSON object');
  expect(notices).toEqual([]);
});

test('a server gets only its own keys, and cannot show them to the model', async () => {
  vi.stubEnv('OPENAI_API_KEY', 'sk-not-for-servers');
  vi.stubEnv('MAIL_PASSWORD', 'hush-12345');
  const env = { LOGIN: `me:\${MAIL_PASSWORD}` };

  const seen = JSON.parse(
    await open({ odd: odd({}, { env }) }).call('odd__env'),
  );

  expect(seen.LOGIN).toBe('me:[secret]');
  expect(seen).not.toHaveProperty('OPENAI_API_KEY');
});

function greeter() {
  const server = new McpServer({ name: 'greeter', version: '1' });
  server.registerTool('hi', {}, () => ({
    content: [],
    structuredContent: { greeting: 'Hi' },
  }));
  return server;
}

test('over HTTP it sends its headers, in the current protocol or the old', async () => {
  const handle = toNodeHandler(createMcpHandler(greeter));
  const seen = [];
  let isOld = false;

  const url = await listen((request, reply) => {
    const { authorization, 'mcp-protocol-version': version } = request.headers;
    if (isOld && version > '2026') return reply.writeHead(400).end();

    seen.push(`${authorization} ${version}`);
    return handle(request, reply);
  });
  const { call } = open({
    web: { url, headers: { Authorization: 'Bearer t' } },
  });

  expect(await call('web__hi')).toBe('{"greeting":"Hi"}');
  expect(seen.at(-1)).toMatch(/^Bearer t 2026-/);

  // As if another server had taken its place.
  isOld = true;
  expect(await call('web__hi')).toContain('web failed');
  expect(await call('web__hi')).toBe('{"greeting":"Hi"}');
  expect(seen.at(-1)).toMatch(/^Bearer t 2025-/);
});

test('a program that speaks only the current protocol works', async () => {
  const code = `
    import { McpServer } from '@modelcontextprotocol/server';
    import { serveStdio } from '@modelcontextprotocol/server/stdio';
    const greeter = ${String(greeter).replace(/new .*McpServer/, 'new McpServer')};
    serveStdio(greeter, { legacy: 'reject' });`;
  const args = ['--input-type=module', '-e', code];
  const { call } = open({
    new: { command: process.execPath, args, cwd: root },
  });

  expect(await call('new__hi')).toBe('{"greeting":"Hi"}');
});

test('unattended work gets the allowed tools of one server, or none', async () => {
  expect(await withMcpTools([clock])).toEqual([clock]);
  expect(await allowedMcpTools(/github/i)).toEqual([]);

  const server = odd({}, { allow: ['echo'] });
  vi.stubEnv('AGENT_HOME', homeWith({ GitHub: server, mail: server }));

  const tools = await allowedMcpTools(/github/i);
  expect(tools.map(({ name }) => name)).toEqual(['GitHub__echo']);
});

test.skipIf(process.platform === 'win32')(
  'a server gets a moment to save its work once its input has closed',
  async () => {
    const saves = join(tempFolder(), 'work');
    const { tools, close } = open({ odd: odd({ saves }) });
    await tools();

    close();
    await expect.poll(() => existsSync(saves), { timeout: 10_000 }).toBe(true);
  },
);

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, there may be nobody to clear away a dead process.
    return !existsSync('/proc') || !/\) Z /.test(read('/proc', `${pid}/stat`));
  } catch {
    return false;
  }
}

test.skipIf(process.platform === 'win32').each(['exit', 'SIGKILL'])(
  'servers outlive a Ctrl-C, but after %s not even a stubborn grandchild is left',
  async (ending) => {
    const folder = tempFolder();
    const pids = () => read(folder, 'pids').trim().split('\n').map(Number);
    const how = { pids: join(folder, 'pids'), stubborn: 'with a child' };

    const code = `
      import { withMcpTools } from './src/mcp/setup.ts';
      process.on('SIGINT', () => console.log('interrupted'));
      process.stdin.on('data', () => process.exit(130));
      await withMcpTools([]);`;
    const agent = spawn(
      process.execPath,
      ['--import', 'tsx', '--input-type=module', '-e', code],
      {
        cwd: root,
        env: { ...process.env, AGENT_HOME: homeWith({ odd: odd(how) }) },
        detached: true,
      },
    );
    onTestFinished(() => void agent.kill('SIGKILL'));
    await expect.poll(pids, patiently).toHaveLength(2);

    // A terminal sends Ctrl-C to the whole group.
    process.kill(-agent.pid, 'SIGINT');
    await once(agent.stdout, 'data');
    expect(pids().filter(isRunning)).toHaveLength(2);

    if (ending === 'exit') agent.stdin.write('\n');
    else agent.kill(ending);

    await expect.poll(() => pids().filter(isRunning), patiently).toEqual([]);
  },
);
