import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { exitStatus, remark, warn } from '../../src/apps/command.ts';
import { untilStopped } from '../../src/apps/stop.ts';
import { messageOf } from '../../src/errors.ts';
import { plainText } from '../../src/text/plain.ts';
import { watchForChanges } from '../watch/changes.ts';

const supervised = new URL('./supervised.js', import.meta.url).href;
const patienceMs = 3000;

/**
 * Runs a server, and starts it afresh whenever the code in `folder` changes.
 *
 * If a save does not build, or crashes, the last one that worked is started in
 * its place, with the error in AGENT_BROKEN_SAVE for the playground to show.
 */
export async function runReloading(
  build: () => Promise<string>,
  args: string[],
  folder: string,
): Promise<void> {
  let running: ChildProcess | undefined;
  let lastGood: string | undefined;
  let samePort: string[] = [];

  function start(program: string, problem = ''): void {
    const child = fork(fileURLToPath(program), [...args, ...samePort], {
      execArgv: ['--enable-source-maps', '--import', supervised],
      env: { ...process.env, AGENT_BROKEN_SAVE: plainText(problem) },
      stdio: ['inherit', 'inherit', 'pipe', 'ipc'],
    });
    running = child;

    let said = '';
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      process.stderr.write(text);
      said = (said + text).slice(-4000);

      // A save works if its server gets as far as saying where it is.
      const [, port] = /Serving at \S+:(\d+)/.exec(said) ?? [];
      if (!port) return;

      lastGood = program;
      said = '';

      // Even after `--port 0`, the page must find the next server here.
      samePort = ['--port', port];
    });

    child.on('close', (status) => {
      if (running !== child) return;
      running = undefined;

      // No save is to blame for --help, a wrong flag or a port that is taken.
      if (!lastGood || status === 0) process.exit(status ?? exitStatus.failed);

      if (problem) warn('Fix the error, and save again.');
      else fallBack(said.replace(/\n +at .*\bnode:internal.*/g, '').trim());
    });
  }

  function fallBack(problem: string): void {
    if (!lastGood) return;

    remark('▸ Running your last save that worked');
    start(lastGood, problem || 'The server stopped, and gave no reason.');
  }

  async function stop(): Promise<void> {
    const child = running;
    if (!child) return;
    running = undefined;

    // Code that is stuck in a loop never gets round to a polite signal.
    const force = (): boolean => child.kill('SIGKILL');
    const timer = setTimeout(force, patienceMs);
    process.on('exit', force);

    child.kill();
    await once(child, 'close');

    clearTimeout(timer);
    process.off('exit', force);
  }

  async function reload(): Promise<void> {
    remark('▸ Your code changed');

    try {
      const program = await build();
      await stop();
      start(program);
    } catch (error) {
      warn(messageOf(error));
      await stop();
      fallBack(messageOf(error));
    }
  }

  // One thing at a time, so that two servers never want the same port.
  let queue = build().then(start);

  watchForChanges(folder, () => {
    queue = queue.then(reload);
  });
  untilStopped().then((status) => {
    queue = queue.then(stop).then(() => process.exit(status));
  });

  await queue;
}
