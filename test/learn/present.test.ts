import { readdirSync } from 'node:fs';
import { stripVTControlCharacters as bare } from 'node:util';
import { beforeAll, expect, test, vi } from 'vitest';
import { goto } from '../../course/learn/move.ts';
import { check } from '../../course/learn/status.ts';
import { answersAt } from '../../course/lessons/answer.ts';
import { findLesson, lessons } from '../../course/lessons/catalog.ts';
import { changeOf } from '../../course/present/change.ts';
import { demosOf, ownDemo } from '../../course/present/demos.ts';
import { highlight } from '../../course/present/highlight.ts';
import { cutToFit } from '../../course/present/pieces.ts';
import { present } from '../../course/present/present.ts';
import {
  codeSlide,
  frameLines,
  messageSlide,
} from '../../course/present/slides.ts';
import { openWorkspace } from '../../course/workspace/workspace.ts';
import { chalk } from '../../src/text/colour.ts';
import { agentlings } from '../support/cli.ts';
import { read, tempFolder } from '../support/files.ts';
import { starterFiles } from '../support/workspace.ts';

beforeAll(() => {
  chalk.level = 1;
});

const isCode = (line) => line && !line.includes("'TODO: write");
const squeezed = (text) => bare(text).replace(/^[+-]|\s/gm, '');

/** The lines of a text that no row with this mark accounts for. */
function untouched(text, rows, mark) {
  const lines = text.split('\n');

  for (const row of rows.filter((each) => each.mark === mark)) {
    expect(lines[row.line - 1]).toBe(row.text);
    lines[row.line - 1] = '';
  }
  return lines.filter(isCode);
}

test.for(lessons)(
  'the pieces of $id fit, and hold its whole change',
  (lesson) => {
    const change = changeOf(lesson);
    const start = starterFiles(lesson);
    const answer = answersAt(lesson.number);

    for (const [columns, height] of [
      [80, 24],
      [60, 20],
    ]) {
      const pieces = cutToFit(change, { columns, lines: height - frameLines });

      // Less the removed lines, the start is the answer less the added ones.
      for (const file of Object.keys(lesson.writes)) {
        const rows = pieces.flatMap((it) => (it.file === file ? it.rows : []));

        expect(untouched(answer.get(file), rows, '+')).toEqual(
          untouched(start.get(file), rows, '-'),
        );
      }

      for (const [at, { rows }] of pieces.entries()) {
        const { top, body, keys } = codeSlide(pieces, at, columns);
        const lines = bare([top, '', body, '', keys].join('\n')).split('\n');

        expect(lines.length).toBeLessThanOrEqual(height);
        expect(lines.filter((line) => line.length > columns)).toEqual([]);
        expect(squeezed(body)).toBe(
          squeezed(rows.map(({ text }) => ` ${text}`).join('\n')),
        );
      }
    }
    expect(demosOf(lesson).length).toBeGreaterThan(0);
  },
);

test.for(lessons)('at 80 columns, $id wraps only longer code', (lesson) => {
  const pieces = cutToFit(changeOf(lesson), { columns: 80, lines: 20 });

  for (const [at, { rows }] of pieces.entries()) {
    const lines = bare(codeSlide(pieces, at, 80).body).split('\n');
    const whole = rows.filter(
      ({ text }) => text.length <= 80 || /^\s*(\/[/*]|\*)/.test(text),
    );

    for (const { mark, text } of whole) {
      const line = lines.find(
        (it) =>
          it === `${mark} ${text}` ||
          it === (mark === ' ' ? text : text.replace(/^ /, mark)),
      );
      expect(line, text).toBeDefined();
    }
  }
});

test("functions come in the lesson's order, and imports last", () => {
  expect(changeOf(findLesson(5)).map(({ name }) => name)).toEqual([
    'readCall',
    'runTool',
    'getWeather',
    'runAgent',
    'imports',
  ]);
});

test('a keyword is coloured, unless it is a name or in a string', () => {
  const { magentaBright: keyword, yellow, cyan } = chalk;

  expect(highlight("return { type: 'if // no', a: b.type }; // if")).toBe(
    `${keyword('return')} { type: ${yellow("'if // no'")}, a: b.type }; ${cyan('// if')}`,
  );
});

test('the demos are the commands under "Run it"', () => {
  expect(demosOf(findLesson(7))).toMatchObject([
    { args: ['chat'], input: 'Save a note called trip saying pack boots' },
    { args: ['chat', '--approve'], input: undefined },
  ]);
  expect(demosOf(findLesson(20))[1].args).toEqual([
    'workflow',
    'resume',
    'trip',
    '{"choice": 7}',
  ]);
});

test('a lesson that carries on from its opening command runs that first', () => {
  const shown = (lesson) => demosOf(lesson).map((demo) => demo.shown);

  for (const [number, opening] of [
    [8, 'echo "Send a postcard from Oslo" | npm start -- --thread broken'],
    [27, 'npm start -- "What is the weather in Oslo?" "What about Lima?"'],
  ]) {
    const lesson = findLesson(number);

    expect(shown(lesson)).toEqual([
      opening,
      ...shown({ ...lesson, reusesOpening: false }),
    ]);
  }
});

test.for([
  [`What's "up" in Oslo?`, [`What's "up" in Oslo?`]],
  ['--naive "open the door"', ['--naive', 'open the door']],
  ['"Save a note" "[Allow]"', ['Save a note', '[Allow]']],
  ['', []],
])('the line %j is read as the presenter means it', ([line, args]) => {
  expect(ownDemo(line).args).toEqual(['chat', ...args]);
});

test('a key stays hidden at every moment while it is pasted', ({
  onTestFinished,
}) => {
  const key = 'sk-ZZZZ0123456789';
  vi.stubEnv('OPENAI_API_KEY', key);
  onTestFinished(() => void vi.unstubAllEnvs());

  for (let length = 0; length <= key.length; length++) {
    const { body } = messageSlide(`Use ${key.slice(0, length)}`);

    expect(body).toContain('Use ');
    expect(body).not.toContain('Z');
  }
});

test('without a terminal it prints the pieces, and makes no file', async () => {
  const home = tempFolder();
  const { stdout, status } = await agentlings(['learn', 'present', '3'], {
    home,
    env: { AGENT_WORKSPACE: '' },
  });

  expect(stdout).toMatch(
    /^Lesson 3: Memory[\s\S]*1\/3 +memory\.ts +addMessages[\s\S]*\n\+ +await db\.write\(\);[\s\S]*3\/3 +systemPrompt\.ts/,
  );
  expect(status).toBe(0);
  expect(readdirSync(home)).toEqual([]);
});

test('it asks for one lesson that exists', async () => {
  await expect(present([])).rejects.toThrow('Say which lesson');
  await expect(present(['3', '4'])).rejects.toThrow('Say which lesson');
  await expect(present(['99'])).rejects.toThrow('There is no lesson "99"');
});

test('a latecomer with no workspace joins with one goto', async () => {
  const folder = tempFolder();
  const { text } = await goto(openWorkspace(folder), '5');

  expect(bare(text)).toContain('Lesson 5');
  expect(read(folder, 'toolRunner.ts')).toContain('TODO');
  expect((await check(openWorkspace(folder), '4')).status ?? 0).toBe(0);
});
