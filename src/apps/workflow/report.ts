// What `npm run workflow` prints.

import { inspect } from 'node:util';
import { oneLine, visibleJson } from '../../text/plain.ts';
import type { Pending } from '../../types.ts';
import type { RunResult } from '../../workflow/runs.ts';
import type { WorkflowRun } from '../../workflow/runTable.ts';
import { jsonSchemaOf } from '../../workflow/values.ts';
import type { Workflow } from '../../workflow/workflow.ts';
import { exitStatus, remark, warn } from '../command.ts';
import { showPending } from '../terminal/decide.ts';

export function showList(
  workflows: Workflow[],
  runs: WorkflowRun[],
  asJson: boolean,
): void {
  const list = {
    workflows: workflows.map(({ name, description, input }) => ({
      name,
      description,
      input: jsonSchemaOf(input),
    })),
    runs: runs.map(({ runId, workflow, startedAt, state }) => {
      return { runId, workflow, startedAt, ...state };
    }),
  };

  if (asJson) {
    console.log(visibleJson(list));
    return;
  }

  for (const { name, description, input } of list.workflows) {
    const keys = Object.keys(input.properties ?? {}).join(', ');
    console.log(`${name} { ${keys} }\n  ${description}`);
  }

  if (runs.length > 0) console.log('\nUnfinished runs:');
  for (const { runId, workflow, state, input } of runs) {
    const given = JSON.stringify(input);
    console.log(oneLine(`${runId} ${workflow} ${state.status} ${given}`, 120));
  }
}

/** Prints how a run ended, and gives the exit status for it. */
export function showResult(result: RunResult, asJson: boolean): number {
  const { cause, ...shown } = result;
  const output = (result.status === 'done' ? result.output : null) ?? null;
  const resume = `npm run workflow -- resume ${result.runId}`;

  if (asJson) console.log(visibleJson({ ...shown, output }));

  if (result.status === 'done') {
    if (!asJson) console.log(visibleJson(output));
    return exitStatus.done;
  }

  if (result.status === 'paused') {
    showWaiting(result.pending, resume);
    return exitStatus.waiting;
  }

  // These two mean a bug in a step, and its author needs to know where.
  const isBug = cause instanceof TypeError || cause instanceof ReferenceError;
  warn(isBug ? `${result.reason}\n${inspect(cause)}` : result.reason);
  remark(`Its finished steps are saved. To carry on: ${resume}`);

  return exitStatus.failed;
}

function showWaiting([first, ...others]: Pending[], resume: string): void {
  if (!first) return;
  showPending(first);

  const keys = Object.keys(first.question?.schema?.properties ?? {});
  const example = keys.map((key) => `"${key}": ...`).join(', ');
  const answer = example ? `'{${example}}'` : 'JSON';

  remark(
    `Waiting. Carry on with: ${resume} ` +
      (first.question ? answer : '--approve (or --deny)'),
  );
  if (others.length > 0) remark(`${others.length} more will be asked next.`);
}
