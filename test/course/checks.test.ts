import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { root } from '../../bin/bundle.js';
import { runChecks } from '../../course/check/run.ts';
import { answersAt } from '../../course/lessons/answer.ts';
import { filesIn, lessonsUpTo } from '../../course/lessons/catalog.ts';
import { read, tempFolder } from '../support/files.ts';
import { starterFiles } from '../support/workspace.ts';
import { importsOf, touchedFiles } from './changes.ts';
import { chosen } from './chosen.ts';

const run = (lessons, overlay) =>
  runChecks({ folder: tempFolder(), lessons, overlay });

/** The lesson, and each earlier one whose checks reach code that it changes. */
function lessonsAtRisk({ number }) {
  const touched = touchedFiles(answersAt(number), answersAt(number - 1));

  return lessonsUpTo(number).filter((lesson) => {
    const folder = join(root, 'lessons', lesson.id);
    const checks = filesIn(folder)
      .map((file) => read(folder, file))
      .join();

    return (
      lesson.number === number ||
      importsOf('', checks).some((file) => touched.has(file))
    );
  });
}

function expectAllPass({ checks, passed, failure }) {
  expect(failure, checks[passed]?.name).toBeUndefined();
  expect(passed).toBeGreaterThan(0);
  expect(passed).toBe(checks.length);
}

test('src/ passes the checks of every lesson', async () => {
  expectAllPass(
    await runChecks({ folder: join(root, 'src'), lessons: chosen }),
  );
});

for (const lesson of chosen) {
  const { mistakes } = await import(`../../lessons/${lesson.id}/mistakes.ts`);

  describe(lesson.id, () => {
    test('the starter loads, and fails on a TODO or an assertion', async () => {
      const { checks, failure } = await run([lesson], starterFiles(lesson));

      expect(['todo', 'mismatch'], failure?.problem).toContain(failure?.kind);
      expect(checks.length).toBeGreaterThan(0);
      expect(failure?.place).toMatch(/\.ts:\d+$/);
    });

    test('the answer passes these checks and all earlier ones', async () => {
      expectAllPass(await run(lessonsAtRisk(lesson), answersAt(lesson.number)));
    });

    test('it knows at least two typical mistakes', () => {
      expect(mistakes.length).toBeGreaterThanOrEqual(2);
    });

    test.each(mistakes)('it catches code that $name', async (mistake) => {
      const files = answersAt(lesson.number);
      const answer = files.get(mistake.file);
      expect(answer).toContain(mistake.replace);

      files.set(
        mistake.file,
        answer.replace(mistake.replace, () => mistake.with),
      );
      const { failure } = await run([lesson], files);

      expect(failure?.problem).toContain(mistake.says);
    });
  });
}
