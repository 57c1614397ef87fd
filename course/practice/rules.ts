import { keywords, nameWords, stem } from './language/words.ts';
import { type ChatRequest, textOf } from './protocol.ts';
import type { Reply } from './script.ts';

/** What the practice model says when there is no script. */
export function followRules({ messages, tools = [] }: ChatRequest): Reply {
  const start = messages.findLastIndex(({ role }) => role === 'user');
  const [asked = '', ...rest] = messages.slice(start).map(textOf);
  if (rest.length > 0) return { text: rest.filter(Boolean).join('\n') };

  const words = keywords(asked);
  const place = /\bin (\p{L}+)/u.exec(asked)?.[1] ?? null;
  const calls = tools
    .map((tool) => tool.function)
    .filter(({ name }) => words.includes(stem(nameWords(name).at(-1) ?? '')))
    .map(({ name, parameters }) => {
      const keys = Object.keys(parameters?.properties ?? {});
      const pairs = keys.map((key) => [key, key === 'city' ? place : null]);
      return { name, args: Object.fromEntries(pairs) };
    });
  if (calls.length > 0) return { calls };

  return {
    text:
      'I am the practice model, not a language model. For a real one, set ' +
      'OPENAI_API_KEY or AGENT_MODEL in .env (see docs/providers.md).',
  };
}
