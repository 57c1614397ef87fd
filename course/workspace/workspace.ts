import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join, relative } from 'node:path';
import { root, writeWhole } from '../../bin/bundle.js';
import { AgentError } from '../../src/errors.ts';
import { answerText } from '../lessons/answer.ts';
import { editionsAt, findLesson, lessons } from '../lessons/catalog.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { starterText } from '../lessons/starter.ts';
import {
  type Progress,
  readProgress,
  saveProgress,
  workspaceFolder,
} from './progress.ts';
import { linkPackages, projectFiles } from './project.ts';
import { saveCopies } from './saved.ts';

export interface Workspace {
  folder: string;
  progress: Progress;
}

export interface Delivery {
  added: string[];
  refreshed: string[];
  /** Given files that have a newer text, but that the learner has edited. */
  outdated: string[];
}

const partOfTheCourse = /^($|(src|solutions|lessons|course)($|[/\\]))/;

/** Opens the learner's workspace, making it if need be, and updates it. */
export function openWorkspace(
  folder: string = workspaceFolder(),
): Workspace & Delivery {
  if (partOfTheCourse.test(relative(root, folder))) {
    throw new AgentError(
      `${folder} is part of the course. Set AGENT_WORKSPACE to a folder of ` +
        'your own.',
    );
  }

  const start: Progress = { version: 1, lesson: 1, delivered: {}, hints: {} };
  const workspace = { folder, progress: readProgress(folder) ?? start };

  deliverProjectFiles(workspace);
  linkPackages(folder);

  return { ...workspace, ...deliverFiles(workspace) };
}

/** Keeps tsconfig.json and the like there, and up to date unless edited. */
function deliverProjectFiles(workspace: Workspace): void {
  const due = Object.entries(projectFiles).filter(([file, text]) => {
    const own = readOwn(workspace, file);
    if (own === undefined) return true;

    return own !== text && isAsDelivered(workspace, file);
  });

  if (due.length > 0) writeFiles(workspace, new Map(due));
}

export function currentLesson({ progress }: Workspace): Lesson {
  return findLesson(progress.lesson);
}

/**
 * Adds the files that the current lesson needs, and brings given files up to
 * date. A file that the learner has written or edited is never touched.
 */
export function deliverFiles(workspace: Workspace): Delivery {
  const { folder, progress } = workspace;
  const delivery: Delivery = { added: [], refreshed: [], outdated: [] };
  const texts = new Map<string, string>();

  for (const [file, edition] of editionsAt(progress.lesson)) {
    const own = readOwn(workspace, file);
    const delivered = progress.delivered[file];

    if (own === undefined && delivered === undefined) {
      const isNew = edition.lesson.number === progress.lesson;

      texts.set(file, isNew ? starterText(edition) : answerText(edition));
      delivery.added.push(file);
      continue;
    }

    const latest = edition.isGiven && own ? answerText(edition) : undefined;
    if (!own || !latest || !delivered || hashOf(latest) === delivered) continue;

    // Someone who has gone back a few lessons keeps the later edition.
    const final = editionsAt(lessons.length).get(file) ?? edition;
    if (hashOf(answerText(final)) === delivered) continue;

    if (isAsDelivered(workspace, file)) {
      texts.set(file, latest);
      delivery.refreshed.push(file);
    } else if (own !== latest) {
      delivery.outdated.push(file);
    }
  }

  if (delivery.refreshed.length > 0) saveCopies(folder, delivery.refreshed);
  if (texts.size > 0 || readProgress(folder)?.lesson !== progress.lesson) {
    writeFiles(workspace, texts);
  }

  return delivery;
}

/** Writes the course's text into files, and saves the progress. */
export function writeFiles(
  { folder, progress }: Workspace,
  texts: Map<string, string>,
): void {
  for (const [file, text] of texts) {
    writeWhole(join(folder, file), text);
    progress.delivered[file] = hashOf(text);
  }
  saveProgress(folder, progress);
}

/** A file's text, whatever line endings the learner's editor gave it. */
export function readOwn(
  { folder }: Workspace,
  file: string,
): string | undefined {
  const path = join(folder, file);
  if (!fs.existsSync(path)) return undefined;

  const text = new TextDecoder().decode(fs.readFileSync(path));
  return text.replaceAll('\r\n', '\n');
}

/** Whether a file is just as the course last wrote it. */
export function isAsDelivered(workspace: Workspace, file: string): boolean {
  const own = readOwn(workspace, file);

  return (
    own !== undefined && hashOf(own) === workspace.progress.delivered[file]
  );
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}
