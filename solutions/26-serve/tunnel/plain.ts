// The obvious server, for comparison: a run lasts as long as its request.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { mainThread } from '../../../src/config.ts';
import { messageOf } from '../../../src/errors.ts';
import type { Engine } from '../../../src/runs/carryOut.ts';
import type { RunEvent } from '../../../src/runs/run.ts';
import { tempMemory } from '../../../src/store/temp.ts';

export async function startPlainServer(engine: Engine): Promise<string> {
  const memory = tempMemory();

  const server = createServer(async (request, reply) => {
    const gone = new AbortController();
    reply.on('close', () => gone.abort());

    function send(event: RunEvent): void {
      if (event.type !== 'text')
        reply.write(`data: ${JSON.stringify(event)}\n\n`);
    }

    try {
      const { message } = (await json(request)) as { message: string };

      await engine.respond({
        userMessage: message,
        thread: mainThread,
        memory,
        signal: gone.signal,
        onEvent: send,
      });
    } catch (error) {
      send({ type: 'status', status: 'failed', reason: messageOf(error) });
    }
    reply.end();
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
