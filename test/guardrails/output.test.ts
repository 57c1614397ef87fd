import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { runAgent } from '../../src/agent.ts';
import { generateObject } from '../../src/generateObject.ts';
import { chain, processText, wholeText } from '../../src/guardrails/filter.ts';
import { masking } from '../../src/guardrails/mask.ts';
import {
  processOutput,
  withOutputProcessors,
} from '../../src/guardrails/output.ts';
import { runLLM } from '../../src/llm.ts';
import { act, says, scene, serve } from './scene.ts';

const server = await serve();
const userMessage = 'Hi';
const mask = masking(['open-sesame']);

// So few letters make secrets overlap, repeat and contain each other.
const letters = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom('a', 'b', '$'), minLength, maxLength });
const secretLists = fc.array(letters(1, 5), { minLength: 1, maxLength: 3 });
const chunkings = fc.array(letters(0, 6));
const seeded = { seed: 16, numRuns: 1000 };

/** The same rule by other means: the leftmost match, and of those the longest. */
function byRegExp(text, secrets) {
  const choices = secrets.toSorted((a, b) => b.length - a.length).join('|');

  return text.replace(
    new RegExp(choices.replaceAll('$', '\\$'), 'g'),
    '[secret]',
  );
}

test('every chunking gives the same result as the whole', async () => {
  const same = async (first, second, pieces) => {
    const processors = [masking(first), masking(second)];
    const whole = pieces.join('');
    const expected = byRegExp(byRegExp(whole, first), second);

    const filter = chain(processors);
    const streamed = pieces.map((piece) => filter.write(piece)).join('');

    expect(streamed + (await filter.end())).toBe(expected);
    expect(await processText(whole, processors)).toBe(expected);
  };

  await fc.assert(
    fc.property(secretLists, secretLists, chunkings, same),
    seeded,
  );
});

test('only text that could still become a secret is held back', async () => {
  const least = (secrets, pieces) => {
    const filter = masking(secrets)();
    const shown = pieces.map((piece) => filter.write(piece)).join('');
    const whole = pieces.join('');

    const beginnings = secrets.flatMap((secret) =>
      [...secret].map((_, length) => secret.slice(0, length)),
    );
    const possible = beginnings
      .filter((held) => whole.endsWith(held))
      .map((held) =>
        byRegExp(whole.slice(0, whole.length - held.length), secrets),
      );

    expect(possible).toContain(shown);
  };

  await fc.assert(fc.property(secretLists, chunkings, least), seeded);
});

test('a split secret is masked on screen and in memory while the rest streams', async () => {
  const { options, shown, saved } = scene();
  const llm = says(['Say op', 'en-ses', 'ame to op', 'erate', ' it, op']);

  const agent = withOutputProcessors(runAgent, [mask]);
  await agent({ ...options, llm, userMessage });

  expect(shown()).toEqual(['Say ', '[secret] to ', 'operate', ' it, ', 'op']);
  expect((await saved())[1].content).toBe(shown().join(''));
});

test('half a secret is not shown when the stream breaks', async () => {
  const { options, shown } = scene();
  async function llm({ onText }) {
    onText('Say open-sesam');
    throw new Error('cut');
  }

  const agent = withOutputProcessors(runAgent, [mask]);

  await expect(agent({ ...options, llm, userMessage })).rejects.toThrow('cut');
  expect(shown()).toEqual(['Say ']);
});

test('a whole-text processor reads each reply once, after those before it', async () => {
  const { options, shown } = scene();
  const read = [];
  const shout = wholeText(
    async (text) => read.push(text) && text.toUpperCase(),
  );

  const agent = withOutputProcessors(runAgent, [mask, shout]);
  await agent({ ...options, llm: says(['a open-', 'sesame o']), userMessage });

  expect([read, shown()]).toEqual([['a [secret] o'], ['A [SECRET] O']]);
});

const broken = () => ({
  write() {
    throw new Error('down');
  },
  end: () => '',
});

test.each([
  ['says stop', wholeText(() => ({ stop: 'No.' })), 'No.'],
  ['fails', broken, 'A guard failed: down'],
])(
  'a processor that %s discards the reply and its calls',
  async (_, processor, reason) => {
    const { options, events, ran, saved } = scene();
    server.play({ text: 'On it.', ...act() });

    const agent = withOutputProcessors(runAgent, [processor]);
    const result = await agent({ ...options, userMessage });

    expect(result).toEqual({ status: 'stopped', reason });
    expect([events, ran, await saved()]).toEqual([[], [], []]);
  },
);

test('each string of an object is processed, however the JSON spells it', async () => {
  server.play('{"n":1,"list":[{"say":"\\u006fpen-sesame"},null]}');
  const item = z.object({ say: z.string() }).nullable();

  const { object } = await generateObject({
    schema: z.object({ n: z.number(), list: z.array(item) }),
    prompt: 'Go',
    llm: processOutput(runLLM, [mask, wholeText((text) => `"${text}"`)]),
  });

  expect(object).toEqual({ n: 1, list: [{ say: '"[secret]"' }, null] });
});

test('an agent that goes round the processors is an error, and saves nothing', async () => {
  const { options, saved } = scene();
  const own = (turn) => runAgent({ ...turn, llm: says(['open-sesame']) });

  const run = withOutputProcessors(own, [mask])({ ...options, userMessage });

  await expect(run).rejects.toThrow('ignored `options.llm`');
  expect(await saved()).toEqual([]);
});
