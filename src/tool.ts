import { zodFunction } from 'openai/helpers/zod';
import type * as z from 'zod';
import {
  checkArguments,
  fitsStrictMode,
  looseFunction,
} from './model/schema.ts';
import type { Tool, ToolOptions } from './types.ts';

export interface ToolSpec<Schema extends z.ZodObject> {
  name: string;
  /** The model chooses a tool by this, so say what it is for. */
  description: string;
  parameters: Schema;
  needsApproval?: boolean;
  timeoutMs?: number;
  run(args: z.output<Schema>, options: ToolOptions): unknown;
}

/** Makes a tool whose one zod schema both tells the model and checks it. */
export function defineTool<Schema extends z.ZodObject>(
  spec: ToolSpec<Schema>,
): Tool {
  const { name, description, parameters, needsApproval, timeoutMs, run } = spec;

  const definition = fitsStrictMode(parameters)
    ? zodFunction({ name, description, parameters })
    : looseFunction({ name, description, parameters });

  const parse = (args: unknown): unknown => checkArguments(parameters, args);

  return { name, definition, needsApproval, timeoutMs, parse, run };
}
