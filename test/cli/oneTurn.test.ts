import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  noCredit,
  unknownModel,
  wrongKey,
} from '../../course/practice/faults.ts';
import { defaultModel } from '../../src/config.ts';
import { agentlings } from '../support/cli.ts';
import { read, tempFolder, write } from '../support/files.ts';
import { setUp } from '../support/server.ts';

const chat = (options, ...args) => agentlings(['chat', ...args], options);
const saveNote = {
  calls: [{ name: 'write_note', args: { name: 'trip', text: 'boots' } }],
};

test('with nothing set up, the practice model uses a tool, and says what it is', async () => {
  const { status, stdout, stderr } = await chat(
    { home: tempFolder() },
    'What is the weather in Oslo?',
  );

  expect(status).toBe(0);
  expect(stdout).toMatch(/Oslo, Norway[\s\S]*practice data/);
  expect(stderr).toMatch(
    /finished agent.*not a language model[\s\S]*get_weather/,
  );
});

test('with a key, it asks the default model as that model requires', async () => {
  const { server, options } = await setUp();
  server.play(
    { text: 'One moment.', calls: [{ name: 'get_time' }] },
    '**Noon**\x1b[2J.',
  );

  const env = { ...options.env, NO_COLOR: '1', FORCE_COLOR: '1' };
  const { stdout, all } = await chat({ ...options, env }, 'Time?');
  const { body, headers } = server.requests[0];

  expect(stdout).toBe('**Noon**.\n');
  expect(all).not.toContain('\x1b');
  expect(body).toMatchObject({ model: defaultModel, reasoning_effort: 'none' });
  expect(Object.keys(body).join()).not.toMatch(/temperature|max_/);
  expect(headers.authorization).toBe(`Bearer ${env.OPENAI_API_KEY}`);
});

test('a .env saved on Windows is read, and --wire prints no key', async () => {
  const { server, home } = await setUp();
  const key = 'sk-from-the-file-123';
  server.play(`Your key is ${key}`);
  write(
    home,
    '.env',
    `\ufeffOPENAI_API_KEY="${key}"\r\n\r\n# mine\r\nAGENT_MODEL = 'small'\r\n`,
  );

  const { all } = await chat(
    { home, env: { OPENAI_API_KEY: '' } },
    '--wire',
    'Hi',
  );

  expect(server.requests[0].headers.authorization).toBe(`Bearer ${key}`);
  expect(all).toMatch(
    /→ POST \/v1\/chat\/completions[\s\S]*"model": "small"[\s\S]*← 200/,
  );
  expect(all).not.toContain(key);
});

test('threads are kept apart, and a piped text is one message', async () => {
  const options = { home: tempFolder() };
  await chat(
    { ...options, input: 'Good day.\r\nMy name is Ada.\r\n' },
    '--thread',
    'work',
  );

  expect(
    (await chat(options, '--thread=work', 'What is my name?')).stdout,
  ).toContain('Ada');
  const { messages } = JSON.parse(read(options.home, 'db.json'));
  expect(messages[0]).toMatchObject({
    thread: 'work',
    content: 'Good day.\r\nMy name is Ada.',
  });
});

test('a call waits across runs: no writes nothing, and yes writes', async () => {
  const { server, home, options } = await setUp();
  server.play(saveNote, saveNote, 'Saved.');

  const asked = await chat(options, 'Note it');
  expect(asked).toMatchObject({ status: 3, stdout: '' });
  expect(asked.stderr).toMatch(
    /write_note[\s\S]*"text": "boots"[\s\S]*--approve/,
  );

  // After the no, the model tries again, which needs a decision of its own.
  expect((await chat(options, '--deny')).status).toBe(3);
  expect(existsSync(join(home, 'notes'))).toBe(false);

  expect(await chat(options, '--approve')).toMatchObject({
    status: 0,
    stdout: 'Saved.\n',
  });
  expect(read(home, 'notes/trip.md')).toBe('boots');
  expect(await chat(options, '--approve')).toMatchObject({
    status: 1,
    stdout: '',
  });
});

test.each([
  ['a wrong key', wrongKey, /OPENAI_API_KEY/],
  ['no credit', noCredit, /no credit.*billing/s],
  ['an unknown model', unknownModel, /AGENT_MODEL/],
  ['a server that stalls', { hang: true }, /AGENT_TIMEOUT/],
  ['a server that is down', undefined, /Cannot reach 127/],
])(
  '%s gives advice, with no stack and no switch to practice',
  async (_, step, advice) => {
    const { server, home, options } = await setUp();
    if (step) server.always(step);
    else await server.close();

    const env = { ...options.env, AGENT_TIMEOUT: step?.hang ? '0.2' : '' };
    const { status, stdout, stderr } = await chat({ home, env }, 'Hi');

    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toMatch(advice);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(existsSync(join(home, 'db.json'))).toBe(false);
  },
);

test('a bad AGENT_TIMEOUT is not blamed on recall', async () => {
  const { home, options } = await setUp();
  await chat(options, '--thread', 'older', 'I keep ferrets');

  const env = {
    ...options.env,
    AGENT_TIMEOUT: '2m',
    AGENT_EMBEDDING_MODEL: '',
  };
  const { status, stderr } = await chat({ home, env }, 'Hi');

  expect(status).toBe(1);
  expect(stderr).toContain('AGENT_TIMEOUT must be seconds');
  expect(stderr).not.toContain('Recall');
});

test('a damaged db.json is named, and left untouched', async () => {
  const home = tempFolder();
  write(home, 'db.json', '{"messages": [{"role": "us');
  const { status, stderr } = await chat({ home }, 'Hi');

  expect(status).toBe(1);
  expect(stderr).toContain(join(home, 'db.json'));
  expect(read(home, 'db.json')).toBe('{"messages": [{"role": "us');
});

test.each([
  [['--nonsense']],
  [['--approve', 'Do it']],
  [['--solution', '99']],
  [[]],
])('chat %j is wrong usage', async (args) => {
  const { status, stdout, stderr } = await chat(
    { home: tempFolder() },
    ...args,
  );

  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain('--help');
});

test('a known command is run, and /forget deletes nothing unasked', async () => {
  const { server, options } = await setUp();
  server.play('Read.');

  const input = `${'a'.repeat(100_000)}\r\n`;
  expect((await chat({ ...options, input })).status).toBe(0);

  const refused = await chat(options, '/forget');
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain('run it in a terminal');

  expect((await chat(options, '/memory')).stderr).toContain('main: 2 messages');
  expect(server.requests).toHaveLength(1);
});

test('a wrong setting that is found as the program loads shows no stack', async () => {
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: '127.0.0.1:4318' };
  const { status, stderr } = await chat({ home: tempFolder(), env }, 'Hi');

  expect(status).toBe(1);
  expect(stderr).toMatch(/\nOTEL_\w+ must start with http.*\n$/);
});

test('/new as the message says how to reach the new thread', async () => {
  const { stderr } = await chat({ home: tempFolder() }, '/new');

  expect(stderr).toContain('--thread "chat-1"');
});
