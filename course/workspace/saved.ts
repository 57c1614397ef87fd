import * as fs from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../../bin/bundle.js';
import type { Progress } from './progress.ts';

/** What is needed to take a change back. */
export interface UndoStep {
  /** What the learner typed, such as `take llm.ts`. */
  command: string;
  files: string[];
  /** Set if the command also moved to another lesson. */
  progress?: Progress;
}

/** Copies files into a new numbered folder, which is never cleared out. */
export function saveCopies(folder: string, files: string[]): string {
  const number = (savedNumbers(folder).at(-1) ?? 0) + 1;
  const copies = savedFolder(folder, number);
  fs.mkdirSync(copies, { recursive: true });

  for (const file of files) {
    const path = join(folder, file);
    if (!fs.existsSync(path)) continue;

    writeWhole(join(copies, file), fs.readFileSync(path));
  }
  return copies;
}

/** Call this before changing the step's files. */
export function rememberForUndo(folder: string, step: UndoStep): void {
  const copies = saveCopies(folder, step.files);

  writeWhole(join(copies, 'undo.json'), JSON.stringify(step));
}

/** Puts the last step's files back, first saving what is there now. */
export function undoLastStep(
  folder: string,
): { step: UndoStep; savedIn: string } | undefined {
  const copies = savedNumbers(folder)
    .map((number) => savedFolder(folder, number))
    .findLast((path) => fs.existsSync(join(path, 'undo.json')));
  if (!copies) return undefined;

  const record = join(copies, 'undo.json');
  const step: UndoStep = JSON.parse(fs.readFileSync(record, 'utf8'));
  const savedIn = saveCopies(folder, step.files);

  for (const file of step.files) {
    const copy = join(copies, file);
    const path = join(folder, file);

    if (fs.existsSync(copy)) writeWhole(path, fs.readFileSync(copy));
    else fs.rmSync(path, { force: true });
  }
  fs.rmSync(record);

  return { step, savedIn };
}

function savedFolder(folder: string, number: number | '' = ''): string {
  return join(folder, '.agentlings', 'saved', String(number));
}

function savedNumbers(folder: string): number[] {
  if (!fs.existsSync(savedFolder(folder))) return [];

  return fs
    .readdirSync(savedFolder(folder))
    .map(Number)
    .filter(Number.isInteger)
    .sort((a, b) => a - b);
}
