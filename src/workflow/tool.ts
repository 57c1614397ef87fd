import * as z from 'zod';
import { cached } from '../cached.ts';
import { AgentError } from '../errors.ts';
import { fixed } from '../model/fixed.ts';
import { defineTool } from '../tool.ts';
import type { LLM, Tool } from '../types.ts';
import type { Workflow } from './workflow.ts';

/** A tool that makes many model calls needs longer than most. */
export const longToolMs = 30 * 60_000;

/** Who the work is for, and the model that does it. */
export interface Caller {
  user: string;
  llm?: LLM;
}

/** Set `needsApproval` if one of the workflow's steps changes things. */
export function workflowTool(
  workflow: Workflow,
  { needsApproval, ...caller }: Caller & { needsApproval?: boolean },
): Tool {
  const { name, definition, parse } = offerOf(workflow);

  // It checks its own input, so it can be handed anything.
  const checked = workflow as Workflow<unknown>;

  return {
    name,
    definition,
    needsApproval,
    timeoutMs: longToolMs,

    // The workflow reads its own input, and a transform must not run twice.
    parse(args) {
      parse(args);
      return args;
    },

    async run(args, options) {
      // Loaded on first use, so that offering a workflow costs start-up little.
      const { runAsTool } = await import('./runAsTool.ts');
      const { wasAnswered } = await import('./journal.ts');
      const { ticket, decisions, onEvent } = options;

      // `npm run workflow -- resume` can get there first.
      if (decisions && (await wasAnswered(caller.user, ticket, decisions))) {
        onEvent?.({
          type: 'notice',
          text: `${name} already had an answer to that, so this one was not used.`,
        });
      }

      return runAsTool(checked, args, { ...options, ...caller });
    },
  };
}

/** What a model is told of a workflow. It is slow to make, and never changes. */
const offerOf = cached(({ name, description, input }: Workflow): Tool => {
  if (!(input instanceof z.ZodObject)) {
    throw new AgentError(`To be a tool, ${name} must take a z.object().`);
  }

  const run = (): null => null;
  const tool = defineTool({ name, description, parameters: input, run });

  return { ...tool, definition: fixed(tool.definition) };
});
