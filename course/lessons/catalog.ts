import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../bin/bundle.js';
import { findLessonId, lessonIds, numberOf, programOf } from './folders.ts';
import type { Lesson } from './lesson.ts';

/** A file as it stands at the end of a lesson. */
export interface Edition {
  /** Its path in a workspace. */
  file: string;
  /** Where its text lies: in `solutions/` or in `src/`. */
  source: string;
  lesson: Lesson;
  isGiven: boolean;
}

export const lessons: Lesson[] = await Promise.all(
  lessonIds().map(async (id) => {
    const path = join(root, 'lessons', id, 'lesson.ts');
    const { manifest } = await import(pathToFileURL(path).href);

    return { ...manifest, id, number: numberOf(id) };
  }),
);

export function findLesson(typed: string | number): Lesson {
  const id = findLessonId(typed);

  return lessons.find((lesson) => lesson.id === id) as Lesson;
}

export function lessonsUpTo(number: number): Lesson[] {
  return lessons.filter((lesson) => lesson.number <= number);
}

/** The files that a lesson brings in or changes. */
export function editionsOf(lesson: Lesson): Edition[] {
  const folder = join(root, 'solutions', lesson.id);

  const edition = (file: string, isGiven: boolean): Edition => {
    const early = join(folder, file);
    const source = existsSync(early) ? early : join(root, 'src', file);

    return { file, source, lesson, isGiven };
  };

  return [
    ...Object.keys(lesson.writes).map((file) => edition(file, false)),
    ...lesson.gives.flatMap(expand).map((file) => edition(file, true)),
    { ...edition('main.ts', true), file: programOf(lesson.id) },
  ];
}

/** Every file of a workspace that has finished lesson `number`. */
export function editionsAt(number: number): Map<string, Edition> {
  const editions = lessonsUpTo(number).flatMap(editionsOf);

  return new Map(editions.map((edition) => [edition.file, edition]));
}

/** The files under a folder, with `/` between names on every system. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .map((file) => file.replaceAll('\\', '/'))
    .sort();
}

function expand(entry: string): string[] {
  if (!entry.endsWith('/')) return [entry];

  const named = lessons.flatMap((lesson) => [
    ...Object.keys(lesson.writes),
    ...lesson.gives,
  ]);
  const isNamedElsewhere = (file: string): boolean =>
    named.some(
      (name) =>
        name === file ||
        (name.endsWith('/') &&
          name.length > entry.length &&
          file.startsWith(name)),
    );

  return filesIn(join(root, 'src', entry))
    .map((file) => entry + file)
    .filter((file) => !isNamedElsewhere(file));
}
