import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { connect, user } from './connect.ts';
import { builtIn, homeMade, tool } from './tools.ts';

const { reply } = await connect();

/** Runs an agent's loop. Gives the calls of each reply, and the last answer. */
async function chat(prompts, { run = () => '5', ...fields } = {}) {
  const tools = [...builtIn, ...homeMade];
  const messages = [];
  const steps = [];

  for (const prompt of [prompts].flat()) {
    messages.push(user(prompt));

    while (messages.at(-1).role !== 'assistant') {
      const message = await reply({ messages, tools, ...fields });
      messages.push(message);
      if (!message.tool_calls) break;

      steps.push(message.tool_calls.map(show).join(' + '));
      expect(steps.length).toBeLessThan(10);
      for (const { id, function: called } of message.tool_calls) {
        messages.push({ role: 'tool', tool_call_id: id, content: run(called) });
      }
    }
  }

  return { calls: steps.join(' > '), answer: messages.at(-1).content };
}

function show({ function: { name, arguments: args } }) {
  return `${name}(${Object.values(JSON.parse(args)).map(String).join('|')})`;
}

// "+" joins the calls of one reply, and ">" one reply to the next.
// biome-ignore format: one case a line
test.each([
  ["What's the weather in Oslo?", 'get_weather(Oslo)'],
  ['whats the weather like in new york today', 'get_weather(New York)'],
  ['Do I need an umbrella in London tomorrow?', 'get_weather(London)'],
  ["Tokyo's weather please", 'get_weather(Tokyo)'],
  ['Weather for Paris, France', 'get_weather(Paris, France)'],
  ['What is the weather in Atlantis?', 'get_weather(Atlantis)'],
  ['I live in Bergen. Will it rain?', 'get_weather(Bergen)'],
  ['weather in oslo and lima', 'get_weather(Oslo) + get_weather(Lima)'],
  ['Compare the weather in Oslo, Lima and Cairo.', 'get_weather(Oslo) + get_weather(Lima) + get_weather(Cairo)'],
  ['the time and weather in Tokyo', 'get_time(Asia/Tokyo) + get_weather(Tokyo)'],
  ['Get the time in Tokyo then the weather in Lima', 'get_time(Asia/Tokyo) > get_weather(Lima)'],
  ["What's the time and date?", 'get_time(null)'],
  ['time in san francisco', 'get_time(America/Los_Angeles)'],
  ['What time is it in Tbilisi?', 'get_time(Asia/Tbilisi)'],
  ['What time is it in Narnia?', 'get_time(Narnia)'],
  ['Show my notes', 'list_notes()'],
  ['Which notes have I saved?', 'list_notes()'],
  ['read note trip', 'read_note(trip)'],
  ['What did I write in my trip note?', 'read_note(trip)'],
  ['Show the note called time', 'read_note(time)'],
  ['Open the note "summer plans"', 'read_note(summer plans)'],
  ['Write a note called shop saying buy milk and eggs', 'write_note(shop|buy milk and eggs)'],
  ['Save a note named todo: check the weather, then call Bob', 'write_note(todo|check the weather, then call Bob)'],
  ["Make a note called weather saying it's cold", "write_note(weather|it's cold)"],
  ['Save "buy milk" in a note called shop', 'write_note(shop|buy milk)'],
  ['Save a note saying "call mum" called todo', 'write_note(todo|call mum)'],
  ['Write a note called a saying hi, then list my notes', 'write_note(a|hi) > list_notes()'],
  ['Get the weather in Oslo, then save it in a note called trip', 'get_weather(Oslo) > write_note(trip|5)'],
  ['Get the weather in Oslo and save it to a note called trip.', 'get_weather(Oslo) > write_note(trip|5)'],
  ['Save the weather in Oslo in a note called trip', 'get_weather(Oslo) > write_note(trip|5)'],
  ['Write a note called trip with the weather in Oslo', 'get_weather(Oslo) > write_note(trip|5)'],
  ['Roll two dice with 8 sides', 'roll_dice(8|2)'],
  ['roll a d6', 'roll_dice(6|null)'],
  ['What is -1.5 + 1,000?', 'add(-1.5|1000)'],
  ["what's 6 times 7", 'multiply(6|7)'],
  ['Add 2 and 3, then multiply it by 4', 'add(2|3) > multiply(5|4)'],
  ["What's the average of 1, 2 and 6?", 'average(1,2,6)'],
  ['Convert 100 USD to EUR', 'convert_currency(100|USD|EUR)'],
  ['Spell "stressed" backwards', 'reverse(stressed)'],
  ['Search for books about whales', 'searchBooks(whales)'],
  ['Greet Ada Lovelace', 'greet(Ada Lovelace)'],
  ['Order a large pizza with ham and olives, no delivery', 'order_pizza(large|ham,olives|false)'],
  ['Order a small ham pizza for delivery', 'order_pizza(small|ham|true)'],
  ['Shuffle apples, pears and plums', 'shuffle(apples,pears,plums)'],
  ["What's in the news?", 'top_stories(null)'],
  [["What's the weather?", 'Oslo'], 'get_weather(Oslo)'],
  [['Write a note', 'shop', 'milk and eggs'], 'write_note(shop|milk and eggs)'],
  [['Note down that I owe Bob', 'debts'], 'write_note(debts|I owe Bob)'],
  [['Roll a die', 'six'], 'roll_dice(6|null)'],
  [['Weather in Oslo?', 'And in Lima?'], 'get_weather(Oslo) > get_weather(Lima)'],
  [['Weather in Oslo?', 'What time is it there?'], 'get_weather(Oslo) > get_time(Europe/Oslo)'],
  [['I live in Bergen', 'Is it raining where I live?'], 'get_weather(Bergen)'],
])('%j leads to %s', async (prompts, calls) => {
  expect((await chat(prompts)).calls).toBe(calls);
});

test.each([
  'What is my name?',
  'I like sunny weather',
  'I had a great time yesterday',
  'Write a poem about rain',
  'Delete my note called trip',
  'Add milk to my shopping note',
  'Summarise this: The weather was bad. Time ran out.',
])('%j calls no tool', async (prompt) => {
  expect((await chat(prompt, { tools: builtIn })).calls).toBe('');
});

test('a name or a description finds a tool, but not if both are vague', async () => {
  const callsWith = async (name, description) => {
    const tools = [tool(name, description, { city: z.string() })];
    return (await chat('What is the weather in Oslo?', { tools })).calls;
  };

  expect(await callsWith('weather', 'Does things.')).toBe('weather(Oslo)');
  expect(await callsWith('t1', 'Gets the weather.')).toBe('t1(Oslo)');
  expect(await callsWith('get_data', 'Gets data.')).toBe('');
});

test('without parallel calls it makes one call a reply', async () => {
  const fields = { parallel_tool_calls: false };
  const { calls } = await chat('Weather in Oslo and Lima', fields);
  expect(calls).toBe('get_weather(Oslo) > get_weather(Lima)');
});

test('tool_choice forbids a call, demands one or names the tool', async () => {
  const callsWith = async (tool_choice, prompt) => {
    const fields = { tools: builtIn, tool_choice, messages: [user(prompt)] };
    return (await reply(fields)).tool_calls?.map(show);
  };
  const named = { type: 'function', function: { name: 'get_weather' } };

  expect(await callsWith('none', 'Weather in Oslo')).toBeUndefined();
  expect(await callsWith('required', 'Hi')).toEqual(['get_time(null)']);
  expect(await callsWith(named, 'Time in Lima')).toEqual(['get_weather(Lima)']);
  expect(await callsWith(named, 'Hi')).toEqual(['get_weather(Practice city)']);
});

test('it asks for a required argument that it cannot find', async () => {
  expect(await chat("What's the weather?")).toEqual({
    calls: '',
    answer: 'To call `get_weather` I need `city`. What should it be?',
  });
});

test('a JSON result is reported as a list, with its source', async () => {
  const run = () => '{"windSpeed":4,"days":[1,2],"source":"Practice data"}';

  expect((await chat('Weather in Oslo', { run })).answer).toBe(
    'From get_weather (Oslo):\n' +
      '- wind speed: 4\n- days: 1, 2\n- source: Practice data',
  );
});

test('a failure is reported, and the step after it is not taken', async () => {
  const prompt = 'Get the weather in Oslo, then save it in a note called trip';

  expect(await chat(prompt, { run: () => 'Error: No signal.' })).toEqual({
    calls: 'get_weather(Oslo)',
    answer: 'get_weather (Oslo) failed: No signal.',
  });
});

test('a refused call is reported as not done, and not tried again', async () => {
  const run = () => 'The user said no.';

  expect(await chat('Save a note called a saying b', { run })).toEqual({
    calls: 'write_note(a|b)',
    answer: 'write_note (a, b) was not done. The user said no.',
  });
});

test.each([' saying', ':', ' with'])(
  'a long text after %j reaches the tool whole',
  async (lead) => {
    const text = 'It was "wet" in Oslo, and the time flew.\n'
      .repeat(500)
      .trim();
    const { calls } = await chat(`Save a note called log${lead} ${text}`);
    expect(calls).toBe(`write_note(log|${text})`);
  },
);

test('any jumble of words ends in an answer', async () => {
  const words = fc.constantFrom(
    ...`weather time note notes save read add then and it in to called saying
      Oslo lima 2 -3.5 " ' : , . ? ( my is I what summarise`.split(/\s+/),
  );
  const prompt = fc.array(words, { size: 'medium', maxLength: 14 });

  await fc.assert(
    fc.property(prompt, prompt, async (first, second) => {
      const { answer } = await chat([first.join(' '), second.join(' ')]);
      expect(answer).toMatch(/\S/);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('"2 and 3" is not cut into two clauses', async () => {
  const shape = { a: z.number(), b: z.number() };
  const tools = [tool('add_numbers', 'Add two numbers.', shape)];

  expect((await chat('Add 2 and 3', { tools })).calls).toBe('add_numbers(2|3)');
});
