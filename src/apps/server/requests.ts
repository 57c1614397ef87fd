// Reading what a client sent, and saying what is wrong with it.

import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import * as z from 'zod';
import { limits } from '../../config.ts';
import { messageOf } from '../../errors.ts';
import type { RunRequest } from '../../runs/run.ts';
import type { Workflow } from '../../workflow/workflow.ts';

const deepest = 64;

export const sendJson = 'Send the body with Content-Type: application/json.';

export function refuse(status: ContentfulStatusCode, message: string): never {
  throw new HTTPException(status, { message });
}

/** The value as the schema reads it, or a 400 that names the field. */
export async function checked<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  within: string[] = [],
): Promise<z.output<Schema>> {
  const result = await schema.safeParseAsync(value);
  if (result.success) return result.data;

  const faults = result.error.issues.slice(0, 5).map(({ path, message }) => {
    return `${[...within, ...path].join('.') || 'body'}: ${message}`;
  });
  refuse(400, faults.join('\n'));
}

export async function readBody(c: Context): Promise<unknown> {
  if (!c.req.header('content-type')) refuse(415, sendJson);

  const body = await c.req.json().catch((error: unknown) => {
    if (!(error instanceof SyntaxError)) throw error;
    refuse(400, 'body: It is not valid JSON.');
  });

  // JSON.parse reads more levels than JSON.stringify can write.
  if (isDeeper(body, deepest)) {
    refuse(400, `body: It is nested more than ${deepest} deep.`);
  }
  return body;
}

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;

  return (
    levels === 0 || Object.values(value).some((it) => isDeeper(it, levels - 1))
  );
}

/** A whole number from a path, a query or a header. */
export function readCount(name: string, text: string): number {
  if (!/^\d{1,9}$/.test(text)) refuse(400, `${name}: Give a whole number.`);

  return Number(text);
}

const context = z.record(z.string(), z.unknown()).optional();

const parameters = z
  .looseObject({ type: z.literal('object') })
  .superRefine((schema, check) => {
    try {
      z.fromJSONSchema(schema);
    } catch (error) {
      check.addIssue(`Not a JSON Schema that can be used: ${messageOf(error)}`);
    }
  });

const clientTool = z.strictObject({
  name: z.string().regex(/^[\w-]{1,64}$/, 'Use 1 to 64 of a-z, 0-9, _ and -.'),
  description: z.string().optional(),
  parameters,
});

const agentRun = z.strictObject({
  message: z.string().max(limits.messageCharacters).regex(/\S/, 'It is empty.'),
  thread: z
    .string()
    .regex(/^(?=.*\S)\P{Cc}{1,200}$/u, 'Give a name of 1 to 200 characters.')
    // A URL drops these from its path, so the thread could never be read.
    .refine((name) => !/^\.\.?$/.test(name), 'Give a name other than dots.')
    .default('web'),
  tools: z.array(clientTool).max(64).optional(),
  context,
});

const workflowRun = z.strictObject({
  workflow: z.string(),
  input: z.unknown().default({}),
  context,
});

/** What `POST /api/runs` was asked to run. */
export async function readRunRequest(
  c: Context,
  workflows: Workflow[] = [],
): Promise<RunRequest> {
  const body = await readBody(c);
  if (!Object.hasOwn(body ?? {}, 'workflow')) return checked(agentRun, body);

  const request = await checked(workflowRun, body);
  const flow = workflows.find(({ name }) => name === request.workflow);

  if (!flow) {
    const names = workflows.map(({ name }) => name).join(', ') || 'none';
    refuse(400, `workflow: There is none of that name. There are: ${names}.`);
  }

  await checked(flow.input, request.input, ['input']);
  return request;
}
