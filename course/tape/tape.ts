// A recording: one line of JSON for each reply that a real model gave.

import { appendFileSync } from 'node:fs';
import * as z from 'zod';
import { AgentError, messageOf } from '../../src/errors.ts';
import { readText } from '../../src/text/file.ts';
import { maskSecrets } from '../../src/text/secrets.ts';

const take = z.object({
  /** The user's message. */
  prompt: z.string(),
  /** Their message before that, if it was recorded too. */
  after: z.string().optional(),
  /** Each call made since the prompt, and how it ended. */
  since: z.string().array(),
  tools: z.string().array(),
  /** Fingerprints: a system prompt may hold what is known of a person. */
  system: z.number(),
  format: z.number().optional(),
  model: z.string(),
  reply: z.object({
    text: z.string().optional(),
    refusal: z.string().optional(),
    calls: z.object({ name: z.string(), args: z.string() }).array().optional(),
    usage: z.object({
      prompt_tokens: z.number(),
      completion_tokens: z.number(),
    }),
  }),
});

export type Take = z.infer<typeof take>;

/** The takes in a file, oldest first. Undefined if there is no such file. */
export function readTape(path: string): Take[] | undefined {
  const lines = readText(path)?.split(/\r\n?|\n/);

  return lines?.flatMap((line, index) => {
    if (line.trim() === '') return [];

    try {
      return [take.parse(JSON.parse(line))];
    } catch {
      throw new AgentError(
        `Line ${index + 1} of ${path} is not a recorded reply. Mend or ` +
          'delete that line, or name another file.',
      );
    }
  });
}

/** Makes sure that takes can be added, before any is paid for. */
export function openTape(path: string): Take[] {
  const takes = readTape(path) ?? [];

  append(path, /[^\n]$/.test(readText(path) ?? '') ? '\n' : '');
  return takes;
}

export function addTake(path: string, added: Take): void {
  const line = JSON.stringify(added, (_, value) =>
    typeof value === 'string' ? maskSecrets(value) : value,
  );

  append(path, `${line}\n`);
}

function append(path: string, text: string): void {
  try {
    appendFileSync(path, text);
  } catch (error) {
    throw new AgentError(`Cannot write ${path}: ${messageOf(error)}`);
  }
}
