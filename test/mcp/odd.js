// A 2025 MCP server written by hand, so that it can misbehave. Its one
// argument is JSON that says how.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const { pages, pids, stubborn, waitFor, crash, noisy, delayMs, saves } =
  JSON.parse(process.argv[2] ?? '{}');

if (pids) appendFileSync(pids, `${process.pid}\n`);
if (crash) throw new Error(`${crash} ${process.env.MY_TOKEN}`);
if (noisy) console.log('Starting up\n{"level":"info"}');

if (stubborn) {
  process.on('SIGTERM', () => undefined);
  setTimeout(() => undefined, 120_000);

  if (stubborn === 'with a child') {
    const how = JSON.stringify({ pids, stubborn: true });
    spawn(process.execPath, [process.argv[1], how]);
  }
}
if (delayMs) await sleep(delayMs);
while (waitFor && !waitFor.every((file) => existsSync(file))) await sleep(20);

const usual = ['echo', 'die', 'hang', 'env'].map((name) => ({
  name,
  inputSchema: { type: 'object' },
  annotations: { readOnlyHint: true },
}));

const methods = {
  initialize: () => ({
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'odd', version: '1' },
  }),

  // The first cursor is the empty string, which is a valid one.
  'tools/list': ({ cursor } = {}) => {
    const page = cursor === undefined ? 0 : cursor.length + 1;
    const nextCursor = pages?.[page + 1] && 'x'.repeat(page);

    return { tools: pages?.[page] ?? usual, nextCursor };
  },

  'tools/call': ({ name, arguments: args }) => {
    if (name === 'die') process.exit(1);
    if (name === 'hang') return undefined;

    const said = name === 'env' ? process.env : { name, args };
    return { content: [{ type: 'text', text: JSON.stringify(said) }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;

  // As some real ones do, it exits at a method that it does not know.
  const result = methods[method](params);
  if (result) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
}

if (saves) await sleep(50).then(() => appendFileSync(saves, 'saved'));
