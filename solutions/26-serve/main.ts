// A server, and a client whose connection drops while a tool is running.

import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { runAgent } from '../../src/agent.ts';
import { runCommand } from '../../src/apps/command.ts';
import { startServer } from '../../src/apps/server/server.ts';
import { runLLM } from '../../src/llm.ts';
import type { Engine } from '../../src/runs/carryOut.ts';
import { getWeather } from '../../src/tools/weather.ts';
import type { LLM, Tool } from '../../src/types.ts';
import { listen, post } from './tunnel/client.ts';
import { startPlainServer } from './tunnel/plain.ts';

const slowWeather: Tool = {
  ...getWeather,
  async run(args, options) {
    await sleep(1000, undefined, { signal: options.signal });
    return getWeather.run(args, options);
  },
};

let calls = 0;
const llm: LLM = (request) => {
  calls++;
  return runLLM(request);
};

const engine: Engine = {
  respond: (turn) => runAgent({ ...turn, llm, tools: [slowWeather] }),
};

/** The run is the request, so all that a client can do is ask again. */
async function askPlainly(message: string): Promise<void> {
  const url = await startPlainServer(engine);

  if (await listen(await post(url, { message }), { dropAt: 'call' })) {
    await listen(await post(url, { message }));
  }
}

async function ask(message: string): Promise<void> {
  const { url } = await startServer(engine);

  const accepted = await post(`${url}/api/runs`, {
    message,
    thread: 'lesson-26',
  });
  const { id } = (await accepted.json()) as { id: string };
  const events = `${url}/api/runs/${id}/events`;

  console.log('GET events');
  const dropped = await listen(await fetch(events), { dropAt: 'call' });
  if (!dropped) return;

  console.log(`GET events, Last-Event-ID: ${dropped.id}`);
  const headers = { 'Last-Event-ID': dropped.id ?? '0' };
  await listen(await fetch(events, { headers }));
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { plain: { type: 'boolean' }, wire: { type: 'boolean' } },
  });
  if (values.wire) process.env.AGENT_WIRE = '1';

  const message = positionals.join(' ') || 'What is the weather in Oslo?';
  await (values.plain ? askPlainly : ask)(message);

  console.log(`Model calls: ${calls}`);
});
