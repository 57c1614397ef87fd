// Practice models with something wrong, for trying out what handles it.

import { noCredit, rateLimited } from './faults.ts';
import { instanceOf } from './instance.ts';
import { type ChatRequest, isObject, parseOrKeep, textOf } from './protocol.ts';
import { followRules } from './rules.ts';
import type { Step } from './script.ts';

/** Follows the rules, with the trouble that the model's name asks for. */
export function createModels(): (request: ChatRequest) => Step {
  let isBusy = false;

  return (request) => {
    if (request.model === 'practice/broke') return noCredit;
    if (request.model === 'practice/sloppy') return sloppy(request);

    if (request.model === 'practice/busy') {
      isBusy = !isBusy;
      if (isBusy) return rateLimited(1);
    }
    return followRules(request);
  };
}

/**
 * Ignores `response_format`, and goes by a schema in the system prompt. It chats
 * round its JSON, and leaves a key out until it is corrected.
 */
function sloppy(request: ChatRequest): Step {
  const { messages } = request;
  const schema = messages
    .filter(({ role }) => role === 'system')
    .flatMap((message) => textOf(message).split('\n').map(parseOrKeep))
    .find(isObject);
  if (!schema) return followRules({ ...request, response_format: undefined });

  const prompt = messages.find(({ role }) => role === 'user');
  const value = instanceOf(schema, prompt ? textOf(prompt) : '');
  if (!messages.some(({ role }) => role === 'assistant')) dropLastKey(value);

  return `Here you are!\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;
}

/** Drops the innermost last key, and says whether there was one. */
function dropLastKey(value: unknown): boolean {
  if (Array.isArray(value)) return dropLastKey(value.at(-1));
  if (!isObject(value)) return false;

  const key = Object.keys(value).at(-1);
  return key !== undefined && (dropLastKey(value[key]) || delete value[key]);
}
