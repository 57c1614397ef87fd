// Tool definitions for the rules to choose from.

import { z } from 'zod';

export function tool(name, description, shape = {}) {
  const parameters = z.toJSONSchema(z.object(shape));
  return { type: 'function', function: { name, description, parameters } };
}

const text = z.string();
const number = z.number();

export const builtIn = [
  tool('get_time', 'Get the current date and time.', {
    timeZone: text.nullable().describe('An IANA time zone, or null for here'),
  }),
  tool('get_weather', 'Get the current weather in a city.', { city: text }),
  tool('list_notes', "List the names of the user's notes."),
  tool('read_note', 'Read one note by its name.', { name: text }),
  tool('write_note', 'Save a note, replacing any of the same name.', {
    name: text,
    text,
  }),
];

export const homeMade = [
  tool('roll_dice', 'Roll a die.', {
    sides: z.int(),
    count: z.int().nullable(),
  }),
  tool('add', 'Add two numbers.', { a: number, b: number }),
  tool('multiply', 'Multiply two numbers.', { a: number, b: number }),
  tool('average', 'The mean of some numbers.', { values: z.array(number) }),
  tool('convert_currency', 'Convert money between currencies.', {
    amount: number,
    from: text,
    to: text,
  }),
  tool('reverse', 'Spell a word backwards.', { word: text }),
  tool('searchBooks', 'Search the library.', { query: text }),
  tool('flip_coin', 'Heads or tails.'),
  tool('greet', 'Greet a person.', { name: text }),
  tool('order_pizza', 'Order a pizza.', {
    size: z.enum(['small', 'medium', 'large']),
    toppings: z.array(z.enum(['ham', 'olives', 'mushrooms'])),
    delivery: z.boolean(),
  }),
  tool('shuffle', 'Put things in a random order.', { items: z.array(text) }),
  tool('top_stories', 'The top stories on Hacker News.', {
    count: z.int().nullable(),
  }),
];
