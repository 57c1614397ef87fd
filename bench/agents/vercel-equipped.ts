// The Vercel AI SDK, offered the same tools as the assistant. They come as
// ready-made JSON Schema, so it has no zod schemas to convert for them.
import { jsonSchema, tool } from 'ai';
import { mainThread } from '../../src/config.ts';
import { toolsFor } from '../../src/toolbox.ts';
import { tools } from './vercel.ts';

for (const { name, definition } of await toolsFor(mainThread)) {
  const { description, parameters = {} } = definition.function;

  tools[name] ??= tool({ description, inputSchema: jsonSchema(parameters) });
}

export { ask } from './vercel.ts';
