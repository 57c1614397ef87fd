import { join, resolve } from 'node:path';
import { writeWhole } from '../../bin/bundle.js';
import { setting } from '../../src/config.ts';
import { AgentError } from '../../src/errors.ts';
import { readText } from '../../src/text/file.ts';
import { isObject, parseJson } from '../../src/text/json.ts';
import { lessonIds, numberOf } from '../lessons/folders.ts';

export interface Progress {
  version: 1;
  /** The lesson that the learner is on. */
  lesson: number;
  /** `next` has found that every lesson passes. */
  isFinished?: boolean;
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
  if (text === undefined) return undefined;

  const progress = parseJson(text);
  if (!isProgress(progress)) {
    throw new AgentError(
      `${path} is damaged, or from a newer release. Your code is safe: ` +
        'delete that file, then run `npm run learn -- goto N`.',
    );
  }
  return progress;
}

export function saveProgress(folder: string, progress: Progress): void {
  writeWhole(progressPath(folder), `${JSON.stringify(progress, null, 2)}\n`);
}

/** False again while the learner has gone back to an earlier lesson. */
export function hasFinished({ isFinished, lesson }: Progress): boolean {
  return isFinished === true && lesson === lessonIds().length;
}

function progressPath(folder: string): string {
  return join(folder, '.agentlings', 'progress.json');
}

function isProgress(value: unknown): value is Progress {
  if (!isObject(value)) return false;
  const { version, lesson, delivered, hints } = value;

  return (
    version === 1 &&
    lessonIds().some((id) => numberOf(id) === lesson) &&
    isObject(delivered) &&
    isObject(hints)
  );
}
