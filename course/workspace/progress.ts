import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setting } from '../../src/config.ts';
import { AgentError } from '../../src/errors.ts';
import { readText } from '../../src/text/file.ts';

export interface Progress {
  version: 1;
  /** The lesson that the learner is on. */
  lesson: number;
  /** Each file that the course has put here, with a hash of what it wrote. */
  delivered: Record<string, string>;
  /** How many hints have been shown, by lesson. */
  hints: Record<string, number>;
}

export function workspaceFolder(): string {
  return resolve(setting('AGENT_WORKSPACE') ?? 'workspace');
}

/** Undefined if the course has not been started in this folder. */
export function readProgress(folder: string): Progress | undefined {
  const path = progressPath(folder);
  const text = readText(path);
  if (!text?.trim()) return undefined;

  const progress = parse(text);
  if (progress?.version !== 1 || !Number.isInteger(progress.lesson)) {
    throw new AgentError(
      `${path} is damaged, or from a newer release. Your code is safe: ` +
        'delete that file, then run `npm run learn -- goto N`.',
    );
  }
  return { delivered: {}, hints: {}, ...progress } as Progress;
}

export function saveProgress(folder: string, progress: Progress): void {
  writeWhole(progressPath(folder), `${JSON.stringify(progress, null, 2)}\n`);
}

/** Writes a file so that a crash leaves the old text or the new, not half. */
export function writeWhole(path: string, contents: string | Buffer): void {
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);

  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, path);
}

function progressPath(folder: string): string {
  return join(folder, '.agentlings', 'progress.json');
}

function parse(text: string): Partial<Progress> | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
