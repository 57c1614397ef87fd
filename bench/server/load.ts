// The clients. A server has a process of its own, and only its memory counts.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import type { Sample, Setting } from '../harness/scenario.ts';
import { answerWords, messageFor } from '../mock/plan.ts';
import type { Report } from './child.ts';

const plan = { steps: 2, words: 20 };
const message = messageFor(plan);
const answer = answerWords(plan.words).join('');

const clients = 20;
const turnsInThread = 10;
const untimed = 40;

/** A GET, or with a body, a POST. Resolves as soon as the headers are in. */
type Call = (path: string, body?: object) => Promise<IncomingMessage>;

/** Makes one run on a thread, and gives the text that was streamed. */
type Ask = (call: Call, thread: string) => Promise<string>;

export const askAgentlings: Ask = async (call, thread) => {
  const id = await startRun(call, { message, thread });

  return textOf(await text(await call(`/api/runs/${id}/events`)));
};

export const askMastra: Ask = async (call, thread) => {
  const memory = { thread, resource: 'me' };
  const body = { messages: message, memory };

  return textOf(await text(await call('/api/agents/bench/stream', body)));
};

/** Milliseconds per run, with several clients asking at once. */
export function timeRuns(
  file: string,
  ask: Ask,
  setting: Setting,
): Promise<Sample> {
  const { size } = setting;

  return withServer(file, setting, size + untimed, async (call) => {
    const runs = (count: number, name: string): Promise<void> =>
      shareOut(count, async (client, turn) => {
        const thread = [name, client, Math.floor(turn / turnsInThread)];
        checkAnswer(await ask(call, thread.join('-')));
      });

    await runs(untimed, 'warm');

    const started = performance.now();
    await runs(size, 'timed');
    return (performance.now() - started) / size;
  });
}

/** Holds a stream open on each of many paused runs, then approves them all. */
export function timeStreams(setting: Setting): Promise<Sample> {
  const { size } = setting;

  return withServer('agentlings', setting, size, async (call) => {
    const open: { id: string; ticket: string; all: Promise<string> }[] = [];

    await shareOut(size, async (client, turn) => {
      const thread = `${client}-${turn}`;
      const id = await startRun(call, {
        message,
        thread,
        context: { ask: true },
      });
      const stream = (await call(`/api/runs/${id}/events`)).setEncoding('utf8');

      let seen = '';
      stream.on('data', (chunk) => {
        seen += chunk;
      });
      const all = once(stream, 'end').then(() => seen);

      const ticketIn = () => /"pending":\[\{"id":"(.+?)"/.exec(seen)?.[1];
      while (!ticketIn()) {
        if (stream.readableEnded) throw new Error(`It never paused:\n${seen}`);
        await Promise.race([once(stream, 'data'), all]);
      }
      open.push({ id, ticket: ticketIn() ?? '', all });
    });

    const started = performance.now();
    await shareOut(size, async () => {
      const { id, ticket, all } = open.pop() as (typeof open)[number];

      await text(await call(`/api/runs/${id}/approve`, { id: ticket }));
      checkAnswer(textOf(await all));
    });
    return (performance.now() - started) / size;
  });
}

async function withServer(
  file: string,
  { env }: Setting,
  toolRuns: number,
  work: (call: Call) => Promise<number>,
): Promise<Sample> {
  const child = fork(join(import.meta.dirname, `${file}.ts`), { env });
  const exited = once(child, 'exit');
  const agent = new Agent({ keepAlive: true, timeout: 2000 });

  async function hear<T>(): Promise<T> {
    const [heard] = await Promise.race([once(child, 'message'), exited]);
    if (!child.connected) throw new Error('The server has exited.');

    return heard;
  }

  try {
    const url = await hear<string>();

    const time = await work(async (path, body) => {
      const method = body ? 'POST' : 'GET';
      const headers = body && { 'content-type': 'application/json' };
      const sending = request(url + path, { method, headers, agent });

      return (await once(sending.end(JSON.stringify(body)), 'response'))[0];
    });

    child.send('report');
    const report = await hear<Report>();
    if (report.toolRuns !== toolRuns) throw new Error('A tool run is amiss.');

    return { time, megabytes: report.megabytes };
  } finally {
    agent.destroy();
    child.kill();
    await exited;
  }
}

async function shareOut(
  count: number,
  work: (client: number, turn: number) => Promise<void>,
): Promise<void> {
  await Promise.all(
    Array.from({ length: clients }, async (_, client) => {
      for (let turn = 0; turn * clients + client < count; turn++) {
        await work(client, turn);
      }
    }),
  );
}

async function startRun(call: Call, body: object): Promise<string> {
  return ((await json(await call('/api/runs', body))) as { id: string }).id;
}

function textOf(stream: string): string {
  return [...stream.matchAll(/^data: (\{.*)$/gm)]
    .map(([, data = '']) => JSON.parse(data))
    .filter(({ type }) => type === 'text' || type === 'text-delta')
    .map((event) => event.text ?? event.payload.text)
    .join('');
}

function checkAnswer(streamed: string): void {
  if (streamed !== answer) throw new Error(`The answer was "${streamed}".`);
}
