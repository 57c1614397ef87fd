import { parseArgs } from 'node:util';
import { setting } from '../../config.ts';
import { AgentError } from '../../errors.ts';
import type { Engine } from '../../runs/carryOut.ts';
import { openQueue } from '../../runs/openQueue.ts';
import { dbPath, isPostgres, shownPath } from '../../store/paths.ts';
import { exitStatus, remark, reportError } from '../command.ts';
import { keepHeapSmall } from '../heap.ts';
import { untilStopped } from '../stop.ts';

const help = `Usage: npm run worker

Carries out the runs that servers accept, and sends the scheduled briefing.
Start as many as you like, on any machines, with one postgres:// URL in AGENT_DB.

Ctrl-C stops it once the runs under way have ended. A second Ctrl-C stops it at
once, and other workers finish them. See docs/workers.md.`;

/** Works until it is told to stop. Gives the exit status. */
export async function workerCommand(
  args: string[],
  engine: Engine,
): Promise<number> {
  const options = { help: { type: 'boolean', short: 'h' } } as const;

  if (parseArgs({ args, options }).values.help) {
    console.log(help);
    return exitStatus.done;
  }
  if (!isPostgres(dbPath())) {
    throw new AgentError(
      'Workers need a postgres:// URL in AGENT_DB: see docs/workers.md. ' +
        'Without one, `npm run serve` carries out its own runs.',
    );
  }

  const stopping = new AbortController();
  const { signal } = stopping;

  const keepBriefing = await readBriefing(engine);
  const queue = await openQueue({ onBug: reportError, ...engine });
  const briefings = keepBriefing?.(signal);
  keepHeapSmall();
  remark(`Working on ${shownPath(dbPath())}. Ctrl-C stops it.`);

  const status = await untilStopped();

  remark('Finishing the runs under way.');
  stopping.abort();
  await Promise.all([queue.close(), briefings]);

  return status;
}

/** Every worker keeps the schedule, and a claim in SQL lets only one send. */
async function readBriefing(
  engine: Engine,
): Promise<((signal: AbortSignal) => Promise<void>) | undefined> {
  if (!setting('AGENT_BRIEFING_CRON')) return undefined;

  const { keepSchedule, readSchedule } = await import(
    '../telegram/schedule.ts'
  );
  const { readBotSettings } = await import('../telegram/settings.ts');
  const { connect } = await import('../telegram/connect.ts');
  const { keepPace } = await import('../telegram/pace.ts');

  const schedule = readSchedule();
  if (!schedule) return undefined;

  const line = { api: connect(readBotSettings()).api, pace: keepPace() };
  const llm = engine.modelFor?.({});

  return (signal) => keepSchedule(schedule, { line, llm, signal });
}
