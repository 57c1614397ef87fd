import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { read, tempFolder, write } from '../support/files.ts';
import { setUp } from '../support/server.ts';
import { openTerminal, terminalTest as test } from '../support/tmux.ts';

test('the pieces go forwards and back, and are cut again for a larger font', async () => {
  const { see, press, screen, tmux } = openTerminal(['learn', 'present', '1'], {
    home: tempFolder(),
  });

  await see(/Lesson 1: Your first call[\s\S]*llm\.ts\s+runLLM/);
  press('Right');
  await see(
    /1\/1 +llm\.ts +runLLM[\s\S]*\n\+ +const body[\s\S]*tidy\(completion\)/,
  );
  expect(screen('-e')).toContain('\x1b[95mawait');

  tmux('resize-window', '-x', '60', '-y', '20');
  await see(/1\/2 +llm\.ts[\s\S]*const body/);
  press('Space');
  await see(/2\/2 +llm\.ts[\s\S]*tidy\(completion\)[\s\S]*q quit/);
  press('Left');
  await see('1/2');

  press('q');
  await see('exit 0');
});

test("the solution runs on data of its own, and leaves the presenter's alone", async () => {
  const home = tempFolder();
  const scratch = tempFolder();
  const said = { role: 'user', content: 'My name is Private.' };
  const own = JSON.stringify({
    messages: [{ ...said, user: 'me', thread: 'lesson-3' }],
  });
  write(home, 'db.json', own);
  write(home, '.env', `AGENT_DB='${join(home, 'db.json')}'`);

  const { see, press, type } = openTerminal(['learn', 'present', '3'], {
    home,
    env: { TMPDIR: scratch, AGENT_WORKSPACE: '' },
  });

  await see('Lesson 3');
  press('m');
  type('What is my name?');
  await see(/Running solution 3[\s\S]*I don't know[\s\S]*Press any key/);
  press('x');
  await see('Lesson 3: Memory');

  press('r', 'Enter');
  await see(/"My name is Ada\."[\s\S]*Noted\.\s+Press any key/);
  press('x');
  await see('Run it 2/3');
  press('m', 'Up', 'Enter');
  await see(/Your name is Ada\.\s+Press any key/);
  press('x');
  await see('Run it 2/3');

  press('q');
  await see('exit 0');
  expect(readdirSync(home).sort()).toEqual(['.env', 'db.json']);
  expect(read(home, 'db.json')).toBe(own);
  expect(readdirSync(scratch).join()).not.toContain('agentlings');
});

test('q and Ctrl-C quit at the prompt after a run', async () => {
  for (const [key, status] of [
    ['q', 0],
    ['C-c', 130],
  ]) {
    const { see, press, tmux } = openTerminal(['learn', 'present', '1'], {
      home: tempFolder(),
    });

    await see('Lesson 1');
    press('r', 'Enter');
    await see('Press any key');
    press(key);
    await see(new RegExp(`Noted[\\s\\S]*exit ${status}`));
    expect(tmux('display', '-p', '#{alternate_on}').trim()).toBe('0');
  }
});

test('a line of 80 columns is whole on a screen of 80', async () => {
  const { see, press } = openTerminal(['learn', 'present', '2'], {
    home: tempFolder(),
  });

  await see('Lesson 2');
  press('Right');
  await see(/^(?=\/\*\* Spins).{77} \*\/\nexport function showLoader/m);
});

test('a key is not shown when it is typed, or when a model repeats it', async () => {
  const { server, options } = await setUp();
  const key = options.env.OPENAI_API_KEY;
  server.always({ text: `It is ${key}.` });

  const { see, press, type, screen } = openTerminal(
    ['learn', 'present', '1'],
    options,
  );

  await see('Lesson 1');
  press('m', `Is it ${key}`);
  await see('> Is it [secret]');
  type('?');
  await see(
    /"Is it \[secret\]\?"[\s\S]*It is \[secret\]\.[\s\S]*Press any key/,
  );

  expect(screen('-S', '-')).not.toContain(key);
});

test('a recording is kept, and Ctrl-C ends a run but not the presentation', async () => {
  const { server, home, options } = await setUp();
  const { see, press, type } = openTerminal(['learn', 'present', '3'], options);

  server.always('Hello, class.');
  await see('Lesson 3');
  press('m');
  press('--', '--record class.jsonl Hello', 'Enter');
  await see(/Hello, class\.[\s\S]*Press any key/);
  press('x');
  await see('Lesson 3: Memory');

  // A key that comes during a run does not answer the prompt after it.
  server.always(() => {
    press('Right');
    return 'Still here.';
  });
  press('m');
  type('And now?');
  await see(/Still here\.[\s\S]*Press any key/);
  press('x');
  await see('Lesson 3: Memory');

  server.always({ hang: true });
  press('m');
  type('Are you there?');
  await expect.poll(() => server.requests, { timeout: 60_000 }).toHaveLength(3);
  press('C-c');
  await see(/Are you there[\s\S]*Press any key/);
  press('x');
  await see('Lesson 3: Memory');

  press('C-c');
  await see('exit 130');
  expect(read(home, 'class.jsonl')).toContain('Hello, class.');
});
