import { parseArgs } from 'node:util';
import { AgentError, UsageError } from '../../errors.ts';
import { visibleJson } from '../../text/plain.ts';
import { table } from '../../text/table.ts';
import { saveSpanName, withoutContent } from '../../tracing/content.ts';
import {
  deleteOldTraces,
  listRuns,
  type Run,
  readTrace,
  retentionDays,
} from '../../tracing/spanTable.ts';
import { exitStatus, remark } from '../command.ts';
import { drawWaterfall, statusOf, timeOf } from './waterfall.ts';

const help = `Shows what the agent did. Traces are kept for ${retentionDays} days.

  npm run trace            list the newest runs
  npm run trace -- last    draw the newest run as a waterfall
  npm run trace -- RUN     draw another; the start of its id is enough

  --content    also show the run's inputs and outputs
  --limit N    how many runs to list (20)
  --json       print JSON`;

const recentMs = 5 * 60_000;
const noRuns = 'There are no traces yet. Run `npm start` to make one.';

/** Does what `npm run trace -- ARGS` asks. Gives the exit status. */
export async function traceCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      content: { type: 'boolean', default: false },
      limit: { type: 'string', default: '20' },
      json: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const { content, limit, json } = values;
  const [id = content ? 'last' : undefined, extra] = positionals;

  if (values.help) {
    console.log(help);
    return exitStatus.done;
  }
  if (extra !== undefined) throw new UsageError('Give one run at a time.');
  if (!/^[1-9]\d{0,5}$/.test(limit)) {
    throw new UsageError('--limit must be a whole number, such as 50.');
  }

  await deleteOldTraces();

  if (id === undefined) await showRuns(Number(limit), json);
  else await showRun(await findRun(id), { content, json });

  return exitStatus.done;
}

async function showRuns(count: number, json: boolean): Promise<void> {
  const runs = await listRuns(count);

  if (json) console.log(visibleJson({ runs }));
  else if (runs.length === 0) remark(noRuns);
  else console.log(runsTable(runs));
}

function runsTable(runs: Run[]): string {
  const rows = runs.map((run) => [
    run.traceId.slice(0, 8),
    beginningOf(run),
    whatRan(run),
    String(run.attributes['gen_ai.conversation.id'] ?? '-'),
    timeOf(run),
    String(run.inputTokens + run.outputTokens),
    statusOf(run) || 'done',
  ]);

  const heading = [
    'run',
    'began',
    'what',
    'thread',
    'took',
    'tokens',
    'status',
  ];
  return table([heading, ...rows]);
}

function beginningOf({ started }: Run): string {
  // Swedish dates read as 2027-01-31 09:15.
  return new Date(started).toLocaleString('sv').slice(0, 16);
}

/** A workflow run is a new trace each time it resumes, and its id links them. */
function whatRan({ name, attributes }: Run): string {
  const runId = attributes['workflow.run.id'];

  return runId ? `${name} ${runId}` : name.replace(/^invoke_agent /, '');
}

async function findRun(id: string): Promise<Run> {
  const [run, other] = await (id === 'last' ? listRuns(1) : listRuns(2, id));

  if (other) throw new AgentError(`Several runs start with ${id}. Type more.`);
  if (run) return run;

  throw new AgentError(
    id === 'last' ? noRuns : `There is no run ${id}. See \`npm run trace\`.`,
  );
}

async function showRun(
  run: Run,
  { content, json }: { content: boolean; json: boolean },
): Promise<void> {
  const spans = await readTrace(run.traceId);

  // Not every program is traced, so the last run may not be the one just made.
  if (!json && Date.now() - run.started > recentMs) {
    remark(`This run began at ${beginningOf(run)}.`);
  }
  if (content && !spans.some((span) => span.name === saveSpanName)) {
    remark("This run has no content: only an agent's saved messages are kept.");
  }
  if (!json) return console.log(drawWaterfall(spans, content));

  if (!content) {
    for (const span of spans) span.attributes = withoutContent(span.attributes);
  }
  console.log(visibleJson({ spans }));
}
