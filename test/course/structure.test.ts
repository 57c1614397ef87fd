import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { root } from '../../bin/bundle.js';
import { answersAt } from '../../course/lessons/answer.ts';
import { editionsOf, filesIn, lessons } from '../../course/lessons/catalog.ts';
import { read } from '../support/files.ts';
import { chosen } from './chosen.ts';
import { codeBlocks, linkedFiles } from './markdown.ts';

const linksOf = (page) =>
  linkedFiles(read(root, page)).map((link) =>
    resolve(root, dirname(page), link),
  );

describe.skipIf(process.env.LESSONS)('the course', () => {
  const inSrc = filesIn(join(root, 'src'));

  test('lessons are numbered from 1 with no gap', () => {
    expect(lessons.map(({ number }) => number)).toEqual(
      lessons.map((_, i) => i + 1),
    );
  });

  test('every file of src/ enters in exactly one lesson', () => {
    const entering = lessons
      .flatMap(editionsOf)
      .filter(({ source, file }) => source === join(root, 'src', file));

    expect(entering.map(({ file }) => file).sort()).toEqual(inSrc);
  });

  test('a workspace that took every answer is the finished agent', () => {
    const answers = answersAt(lessons.length);

    for (const file of inSrc) {
      expect(answers.get(file), file).toBe(read(root, `src/${file}`));
    }
  });

  test('the loop does not change after lesson 8', () => {
    expect(answersAt(8).get('agent.ts')).toBe(read(root, 'src/agent.ts'));
  });

  test('every link in the README and the manual leads to a file', () => {
    const pages = filesIn(join(root, 'docs')).filter((file) =>
      file.endsWith('.md'),
    );
    const links = ['README.md', ...pages.map((page) => `docs/${page}`)].flatMap(
      linksOf,
    );

    expect(links.length).toBeGreaterThan(lessons.length);
    expect(links.filter((path) => !existsSync(path))).toEqual([]);
  });
});

describe.each(chosen)('$id', (lesson) => {
  const text = `lessons/${lesson.id}/README.md`;
  const walkthrough = `solutions/${lesson.id}/README.md`;

  test('its solution links every file of the answer, and holds no other', () => {
    const editions = editionsOf(lesson);
    const folder = join(root, 'solutions', lesson.id);
    const held = filesIn(folder)
      .filter((file) => file !== 'README.md')
      .map((file) => join(folder, file));

    const written = editions
      .filter(({ isGiven }) => !isGiven)
      .map(({ source }) => source);
    expect(linksOf(walkthrough)).toEqual(
      expect.arrayContaining([...written, ...held]),
    );
    expect(editions.map(({ source }) => source)).toEqual(
      expect.arrayContaining(held),
    );
  });

  test('its links lead to files', () => {
    const links = [text, walkthrough].flatMap(linksOf);

    expect(links.filter((path) => !existsSync(path))).toEqual([]);
  });

  test('its text names each file and function to write', () => {
    for (const name of Object.entries(lesson.writes).flat(2)) {
      expect(read(root, text)).toContain(name);
    }
  });

  test('its code blocks are of kinds that the tests know', () => {
    const kinds = [
      'ts',
      'console',
      'console before',
      'json',
      'text',
      'mermaid',
      'ini',
    ];

    for (const { lang } of codeBlocks(read(root, text)))
      expect(kinds).toContain(lang);
  });
});
