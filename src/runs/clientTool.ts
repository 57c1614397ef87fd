import * as z from 'zod';
import { AgentError } from '../errors.ts';
import { checkArguments } from '../model/schema.ts';
import { pause } from '../toolResult.ts';
import type { Tool } from '../types.ts';
import type { ClientTool } from './run.ts';

export function withClientTools(own: Tool[], specs: ClientTool[] = []): Tool[] {
  const tools = [...own];

  for (const spec of specs) {
    // A call that paused as the client's could later run as the agent's own,
    // with nobody asked.
    if (tools.some(({ name }) => name === spec.name)) {
      throw new AgentError(`There is already a tool called ${spec.name}.`);
    }
    tools.push(clientTool(spec));
  }
  return tools;
}

/** A tool whose work is to pause the run until the client posts the result. */
function clientTool(spec: ClientTool): Tool {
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
