// Picks from a numbered list the lines that share a word with the rest of the
// prompt. It goes by words alone, and knows nothing of what they mean.

import { keywords } from '../language/words.ts';
import { resolve, typeOf } from '../schemas.ts';
import type { Rule } from '../turn.ts';

const NUMBERED = /^(\d+)\. (.*)$/gm;

export const pickFromList: Rule = ({ request, prompt }) => {
  const root = request.response_format?.json_schema?.schema ?? {};
  const [field, ...others] = Object.entries(root.properties ?? {});
  if (!field || others.length > 0) return;

  const list = resolve(field[1], root);
  if (typeOf(list) !== 'array' || list.minItems) return;
  if (typeOf(resolve(list.items, root)) !== 'integer') return;

  const lines = [...prompt.matchAll(NUMBERED)];
  if (lines.length < 2) return;

  const wanted = new Set(keywords(prompt.replace(NUMBERED, '')));
  const picked = lines
    .filter(([, , text = '']) => keywords(text).some((w) => wanted.has(w)))
    .map(([, number]) => Number(number));

  return JSON.stringify({ [field[0]]: picked.slice(0, list.maxItems) });
};
