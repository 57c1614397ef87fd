import type { Attributes } from '@opentelemetry/api';
import { cachedLast } from '../cached.ts';
import { openSql, type Value } from '../store/sql.ts';

export const retentionDays = 14;

const tables = `
  CREATE TABLE IF NOT EXISTS spans (
    trace_id TEXT NOT NULL,
    span_id TEXT NOT NULL,
    parent_id TEXT,
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    position INTEGER NOT NULL,
    started DOUBLE PRECISION NOT NULL,
    ms DOUBLE PRECISION,
    tokens_in INTEGER NOT NULL,
    tokens_out INTEGER NOT NULL,
    attributes TEXT NOT NULL,
    PRIMARY KEY (trace_id, span_id));
  CREATE INDEX IF NOT EXISTS spans_roots ON spans (started)
    WHERE parent_id IS NULL`;

/** A span, as it is stored. */
export interface SpanRow {
  traceId: string;
  spanId: string;
  parentId: string | null;
  user: string;
  name: string;
  /** The order in which spans began. The clock is too coarse to tell. */
  position: number;
  /** Milliseconds since 1970. */
  started: number;
  /** Null if it is still going, or if its process was killed. */
  ms: number | null;
  attributes: Attributes;
}

/** The outermost span of a trace, with the tokens of all the spans in it. */
export interface Run extends SpanRow {
  inputTokens: number;
  outputTokens: number;
}

// Each size of batch is a statement that is compiled and kept.
const mostInBatch = 20;

/** Adds spans, or finishes ones that were stored while they were open. */
export async function writeSpans(spans: SpanRow[]): Promise<void> {
  const sql = await openSql(tables);

  await sql.transaction(async (tx) => {
    for (let start = 0; start < spans.length; start += mostInBatch) {
      const values: Value[] = [];
      const batch = spans.slice(start, start + mostInBatch);
      for (const span of batch) values.push(...valuesOf(span));

      await tx.run(insertionOf(batch.length), values);
    }
  });
}

const insertionOf = cachedLast((count: number): string => {
  const rows = Array(count).fill('(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');

  return `INSERT INTO spans VALUES ${rows.join()}
    ON CONFLICT (trace_id, span_id) DO UPDATE SET
      ms = excluded.ms, attributes = excluded.attributes,
      tokens_in = excluded.tokens_in, tokens_out = excluded.tokens_out`;
});

function valuesOf(span: SpanRow): Value[] {
  return [
    span.traceId,
    span.spanId,
    span.parentId,
    span.user,
    span.name,
    span.position,
    span.started,
    span.ms,
    Number(span.attributes['gen_ai.usage.input_tokens'] ?? 0),
    Number(span.attributes['gen_ai.usage.output_tokens'] ?? 0),
    JSON.stringify(span.attributes),
  ];
}

/** Deletes, whole, the traces that began more than `retentionDays` ago. */
export async function deleteOldTraces(): Promise<void> {
  const sql = await openSql(tables);

  await sql.run(
    `DELETE FROM spans WHERE trace_id IN (
       SELECT trace_id FROM spans WHERE parent_id IS NULL AND started < ?)`,
    [Date.now() - retentionDays * 86_400_000],
  );
}

const columns = `trace_id AS "traceId", span_id AS "spanId",
  parent_id AS "parentId", user_id AS "user", name, position, started, ms,
  attributes`;

type Stored<Row> = Omit<Row, 'attributes'> & { attributes: string };

/** The newest runs whose id starts with `prefix`, newest first. */
export async function listRuns(count: number, prefix = ''): Promise<Run[]> {
  const sql = await openSql(tables);
  const total = (column: string): string =>
    `(SELECT CAST(sum(${column}) AS DOUBLE PRECISION) FROM spans
      WHERE trace_id = run.trace_id)`;

  const rows = await sql.all<Stored<Run>>(
    `SELECT ${columns}, ${total('tokens_in')} AS "inputTokens",
       ${total('tokens_out')} AS "outputTokens"
     FROM spans AS run
     WHERE parent_id IS NULL AND substr(trace_id, 1, ?) = ?
     ORDER BY started DESC, position DESC LIMIT ?`,
    [prefix.length, prefix, count],
  );

  return rows.map((row) => ({
    ...row,
    attributes: JSON.parse(row.attributes),
  }));
}

/** Every span of one trace, in the order that they began. */
export async function readTrace(traceId: string): Promise<SpanRow[]> {
  const sql = await openSql(tables);

  const rows = await sql.all<Stored<SpanRow>>(
    `SELECT ${columns} FROM spans WHERE trace_id = ? ORDER BY position`,
    [traceId],
  );

  return rows.map((row) => ({
    ...row,
    attributes: JSON.parse(row.attributes),
  }));
}
