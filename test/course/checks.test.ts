import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../bin/bundle.js';
import { runChecks } from '../../course/check/run.ts';
import { answersAt } from '../../course/lessons/answer.ts';
import { filesIn, lessonsUpTo } from '../../course/lessons/catalog.ts';
import { read, tempFolder, write } from '../support/files.ts';
import { starterFiles } from '../support/workspace.ts';
import { importsOf, touchedFiles } from './changes.ts';
import { chosen } from './chosen.ts';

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
    const folder = tempFolder();
    const answers = answersAt(lesson.number);

    beforeAll(() => {
      for (const [file, text] of answers) write(folder, file, text);
    });

    test('the starter loads, and fails on a TODO or an assertion', async () => {
      const { checks, failure } = await runChecks({
        folder: tempFolder(),
        lessons: [lesson],
        overlay: starterFiles(lesson),
      });

      expect(['todo', 'mismatch'], failure?.problem).toContain(failure?.kind);
      expect(checks.length).toBeGreaterThan(0);
      expect(failure?.place).toMatch(/\.ts:\d+$/);
    });

    test('the answer passes these checks and all earlier ones', async () => {
      expectAllPass(
        await runChecks({ folder, lessons: lessonsAtRisk(lesson) }),
      );
    });

    test('it knows at least two typical mistakes', () => {
      expect(mistakes.length).toBeGreaterThanOrEqual(2);
    });

    test.each(mistakes)('it catches code that $name', async (mistake) => {
      const answer = answers.get(mistake.file);
      expect(answer).toContain(mistake.replace);

      onTestFinished(() => write(folder, mistake.file, answer));
      write(
        folder,
        mistake.file,
        answer.replace(mistake.replace, () => mistake.with),
      );
      const { failure } = await runChecks({ folder, lessons: [lesson] });

      expect(failure?.problem).toContain(mistake.says);
    });
  });
}
