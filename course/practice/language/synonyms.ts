// Everyday words that mean the same to a tool.

import { stem } from './words.ts';

// Any word of a group stands for its first three, the ones that tools go by.
const GROUPS = [
  'write save create make store record jot put keep add take set update new',
  'read open show view see display say print',
  'list show all which what',
  'delete remove erase clear forget',
  'search find look lookup',
  'weather forecast temperature rain rainy sunny snow cold hot warm windy ' +
    'umbrella coat wear warmer colder hotter',
  'time clock date day',
  'news headlines stories',
  'add plus sum total',
  'subtract minus',
  'multiply product',
  'calculate calculator compute evaluate math arithmetic plus minus ' +
    'multiply divide',
  'convert exchange',
  'currency money exchange dollar euro pound yen usd eur gbp',
  'dice die',
  'roll throw',
  'flip toss',
].map((group) => group.split(' ').map(stem));

/** Whether a stem that the user said stands for a stem in a tool's name. */
export function means(said: string, word: string): boolean {
  if (said === word) return true;

  return GROUPS.some(
    (group) => group.includes(said) && group.slice(0, 3).includes(word),
  );
}

/** Puts shorthand into words, so that "6 * 7" can find a tool `multiply`. */
export function spellOut(text: string): string {
  return text
    .replace(/^note (down|that)\b/i, 'write note')
    .replace(/(?<=\d) ?(\*|x|×|times) ?(?=[\d(])/g, ' multiply ')
    .replace(/(?<=\d) ?\+ ?(?=[\d(])/g, ' plus ')
    .replace(/(?<=\d) - (?=[\d(])/g, ' minus ')
    .replace(/(?<=\d) [/÷] (?=[\d(])/g, ' divide ');
}
