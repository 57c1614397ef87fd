import { callModel } from '../../callModel.ts';
import { withMaskedRequests } from '../../guardrails/secrets.ts';
import { llmFor } from '../../llmFor.ts';
import { traceLLM } from '../../tracing/wrappers.ts';
import type { LLM } from '../../types.ts';
import { workflows } from '../../workflow/shipped.ts';
import { remark, runCommand } from '../command.ts';
import { workflowCommand } from './command.ts';

/** Only a run needs a model and a tracer. `list` and `graph` do without. */
async function prepareModel(): Promise<LLM> {
  const { startTracing } = await import('../../tracing/start.ts');
  await startTracing(remark);

  const options = { llm: traceLLM(callModel), onNotice: remark };

  return withMaskedRequests(llmFor(undefined, options));
}

await runCommand(() =>
  workflowCommand(process.argv.slice(2), workflows, prepareModel),
);
