import * as z from 'zod';
import { checkArguments } from '../tool.ts';
import { pause } from '../toolResult.ts';
import type { Tool } from '../types.ts';
import type { ClientTool } from './run.ts';

/** A tool whose work is to pause the run until the client posts the result. */
export function clientTool(spec: ClientTool): Tool {
  const { name } = spec;
  const schema = z.fromJSONSchema(spec.parameters);

  return {
    name,
    definition: { type: 'function', function: spec },
    parse: (args) => checkArguments(schema, args),

    run(args, { ticket, decisions = {} }) {
      const decision = decisions[ticket];
      if (typeof decision === 'object') return decision.answer;
      if (decision === false) return 'Not run: the user denied it.';

      const question = { text: `What is the result of ${name}?` };
      return pause([{ id: ticket, tool: name, args, question }]);
    },
  };
}
