import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { noCredit } from '../../course/practice/faults.ts';
import { startPracticeServer } from '../../course/practice/server.ts';
import { recorder } from '../../course/tape/record.ts';
import { replayer } from '../../course/tape/replay.ts';
import { runAgent } from '../../src/agent.ts';
import { generateObject } from '../../src/generateObject.ts';
import { llmFor } from '../../src/llmFor.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { clock, serve } from './serve.ts';

const provider = await serve('groq');
const deck = await startPracticeServer();
afterAll(() => deck.close());

let folder = '';
let tape = '';
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'tape-'));
  tape = join(folder, 'class.jsonl');
  vi.stubEnv('AGENT_MODEL', 'groq/real');
  vi.stubEnv('AGENT_PRACTICE_URL', deck.baseURL);
});
afterEach(() => rmSync(folder, { recursive: true }));

const load = (player) => deck.always(player(tape).step);
const say = async (userMessage, more = {}) => {
  const options = { tools: [clock], memory: tempMemory(), ...more };
  const llm = llmFor('practice');

  return (await runAgent({ userMessage, llm, ...options })).text;
};

test('a replay needs neither the same tool result nor the same typing', async () => {
  provider.play({ calls: [{ name: 'clock', id: 'xyz' }] }, 'It is noon.');
  load(recorder);
  await say('What time is it?');
  expect(provider.requests[1].body.messages.at(-1).tool_call_id).toBe('xyz');

  load(replayer);
  const run = vi.fn(() => 'midnight');
  const more = { tools: [{ ...clock, run }], system: 'Mine.', onEvent() {} };

  expect(await say(' what time  is it', more)).toBe('It is noon.');
  expect(run).toHaveBeenCalledOnce();
  expect(provider.requests).toHaveLength(2);
});

test('a request that was not recorded says so, and what was', async () => {
  provider.play('A limit.');
  load(recorder);
  await say('What is a context window?');
  load(replayer);

  await expect(say('Hello')).rejects.toThrow(
    /^This request was not recorded.*\n {2}What is a context window\?$/,
  );
});

test('the reply to a call that worked never answers one that failed', async () => {
  provider.play({ calls: [{ name: 'clock' }] }, 'Done.');
  load(recorder);
  await say('Wind the clock');
  load(replayer);

  const tools = [{ ...clock, run: () => Promise.reject(new Error('Stuck')) }];
  await expect(say('Wind the clock', { tools })).rejects.toThrow(/outcome/);
});

test('an agent with no memory does not seem to remember', async () => {
  provider.play('Hello.', 'Ada.');
  const chat = async (memory) => {
    await say('I am Ada', { memory });
    return say('Who am I?', { memory });
  };
  load(recorder);
  await chat(tempMemory());
  load(replayer);

  expect(await chat(tempMemory())).toBe('Ada.');
  await expect(say('Who am I?')).rejects.toThrow(/recorded after "I am Ada"/);
});

test('the file has no key, system prompt or earlier conversation', async () => {
  const memory = tempMemory();
  await memory.addMessages([
    { role: 'user', content: 'My private worry' },
    { role: 'assistant', content: 'A private answer' },
  ]);
  provider.play('You said KEY-of-groq.');
  load(recorder);
  await say('My key is KEY-of-groq', { memory, system: 'A private profile' });

  const text = readFileSync(tape, 'utf8');
  expect(text).toContain('You said [secret].');
  expect(text).not.toMatch(/KEY-of-groq|private/);
});

test('a picture reaches the model, and stays out of the file', async () => {
  const url = 'data:image/png;base64,AAAA';
  const messages = [{ role: 'user', content: 'Look', images: [url] }];
  provider.play('A dot.');
  load(recorder);
  await llmFor('practice')({ messages });

  const [, picture] = provider.requests[0].body.messages[0].content;
  expect(picture.image_url).toEqual({ url });
  expect(readFileSync(tape, 'utf8')).not.toContain('AAAA');
});

test('an object and its repair are replayed', async () => {
  const schema = z.object({ n: z.number() });
  const ask = { schema, prompt: 'One', llm: llmFor('practice') };
  provider.play('{"n":"1"}', '{"n":1}');
  load(recorder);
  const recorded = await generateObject(ask);
  load(replayer);

  expect(await generateObject(ask)).toEqual(recorded);
});

test("the provider's failure is shown as it is, and not recorded", async () => {
  provider.play(noCredit);
  load(recorder);

  await expect(say('Hi')).rejects.toThrow(/^127.* has no credit/);
  expect(() => replayer(tape)).toThrow(/no recording/);
});

test('a file saved by an editor is added to, and the later take wins', async () => {
  provider.play('One.', 'Two.');
  load(recorder);
  await say('Hi');
  writeFileSync(tape, `\ufeff\r\n${readFileSync(tape, 'utf8').trim()}`);
  load(recorder);
  await say('Hi');
  load(replayer);

  expect(await say('Hi')).toBe('Two.');
});

test('a file that is not a recording is named, and left alone', () => {
  writeFileSync(tape, 'My notes');

  expect(() => recorder(tape)).toThrow(/Line 1 of .*class.jsonl/);
  expect(readFileSync(tape, 'utf8')).toBe('My notes');
});

test('npm start records, then replays with nothing sent to any service', async () => {
  const start = (flag) =>
    promisify(execFile)(
      process.execPath,
      [
        join(process.cwd(), 'bin/agentlings.js'),
        'chat',
        '--reference',
        flag,
        tape,
        'Rain in Oslo?',
      ],
      {
        cwd: folder,
        env: {
          ...process.env,
          AGENT_HOME: folder,
          AGENT_WEATHER_URL: provider.url,
        },
      },
    );
  const calls = [{ name: 'get_weather', args: { city: 'Oslo' } }];
  provider.play({ calls }, 'Take a coat.');

  expect((await start('--record')).stdout).toBe('Take a coat.\n');
  provider.reset();
  const { stdout, stderr } = await start('--replay');

  expect(stdout).toBe('Take a coat.\n');
  expect(stderr).toContain('a replay of groq/real');
  expect([...provider.requests, ...provider.others]).toEqual([]);
});
