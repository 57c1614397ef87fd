import * as z from 'zod';
import { runLLM } from '../../src/llm.ts';
import { defineTool } from '../../src/tool.ts';
import { hi } from '../providers/serve.ts';

/** A chunk with a delta, and one with a finish reason. */
export const D = (delta) => ({
  choices: [{ index: 0, delta, finish_reason: null }],
});
export const F = (finish_reason) => ({
  choices: [{ index: 0, delta: {}, finish_reason }],
});
export const says = (content) => D({ content });
export const calls = (...tool_calls) => D({ tool_calls });

export const call = (name, args, fields = {}) => ({
  ...fields,
  function: { name, arguments: args },
});

/** A plain reply with this message. */
export const whole = (message, finish_reason = 'stop') => ({
  status: 200,
  body: { choices: [{ index: 0, message, finish_reason }] },
});

/** The name of each tool that has run. */
export const ran = [];

export const tools = ['weather', 'clock', 'news'].map((name) =>
  defineTool({
    name,
    description: `Gets the ${name}.`,
    parameters: z.object({ city: z.string().optional() }),
    run: () => ran.push(name),
  }),
);

export const plain = (request = {}) =>
  runLLM({ messages: hi, tools, ...request });

export async function streamed(request = {}) {
  const pieces = [];
  const reply = await plain({ onText: (it) => pieces.push(it), ...request });

  return { ...reply, pieces };
}

export const callsIn = ({ message }) =>
  message.tool_calls.map(({ function: it }) => `${it.name} ${it.arguments}`);
