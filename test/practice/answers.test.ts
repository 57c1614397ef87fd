import * as fc from 'fast-check';
import { zodResponseFormat } from 'openai/helpers/zod';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { instanceOf } from '../../course/practice/instance.ts';
import { connect, user } from './connect.ts';
import { builtIn } from './tools.ts';

const { client, reply } = await connect();
const system = (content) => ({ role: 'system', content });

/** Says each thing in turn, keeping the history, and gives the last answer. */
async function say(...turns) {
  const messages = [];
  for (const turn of turns) {
    messages.push(typeof turn === 'string' ? user(turn) : turn);
    if (typeof turn === 'string') messages.push(await reply({ messages }));
  }
  return messages.at(-1).content;
}

async function generate(schema, prompt) {
  const completion = await client.chat.completions.parse({
    model: 'practice',
    messages: [user(prompt)],
    response_format: zodResponseFormat(schema, 'thing'),
  });
  return completion.choices[0].message.parsed;
}

test.each(['Hello!', 'Who are you?', 'What is the capital of France?'])(
  'to %j it says what it is, what it can do and how to get a real model',
  async (prompt) => {
    const { content } = await reply({
      messages: [user(prompt)],
      tools: builtIn,
    });

    expect(content).toContain('not a language model');
    expect(content).toContain('get_time, get_weather');
    expect(content).toMatch(/OPENAI_API_KEY.*AGENT_MODEL.*docs\/providers.md/);
    expect(content.includes('no rule')).toBe(prompt.includes('France'));
  },
);

// biome-ignore format: one case a line
test.each([
  ['My name is Ada.', 'What is my name?', 'Your name is Ada.'],
  ["Hi, I'm Ada", 'Who am I?', 'Your name is Ada.'],
  ['My name is Ada and I live in Oslo', 'Where do I live?', 'You live in Oslo.'],
  ['my favorite color is green', "What's my favourite colour?", 'Your favorite color is green.'],
  ['I like tea. I like jazz.', 'What do I like?', 'You like tea, and you like jazz.'],
  ['My name is Ada. I like tea.', 'What do you know about me?', 'Your name is Ada, and you like tea.'],
  ['I parked on level 3.', 'Where did I park?', '"I parked on level 3."'],
  ['Tell me a joke', 'What did I just ask?', '"Tell me a joke"'],
  [system("The user's name is Ada."), 'What is my name?', 'Your name is Ada.'],
  [system('About the user:\n- Name: Ada'), 'Do you remember my name?', 'Your name is Ada.'],
  [system('> city: Lima'), 'Where do I live?', 'Your city is Lima.'],
  [system('The user lives in Oslo.'), 'Where do I live?', 'You live in Oslo.'],
])('given %j it can answer %j, and otherwise cannot', async (told, question, answer) => {
  expect(await say(told, question)).toContain(answer);
  expect(await say(question)).toContain("I don't know");
});

test('a later fact replaces an earlier one', async () => {
  const answer = await say(
    'My name is Ada',
    'Call me Grace',
    "What's my name?",
  );
  expect(answer).toBe('Your name is Grace.');
});

test.each([
  [system('Your name is Max. Call the user by name.'), 'What is my name?'],
  ['My favourite colour is green.', 'What is my favourite food?'],
  ["My dog's name is Rex.", 'What is my name?'],
  ['What is my name?', 'What is my name?'],
])('%j is not taken as the answer to %j', async (told, question) => {
  expect(await say(told, question)).toContain("I don't know");
});

test('a summary is a few sentences of the text, and keeps facts', async () => {
  const filler = Array.from({ length: 30 }, (_, i) => `Rain fell on day ${i}.`);
  const text = [...filler, 'My name is Ada.'].join(' ');

  for (const summary of [
    await say(`Summarise this: ${text}`),
    await say(system('Summarize the conversation.'), text),
    await say(text, 'Please summarise our chat.'),
  ]) {
    const lines = summary.split('\n');
    expect(lines).toHaveLength(5);
    expect(lines).toContain('My name is Ada.');
    for (const line of lines) expect(text).toContain(line);
  }
});

test('JSON takes what it can from the prompt, and owns up to the rest', async () => {
  const deck = z.object({
    topic: z.string(),
    level: z.enum(['beginner', 'advanced']),
    cards: z.array(z.object({ question: z.string() })),
  });

  expect(await generate(deck, 'Make 2 advanced cards about closures.')).toEqual(
    {
      topic: 'closures',
      level: 'advanced',
      cards: [
        { question: 'Practice question 1 about closures' },
        { question: 'Practice question 2 about closures' },
      ],
    },
  );
});

test('a schema that contains itself gives a value that ends', async () => {
  const tree = z.object({
    get children() {
      return z.array(tree);
    },
  });
  expect((await generate(tree, 'A tree')).children).toHaveLength(3);
});

test('the value fits whatever the schema', async () => {
  const small = fc.integer({ min: 0, max: 6 });
  const range = fc.tuple(small, small).map(([low, more]) => [low, low + more]);

  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(z.boolean(), z.email(), z.uuid(), z.iso.datetime()),
      fc.constantFrom(z.literal('x'), z.enum(['a', 'b']), z.url(), z.null()),
      range.map(([low, high]) =>
        z
          .string()
          .min(low * 5)
          .max(high * 5),
      ),
      range.map(([low, high]) =>
        z
          .int()
          .gt(low - 4)
          .lt(high - 2),
      ),
      range.map(([low, high]) =>
        z
          .number()
          .gt(low)
          .lt(high + 0.5),
      ),
      small.map((n) =>
        z
          .int()
          .min(7)
          .multipleOf(n + 1),
      ),
      tie('schema').map((inner) => inner.nullable()),
      fc.tuple(tie('schema'), tie('schema')).map((pair) => z.union(pair)),
      fc.record({ a: tie('schema'), name: tie('schema') }).map(z.object),
      fc
        .tuple(tie('schema'), range)
        .map(([item, [low, high]]) => z.array(item).min(low).max(high)),
    ),
  }));

  await fc.assert(
    fc.property(schema, (value) => {
      const root = z.object({ value });
      const instance = instanceOf(z.toJSONSchema(root), 'Make 4 about Oslo');
      expect(root.safeParse(instance).error).toBeUndefined();
    }),
    { seed: 1, numRuns: 200 },
  );
});
