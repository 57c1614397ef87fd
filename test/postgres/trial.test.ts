// Runs over many threads, on three workers that are killed at random, with one
// crash of the database. TRIAL_RUNS=1000 gives the full size.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openCalls } from '../../src/approval.ts';
import { startServer } from '../../src/apps/server/server.ts';
import { validHistory } from '../../src/history.ts';
import { bullQueue } from '../../src/runs/bullQueue.ts';
import { openStore } from '../../src/store/store.ts';
import { read } from '../support/files.ts';
import { setUp } from '../support/server.ts';
import { admin, restartPostgres } from './database.ts';

const runs = Number(process.env.TRIAL_RUNS ?? 60);
const threads = runs / (runs < 1000 ? 5 : 10);
const kills = Math.max(3, runs / 40);

const numbers = (count) => Array.from({ length: count }, (_, n) => n);

// The last run of each thread pays. So does every run of the odd threads, whose
// clients wait for each answer. The even ones send all their messages at once.
const pays = (thread, turn) => thread % 2 === 1 || turn === runs / threads - 1;
const orderOf = (thread, turn) =>
  `${pays(thread, turn) ? 'pay' : 'look'} ${thread}.${turn}`;

/** Looks the order up, pays if asked, then answers. Each reply is numbered. */
function playModel(server) {
  const asked = [];

  server.always(async ({ messages }) => {
    const start = messages.findLastIndex(({ role }) => role === 'user');
    const order = messages[start].content;
    const step = (messages.length - start - 1) / 2;

    const text = `reply ${asked.push(`${order} ${step}`) - 1}`;
    const name = ['look_up', order.startsWith('pay') && 'pay'][step];
    await sleep(50);

    return name ? { text, calls: [{ name, args: { order } }] } : { text };
  });
  return asked;
}

async function startWorkers() {
  const script = join(
    import.meta.dirname,
    `../../node_modules/.cache/worker-${process.pid}.mjs`,
  );
  await build({
    entryPoints: [join(import.meta.dirname, 'trialWorker.ts')],
    outfile: script,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });

  const printed = [];
  const children = [];

  async function start(place) {
    const child = spawn(process.execPath, [script]);
    children[place] = child;

    child.stderr.on('data', (text) => printed.push(`${text}`));
    await once(child.stderr, 'data');
  }

  async function kill(place) {
    const child = children[place];
    expect(child.exitCode, `A worker died: ${printed.join('')}`).toBeNull();

    child.kill('SIGKILL');
    await once(child, 'close');
  }

  onTestFinished(() => {
    for (const child of children) child.kill('SIGKILL');
    rmSync(script);
  });
  await Promise.all(numbers(3).map(start));

  return { start, kill, printed };
}

/** Clients of a server that carries out no run itself. */
async function startClients() {
  const { url, close } = await startServer(
    { respond: () => expect.unreachable() },
    { queue: () => bullQueue(process.env.TEST_DB, () => undefined) },
  );
  onTestFinished(close);

  const accepted = new Map();
  const ended = [];

  async function post(path, body) {
    const reply = await fetch(`${url}/api/runs${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    return reply.json();
  }

  async function settle(id) {
    for (;;) {
      const run = await (await fetch(`${url}/api/runs/${id}`)).json();

      if (run.status === 'paused') {
        await post(`/${id}/approve`, { id: run.pending[0].id });
      } else if (run.status && !/queued|running/.test(run.status)) {
        return ended.push(run.reason ?? run.status);
      }
      await sleep(threads * 10);
    }
  }

  async function client(thread) {
    const ids = [];

    for (const turn of numbers(runs / threads)) {
      const message = orderOf(thread, turn);

      // A request that the crash cuts off is not accepted, and not sent again.
      const { id } = await post('', { thread: `${thread}`, message });
      if (!id) continue;

      accepted.set(message, `${thread}`);
      if (thread % 2 === 1) await settle(id);
      else ids.push(id);
    }
    for (const id of ids) await settle(id);
  }

  return { accepted, ended, done: Promise.all(numbers(threads).map(client)) };
}

test('every run finishes once, through kill -9 and a restart', {
  timeout: 240_000 + runs * 1000,
}, async () => {
  const { server, home } = await setUp();
  const asked = playModel(server);

  writeFileSync(join(home, 'payments'), '');
  vi.stubEnv('TEST_PAYMENTS', join(home, 'payments'));
  vi.stubEnv('AGENT_DB', process.env.TEST_DB);

  const workers = await startWorkers();
  const { accepted, ended, done } = await startClients();

  // Paced by the work done, so that a slow machine sees as many faults.
  for (const n of numbers(kills)) {
    const mark = ((n + Math.random()) / kills) * runs * 2;
    await vi.waitUntil(() => asked.length >= mark, { timeout: 200_000 });

    const place = Math.floor(Math.random() * 3);
    await workers.kill(place);
    await workers.start(place);

    if (n === Math.floor(kills / 2)) await restartPostgres();
  }
  await done;

  expect(accepted.size).toBeGreaterThan(runs * 0.8);
  expect(ended).toEqual([...accepted].map(() => 'done'));
  expect(server.requests.flatMap(({ refusal }) => refusal ?? [])).toEqual([]);

  const store = await openStore();
  const payments = read(home, 'payments').split('\n').filter(Boolean);
  const count = { replies: 0, paid: 0, unknown: 0 };

  for (const name of numbers(threads).map(String)) {
    const log = await store.readMessages({ user: 'me', name }, 0, Infinity);
    const history = validHistory(log);

    // Nothing was mended or dropped, but the notes that a payment has begun.
    const stands = (it, at) =>
      it.status !== 'started' || log[at + 1]?.role !== 'tool';
    expect(history.map(({ content }) => content)).toEqual(
      log.filter(stands).map(({ content }) => content),
    );
    expect(openCalls(log)).toEqual([]);

    const said = log.filter((it) => it.role === 'user').map((it) => it.content);
    expect(said.filter((order) => accepted.has(order))).toEqual(
      [...accepted.keys()].filter((order) => accepted.get(order) === name),
    );

    let order = '';
    for (const { role, content } of history) {
      if (role === 'user') order = content;

      // The reply that was saved is the last that was asked for at its step.
      if (role === 'assistant') {
        const number = Number(content.split(' ')[1]);
        expect(asked.lastIndexOf(asked[number]), asked[number]).toBe(number);
        count.replies++;
      }
      if (content === 'Paid.') {
        expect(payments).toContain(order);
        count.paid++;
      }
      if (content.startsWith('Outcome unknown')) count.unknown++;
    }
  }

  const [{ retaken }] = await admin(
    `SELECT count(*)::int AS retaken FROM agentlings.runs WHERE attempt >
       CASE WHEN body LIKE '%"message":"pay%' THEN 2 ELSE 1 END`,
    process.env.TEST_DB,
  );
  const printed = workers.printed.join('');
  console.log({ accepted: accepted.size, kills, retaken, ...count });
  console.log({ requests: asked.length, payments: payments.length });

  expect(payments).toEqual([...new Set(payments)]);
  expect(count.paid).toBeGreaterThan(0);
  expect(retaken).toBeGreaterThan(0);
  expect(printed).not.toContain(new URL(process.env.TEST_DB).password);
});
