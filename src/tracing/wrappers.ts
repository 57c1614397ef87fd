import type { Agent, LLM, Tool } from '../types.ts';
import { agentAttributes, modelAttributes } from './attributes.ts';
import { withSavesTraced } from './content.ts';
import { withSpan } from './span.ts';

/** One span for each run. Only `withSecretsMasked` goes outside it. */
export function traceAgent(agent: Agent, name: string): Agent {
  return (options) => {
    const attributes = agentAttributes(name, options);

    return withSpan(`invoke_agent ${name}`, attributes, async (span) => {
      const result = await agent(withSavesTraced(options));
      span.setAttribute('agentlings.status', result.status);

      return result;
    });
  };
}

/** One span for each model call, with its tokens. */
export function traceLLM(llm: LLM): LLM {
  return (request) => {
    const attributes = modelAttributes(request);
    const name = `chat ${attributes['gen_ai.request.model']}`;

    return withSpan(name, attributes, async (span) => {
      const reply = await llm(request);
      span.setAttributes({
        'gen_ai.usage.input_tokens': reply.usage.inputTokens,
        'gen_ai.usage.output_tokens': reply.usage.outputTokens,
      });

      return reply;
    });
  };
}

/** The same tool, with one span for each time that it runs. */
export function traceTool(tool: Tool): Tool {
  const attributes = {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': tool.name,
  };
  const name = `execute_tool ${tool.name}`;

  return {
    ...tool,
    run: (args, options) =>
      withSpan(name, attributes, () => tool.run(args, options)),
  };
}
