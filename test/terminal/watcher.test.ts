import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { answersAt } from '../../course/lessons/answer.ts';
import { saveProgress } from '../../course/workspace/progress.ts';
import { openWorkspace } from '../../course/workspace/workspace.ts';
import { read, tempFolder, write } from '../support/files.ts';
import { openTerminal, terminalTest as test } from '../support/tmux.ts';

const answer = answersAt(1).get('llm.ts');
const adding = (line) => answer.replace('const body', `${line}\n  const body`);

async function openWatcher() {
  const home = tempFolder();
  const folder = join(home, 'workspace');
  const terminal = openTerminal(['learn'], {
    home,
    env: { AGENT_WORKSPACE: '' },
  });
  await terminal.see(
    /Lesson 1 of \d+[\s\S]*TODO: write runLLM[\s\S]*workspace\/llm\.ts:6/,
  );

  return { ...terminal, folder, save: (text) => write(folder, 'llm.ts', text) };
}

test('each save gets a verdict, whatever the code does', async () => {
  const { save, see, folder } = await openWatcher();

  save(
    answer.replace(
      '{ model, messages }',
      '{ model, messages: messages.slice(2) }',
    ),
  );
  await see(
    /seen .*\n\s*expected .*\n\s*look at .*llm\.ts:\d+\s+Request 1:\s+user +Two and two/,
  );

  save(adding('const = ;'));
  await see(/Syntax error[\s\S]*llm\.ts:9/);

  save(adding('process.exit(4);'));
  await see('ended the process (status 4)');

  rmSync(join(folder, 'llm.ts'));
  await see('llm.ts is missing');

  // A save in the middle of an endless loop does not wait for it.
  save(adding('while (true) {}'));
  await see('Checking…');

  // As vim and JetBrains editors save.
  write(folder, 'llm.ts~', adding('const count: number = "one";'));
  renameSync(join(folder, 'llm.ts~'), join(folder, 'llm.ts'));
  await see(
    /All 7 checks pass[\s\S]*llm\.ts:9 Type 'string' is not assignable/,
  );
});

test('single keys read, hint, diff, list, run, move on and quit', async () => {
  const { save, see, press, folder, screen } = await openWatcher();

  press('l');
  await see('A model is a function');
  press('Space');
  await see('who is speaking');

  press('h');
  await see('Hint 1 of 3');
  press('h');
  await see('Hint 2 of 3');
  press('d');
  await see(/- +throw new Error/);
  press('a');
  await see(/▸ +1 +Your first call\n +2 /);
  press('n');
  await see('Lesson 1 is not done');

  save(answer);
  await see('All 7 checks pass');
  press('r');
  await see(/Running your code \(lesson 1\)[\s\S]*Press any key/);
  press('x');
  await see('All 7 checks pass');

  press('n');
  await see(/Lesson 2 of \d+[\s\S]*TODO: write showLoader/);
  expect(screen().split('\n')[23]).toContain('q quit');
  expect(read(folder, 'llm.ts')).toBe(answer);

  press('q');
  await see('exit 0');
});

test('a late lesson names a file that was kept, and its place in the list', async () => {
  const folder = tempFolder();
  saveProgress(folder, { version: 1, lesson: 23, delivered: {}, hints: {} });

  const { progress } = openWorkspace(folder);
  const file = 'workflow/shipped.ts';
  write(folder, file, `// Mine\n${read(folder, file)}`);
  saveProgress(folder, { ...progress, lesson: 24 });

  const { see, press } = openTerminal(['learn'], {
    home: tempFolder(),
    env: { AGENT_WORKSPACE: folder },
  });
  await see('The course has a newer workflow/shipped.ts');

  press('a');
  await see(/▸ 24 +Telegram/);
});

test('keys that arrive together all count', async () => {
  const { see, press } = await openWatcher();

  press('hhh');
  await see('Hint 3 of 3');
});
