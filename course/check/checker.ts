import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle, root } from '../../bin/bundle.js';
import {
  checkMs,
  type Failure,
  type Order,
  type Report,
  type Verdict,
} from './verdict.ts';

/** A process that runs one order, and is then thrown away. */
export interface Checker {
  /** A folder of its own, which goes when it does. */
  scratch: string;
  run(order: Order): Promise<Verdict>;
  stop(): Promise<void>;
}

// No key, and no setting that leads to the learner's data, is passed on.
const harmless = /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|TE?MP|TMPDIR|HOME|LANG)$/i;

const starter = join(root, 'course', 'check', 'startChild.js');

const endlessLoop: Failure = {
  kind: 'hang',
  problem: 'Your code never stopped running. Look for an endless loop.',
};

/** Start a `warm` one ahead of time, and its verdict comes sooner. */
export async function startChecker({ warm = false } = {}): Promise<Checker> {
  const entry = await bundle(join(root, 'course', 'check', 'child.ts'));
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'agentlings-')));
  const settings = Object.entries(process.env);

  const child = fork(starter, warm ? [entry, '--warm'] : [entry], {
    cwd: scratch,
    env: Object.fromEntries(settings.filter(([name]) => harmless.test(name))),
    execArgv: ['--max-old-space-size=1024'],
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });

  let printed = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      printed = (printed + text).slice(-2000);
    });
  }

  const closed = once(child, 'close');
  const ready = Promise.race([once(child, 'message'), closed]);

  async function run(order: Order): Promise<Verdict> {
    const verdict: Verdict = { checks: [], passed: 0 };
    await ready;

    const failure = await new Promise<Failure | undefined>((end) => {
      // A busy loop stops the child's own timer, so there is one here too.
      const timer = setTimeout(end, checkMs + 2000, endlessLoop).unref();

      child.on('message', (report: Report) => {
        timer.refresh();
        if (report.type === 'loaded') verdict.checks = report.checks;
        if (report.type === 'passed') verdict.passed++;
        if (report.type === 'ended') end(report.failure);
      });
      closed.then(([status]) => end(exited(status, printed)));

      // If it has died, `closed` says so.
      child.send(order, () => undefined);
    });

    if (!failure) return verdict;
    return { ...verdict, failure: { printed, ...failure } };
  }

  async function stop(): Promise<void> {
    child.kill('SIGKILL');
    await closed;
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  return { scratch, run, stop };
}

function exited(status: number | null, printed: string): Failure {
  if (status === null || printed.includes('node::')) {
    const problem = 'Your code ran out of memory. Look for an endless loop.';
    return { kind: 'hang', problem, printed: '' };
  }

  const problem =
    `Your code ended the process (status ${status}). Return or throw in ` +
    'place of process.exit.';
  return { kind: 'exit', problem };
}
