import { parseArgs } from 'node:util';
import { setting } from '../../config.ts';
import type { Engine } from '../../runs/carryOut.ts';
import { exitStatus, remark, reportError } from '../command.ts';
import { keepHeapSmall } from '../heap.ts';
import { readPort } from '../port.ts';
import { untilStopped } from '../stop.ts';
import { type ServerOptions, startServer } from './server.ts';

const help = `Usage: npm run serve -- [--port PORT] [--host ADDRESS]

Serves the playground and the HTTP API at http://127.0.0.1:3000.

  --port PORT        listen on another port; 0 takes any that is free
  --host ADDRESS     listen on another address, such as 0.0.0.0
  --allow-host NAME  answer to this name too, such as a proxy's

The last two need a token in AGENT_SERVER_TOKEN. See docs/server.md.`;

/** Does what the words after `npm run serve --` say. Gives the status. */
export async function serveCommand(
  args: string[],
  engine: Engine,
  queue?: ServerOptions['queue'],
): Promise<number> {
  const { values } = parseArgs({
    args,
    options: {
      help: { type: 'boolean', short: 'h' },
      port: { type: 'string', default: '3000' },
      host: { type: 'string' },
      'allow-host': { type: 'string', multiple: true },
    },
  });

  if (values.help) {
    console.log(help);
    return exitStatus.done;
  }

  const { url } = await startServer(
    { onBug: reportError, ...engine },
    {
      port: readPort(values.port),
      host: values.host,
      hosts: values['allow-host'],
      token: setting('AGENT_SERVER_TOKEN'),
      queue,
    },
  );
  keepHeapSmall();
  remark(`Serving at ${url}`);

  // There is nothing to wait for: the next start picks up what is unfinished.
  return untilStopped();
}
