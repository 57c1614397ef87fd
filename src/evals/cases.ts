import * as z from 'zod';
import { AgentError, messageOf } from '../errors.ts';
import { readText } from '../text/file.ts';
import { oneLine } from '../text/plain.ts';
import type { Tool } from '../types.ts';

const text = z.string().regex(/\S/, 'It is blank');
const object = z.record(z.string(), z.unknown());

// Strict, because a misspelt key would be a check that never runs.
const caseSchema = z.strictObject({
  id: text,
  /** What the user says. */
  input: text,
  /** What was said before that. */
  history: z
    .array(
      z.strictObject({ role: z.enum(['user', 'assistant']), content: text }),
    )
    .optional(),
  /** What each tool answers, by name. No real tool is run. */
  results: object.optional(),

  /** Every call that is expected, in any order. `[]` means none. */
  calls: z
    .array(z.strictObject({ tool: text, args: object.optional() }))
    .optional(),
  /** Texts that the answer must hold. */
  contains: z.array(text).min(1).optional(),
  /** A JSON Schema that the answer must fit. */
  schema: object.optional(),
  /** What a judging model is to decide about the answer. */
  judge: text.optional(),
});

/** One question, and what a right response to it looks like. */
export type Case = z.infer<typeof caseSchema>;

const mostProblems = 10;

/**
 * Reads a JSON Lines data set. Throws, naming each line that is wrong. With
 * `tools`, a line is also wrong if it names a tool or an argument that they lack.
 */
export function readCases(path: string, tools?: Tool[]): Case[] {
  const file = readText(path);
  if (file === undefined) throw new AgentError(`There is no file ${path}.`);

  if (file.trimStart().startsWith('[')) {
    throw new AgentError(
      `${path} is a JSON list. Put each case on a line of its own, with no ` +
        'brackets round them and no commas between.',
    );
  }

  const cases = new Map<string, Case>();
  const problems: string[] = [];

  for (const [index, line] of file.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue;

    try {
      const testCase = readCase(line.trim());
      if (tools) checkNames(testCase, tools);

      const { id } = testCase;
      if (cases.has(id)) throw new Error(`The id ${id} is taken.`);
      cases.set(id, testCase);
    } catch (error) {
      problems.push(`  line ${index + 1}: ${oneLine(messageOf(error))}`);
    }
  }

  if (problems.length > 0) {
    const more = problems.splice(mostProblems).length;
    if (more > 0) problems.push(`  and ${more} more`);

    throw new AgentError(
      `Fix ${path}. Each line is one case, as one JSON object.\n` +
        problems.join('\n'),
    );
  }
  if (cases.size === 0) throw new AgentError(`${path} has no cases.`);

  return [...cases.values()];
}

function readCase(line: string): Case {
  const { data, error } = caseSchema.safeParse(JSON.parse(line));
  if (error) throw new Error(z.prettifyError(error).replaceAll('✖ ', ''));

  const { calls, results = {}, contains, schema, judge } = data;
  const checksAnswer = Boolean(contains ?? schema ?? judge);

  if (!calls && !checksAnswer) {
    throw new Error(
      'Nothing is checked. Add calls, contains, schema or judge.',
    );
  }
  if (schema) z.fromJSONSchema(schema);

  const unanswered = calls?.find(({ tool }) => !Object.hasOwn(results, tool));
  if (checksAnswer && unanswered) {
    throw new Error(
      `To get an answer, give ${unanswered.tool} an entry in results.`,
    );
  }

  return data;
}

/** A slip in the data set must not be scored as the model's mistake. */
function checkNames({ calls = [], results = {} }: Case, tools: Tool[]): void {
  for (const name of Object.keys(results)) checkCall(name, {}, tools);
  for (const { tool, args = {} } of calls) checkCall(tool, args, tools);
}

function checkCall(name: string, args: object, tools: Tool[]): void {
  const tool = tools.find((known) => known.name === name);
  if (!tool) {
    const names = tools.map((known) => known.name).join(', ');
    throw new Error(`There is no tool called ${name}. Tools: ${names}.`);
  }

  const takes = tool.definition.function.parameters?.properties ?? {};
  const unknown = Object.keys(args).find((key) => !Object.hasOwn(takes, key));
  if (unknown) throw new Error(`${name} has no argument called ${unknown}.`);
}
