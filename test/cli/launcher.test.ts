import { spawnSync } from 'node:child_process';
import { readdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveProgress } from '../../course/workspace/progress.ts';
import { agentlings, aimedAt, bin } from '../support/cli.ts';
import { tempFolder, write } from '../support/files.ts';
import { setUp } from '../support/server.ts';

/** A workspace whose program is these lines. Gives a way to run it. */
function program(lines, files = {}) {
  const home = tempFolder();
  const env = { AGENT_WORKSPACE: home };

  saveProgress(home, { version: 1, lesson: 1, delivered: {}, hints: {} });
  write(home, 'package.json', '{ "type": "module" }');
  write(home, 'programs/01-first-call.ts', lines.join('\n'));
  for (const [file, text] of Object.entries(files)) write(home, file, text);

  return (more = {}) =>
    agentlings(['chat'], { home, env: { ...env, ...more } });
}

test.each([
  ['at once', 'fail();'],
  ['from a timer', 'setTimeout(fail);'],
  ['in a promise that nobody awaits', 'Promise.resolve().then(fail);'],
])('a bug that throws %s is traced to its own line', async (_, call) => {
  const run = program([
    'function fail(): void {',
    "  throw new Error('Oh no');",
    '}',
    call,
  ]);

  // The second run is from compiled code.
  for (const { stderr, status } of [await run(), await run()]) {
    expect(stderr).toMatch(
      /Error: Oh no\n +at .*a folder-\w+.programs.01-first-call\.ts:2:9/,
    );
    expect(stderr).not.toMatch(/function fail|run\.js|launch.main|:-\d/);
    expect(status).toBe(1);
  }
});

test('a stack leads to the file even if the cache is behind a link', async () => {
  const [real, AGENT_CACHE] = [tempFolder(), join(tempFolder(), 'link')];
  symlinkSync(real, AGENT_CACHE, 'junction');

  const { stderr } = await program(['throw new Error();'])({ AGENT_CACHE });
  const [, file] = /at .*?\(?((\w:)?[/\\].*\.ts):1:7/.exec(stderr);

  expect(realpathSync(file)).toMatch(/01-first-call\.ts$/);
});

test('the practice model is there as a fallback, in any case of letters', async () => {
  const { server, home } = await setUp();
  const env = { ...aimedAt(server), AGENT_MODEL: 'gone, Practice' };
  server.always({ status: 404, body: { error: { message: 'No such model' } } });

  const { stdout, status } = await agentlings(['chat', 'Hi'], { home, env });

  expect(stdout).toContain('practice model');
  expect(status).toBe(0);
});

test("the course's packages give their default and named exports", async () => {
  const run = program([
    "import pLimit, { limitFunction } from 'p-limit';",
    "import pg from 'pg';",
    "import path, { sep } from 'node:path';",
    "const { Hono } = await import('hono');",
    'const all = [pLimit, limitFunction, pg.Pool, Hono, path.join];',
    'console.log(all.map((it) => typeof it).join(), sep === path.sep);',
  ]);

  expect((await run()).stdout).toBe(`${Array(5).fill('function')} true\n`);
});

test('import.meta is that of the file itself, and text stays text', async () => {
  const run = program([
    "const é = 'import.meta.url 🙂';",
    'const { dirname } = import.meta;',
    "console.log(é, dirname, import.meta.resolve('./near.txt'));",
  ]);

  expect((await run()).stdout).toMatch(
    /^import\.meta\.url 🙂 .*programs file:.*\/programs\/near\.txt\n$/,
  );
});

test("a learner's own package may await as it loads", async () => {
  const run = program(["import word from 'slow';", 'console.log(word);'], {
    'node_modules/slow/package.json': '{ "type": "module" }',
    'node_modules/slow/index.js': "export default await 'loaded';",
  });

  expect((await run()).stdout).toBe('loaded\n');
});

test('a program may import a file that it names as it runs', async () => {
  const run = program([
    "const url = 'data:text/javascript,export default ' + process.argv.length;",
    'console.log((await import(url)).default);',
  ]);
  const { stdout, stderr } = await run();

  expect(stdout).toBe('2\n');
  expect(stderr).not.toContain('Warning');
});

test('compiled code that has been cut short is made again', async () => {
  const AGENT_CACHE = tempFolder();
  const run = program(["console.log('ran');"]);
  await run({ AGENT_CACHE });

  const compiled = readdirSync(AGENT_CACHE, { recursive: true }).filter(
    (name) => name.endsWith('.v8'),
  );
  for (const name of compiled) writeFileSync(join(AGENT_CACHE, name), 'half');

  expect(compiled).toHaveLength(2);
  expect((await run({ AGENT_CACHE })).stdout).toBe('ran\n');
});

test('Node 25 is named as too old', () => {
  const pretend = `Object.defineProperty(process.versions, 'node', { value: '25.9.0' })`;
  const args = [
    '--import',
    `data:text/javascript,${pretend}`,
    bin,
    'learn',
    'doctor',
  ];
  const { stderr, status } = spawnSync(process.execPath, args);

  expect(String(stderr)).toMatch(/^Node 25\.9\.0 is too old\. Install 26/);
  expect(status).toBe(1);
});
