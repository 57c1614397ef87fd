import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

/** The mock has its own process, so its work is in nobody's memory or heap. */
export async function startMock(): Promise<{ url: string; stop(): void }> {
  const child = fork(join(import.meta.dirname, 'server.ts'));
  const [port] = await once(child, 'message');

  return { url: `http://127.0.0.1:${port}/v1`, stop: () => child.disconnect() };
}
