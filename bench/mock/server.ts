// A model that answers at once, so all the time measured is the caller's own.

import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { findPlan } from './plan.ts';
import { answerReply, toolCallReply } from './replies.ts';

// A long stream is built once: building it is no part of the time to read it.
const longStreams = new Map<number, Buffer>();

function longStream(words: number): Buffer {
  const bytes = longStreams.get(words) ?? Buffer.from(answerReply(true, words));
  longStreams.set(words, bytes);

  return bytes;
}

function reply(body: string, stream: boolean): string | Buffer {
  // The assistant asks for a summary of what has left its window.
  if (!body.includes('"tools":')) return answerReply(stream, 50);

  const plan = findPlan(body);
  if (!plan) throw new Error('No message says what the mock should do.');

  // Counting is much cheaper than parsing, which waits for the last step.
  const results = body.slice(plan.at).split('"tool_call_id"').length - 1;
  if (results < plan.steps - 1) return toolCallReply(stream);

  checkResults(body, results);

  return stream && plan.words >= 1000
    ? longStream(plan.words)
    : answerReply(stream, plan.words);
}

/** Only a caller that really ran the tool each time is given the answer. */
function checkResults(body: string, count: number): void {
  const messages: { role: string; content: unknown }[] =
    JSON.parse(body).messages;

  const times = messages.filter(
    ({ role, content }) =>
      role === 'tool' && /\d:\d\d/.test(JSON.stringify(content)),
  );

  if (times.length < count) throw new Error('A tool result has no time in it.');
}

function respond(url: string, body: string, response: ServerResponse): void {
  try {
    if (url !== '/v1/chat/completions') {
      throw new Error(`The mock does not serve ${url}.`);
    }

    const stream = /"stream":\s*true/.test(body);
    const content = reply(body, stream);

    const type = stream ? 'text/event-stream' : 'application/json';
    response.setHeader('content-type', type).end(content);
  } catch (error) {
    response
      .writeHead(400, { 'content-type': 'application/json' })
      .end(JSON.stringify({ error: { message: (error as Error).message } }));
  }
}

const server = createServer((request, response) => {
  const chunks: Buffer[] = [];

  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    respond(request.url ?? '', Buffer.concat(chunks).toString(), response);
  });
});

server.listen(0, '127.0.0.1', () => {
  process.send?.((server.address() as AddressInfo).port);
});

process.on('disconnect', () => process.exit());
