// Embeds at once, and answers by saying what the request had recalled.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { vectorOf } from './history.ts';

const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };

function embeddings(body: string): object {
  const texts: string[] = [JSON.parse(body).input].flat();
  const data = texts.map((each, index) => ({
    index,
    embedding: vectorOf(each),
  }));

  return { data, usage };
}

function completion(body: string): object {
  const asked = [...body.matchAll(/What was entry (\d+)\?/g)];
  const entries = [...body.matchAll(/Entry (\d+)\./g)].map(([, n]) => n);

  // Questions name only entries in the first half, far out of any window.
  const isFound = entries.includes(asked.at(-1)?.[1]);
  const content = isFound ? 'Found.' : 'Missed.';

  const message = { role: 'assistant', content };
  const choices = [{ index: 0, message, finish_reason: 'stop' }];
  return { id: 'mock', created: 0, model: 'mock', choices, usage };
}

/** Gives the base URL. The server ends with the process. */
export async function startServer(): Promise<string> {
  const server = createServer(async (request, response) => {
    const reply = request.url === '/v1/embeddings' ? embeddings : completion;
    const body = JSON.stringify(reply(await text(request)));

    response.setHeader('content-type', 'application/json').end(body);
  });

  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}
