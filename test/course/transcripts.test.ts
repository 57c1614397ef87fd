import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../bin/bundle.js';
import { wordsIn } from '../../course/present/demos.ts';
import { skipWithoutBrowser } from '../browser/skip.ts';
import { read, tempFolder } from '../support/files.ts';
import { makeWorkspace, starterFiles } from '../support/workspace.ts';
import { chosen } from './chosen.ts';
import { codeBlocks } from './markdown.ts';

const cache = tempFolder();
const { scripts } = JSON.parse(read(root, 'package.json'));

/** Runs a command as a page shows it, and gives all that it printed. */
async function run(command, cwd, env) {
  const [, file] = /^cat (?:workspace\/)?(.+)/.exec(command) ?? [];
  if (file) return read(env.AGENT_HOME, file);

  const [, input = '', script, rest = ''] =
    /^(?:echo "(.*)" \| )?npm (?:run )?(\w+)(?: -s)?(?: -- (.*))?$/.exec(
      command,
    ) ?? [];
  expect(scripts[script], `cannot run: ${command}`).toMatch(/^node /);

  const [, bin, ...first] = scripts[script].split(' ');
  const words = wordsIn(rest);

  // One file for both streams keeps their lines in order.
  const output = openSync(join(cwd, 'output'), 'w');
  const child = spawn(process.execPath, [join(root, bin), ...first, ...words], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['pipe', output, output],
  });
  child.stdin.on('error', () => undefined).end(input);
  await once(child, 'close');
  closeSync(output);

  return read(cwd, 'output');
}

/** `…` stands for part of a line. On a line of its own, for any lines. */
function patternOf(shown) {
  const lines = shown.split('\n').map((line) => {
    if (line.trim() === '…') return '(?:.*\\n)*?';

    const escaped = line.trimEnd().replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
    return `${escaped.replaceAll('…', '.*')} *\\n`;
  });
  return new RegExp(`^${lines.join('')}$`);
}

async function expectTrueTranscripts(page, workspaceFor) {
  const blocks = codeBlocks(read(root, page));
  const transcripts = blocks.filter(({ lang }) => lang?.startsWith('console'));
  expect(transcripts.length).toBeGreaterThan(0);

  const cwd = tempFolder();
  const home = tempFolder();

  for (const { lang, text } of transcripts) {
    const env = {
      AGENT_HOME: home,
      AGENT_WORKSPACE: workspaceFor(lang),
      AGENT_CACHE: cache,
    };

    for (const entry of text.split(/^\$ /m).slice(1)) {
      const [command, ...lines] = entry.split('\n');
      const shown = lines.join('\n').trim();

      let printed = await run(command, cwd, env);
      if (!shown.startsWith('▸'))
        printed = printed.replace(/^▸ Running .*\n/, '');

      expect
        .soft(`${printed.trim()}\n`, `${page}: ${command}`)
        .toSatisfy(
          (all) => patternOf(shown).test(all),
          `${page}\n$ ${command}\n${printed}\n--- but the page shows ---\n${shown}\n`,
        );
    }
  }
}

// Commands that start a browser are run by `npm run test:browser`.
const inBrowserSuite = Boolean(process.env.TEST_BROWSER);
const due = chosen.filter(
  ({ gives }) => gives.includes('browser/') === inBrowserSuite,
);

test.for(due)('the commands of $id print what it shows', async (lesson, t) => {
  if (inBrowserSuite) skipWithoutBrowser(t);

  const before = makeWorkspace(lesson.number, starterFiles(lesson));
  const after = makeWorkspace(lesson.number);

  await expectTrueTranscripts(`lessons/${lesson.id}/README.md`, (lang) =>
    lang === 'console before' ? before : after,
  );
});

test.skipIf(process.env.LESSONS || inBrowserSuite)(
  'the commands of the README print what it shows',
  async () => {
    await expectTrueTranscripts('README.md', () => process.env.AGENT_WORKSPACE);
  },
);
