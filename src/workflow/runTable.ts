// Which runs there are, and how each one stands.

import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { lockPath, withStoreLock } from '../store/lock.ts';
import { isPostgres, sqlPath } from '../store/paths.ts';
import { openSql } from '../store/sql.ts';
import { declinedReason, type StepEvent } from './flow.ts';
import type { Outcome } from './outcome.ts';

const tables = `
  CREATE TABLE IF NOT EXISTS workflow_runs (
    user_id TEXT NOT NULL,
    run_id TEXT NOT NULL,
    status TEXT NOT NULL,
    started_at TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (user_id, run_id)
  )`;

export const cancelled = { status: 'stopped', reason: 'Cancelled.' } as const;

export interface WorkflowRun {
  user: string;
  runId: string;
  workflow: string;
  shape: string;
  input: unknown;
  startedAt: string;
  /** A run whose process was killed is left as `running`. */
  state: Outcome | { status: 'running' };
  /** How `resumeRun` left each step, for whoever else is showing the run. */
  steps?: StepEvent[];
}

export async function saveRun(run: WorkflowRun): Promise<void> {
  const sql = await openSql(tables);

  await sql.run(
    `INSERT INTO workflow_runs (user_id, run_id, status, started_at, body)
     VALUES (?, ?, ?, ?, ?) ON CONFLICT (user_id, run_id)
     DO UPDATE SET status = excluded.status, body = excluded.body`,
    [run.user, run.runId, run.state.status, run.startedAt, JSON.stringify(run)],
  );
}

export async function findWorkflowRun(
  user: string,
  runId: string,
): Promise<WorkflowRun | undefined> {
  return (await select('user_id = ? AND run_id = ?', [user, runId]))[0];
}

/** A user's runs that are not done, declined or cancelled, oldest first. */
export async function unfinishedRuns(user: string): Promise<WorkflowRun[]> {
  const runs = await select("user_id = ? AND status <> 'done'", [user]);
  const givenUp = [cancelled.reason, declinedReason];

  return runs.filter(
    ({ state }) =>
      state.status !== 'stopped' || !givenUp.includes(state.reason),
  );
}

async function select(where: string, values: string[]): Promise<WorkflowRun[]> {
  const sql = await openSql(tables);

  const rows = await sql.all<{ body: string }>(
    `SELECT body FROM workflow_runs WHERE ${where} ORDER BY started_at`,
    values,
  );
  return rows.map(({ body }) => JSON.parse(body));
}

/** Keeps every other process off a run while `work` runs. */
export async function withRunLock<
  Result extends { status: string } | undefined,
>(
  { user, runId }: Pick<WorkflowRun, 'user' | 'runId'>,
  work: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const key = JSON.stringify([user, runId]);
  const hash = createHash('sha256').update(key).digest('hex').slice(0, 24);
  const [store, name] = [sqlPath(), `run-${hash}`];

  const result = await withStoreLock({ store, name }, work, signal);

  // Nothing changes a run that is done, so it needs its lock no more. Windows
  // keeps the empty file if another process has it open, which does no harm.
  if (result?.status === 'done' && !isPostgres(store)) {
    await rm(lockPath(store, name)).catch(() => undefined);
  }
  return result;
}
