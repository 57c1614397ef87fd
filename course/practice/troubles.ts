// Practice models with something wrong, for trying out what handles it.

import { noCredit, rateLimited } from './faults.ts';
import { type ChatRequest, isObject, parseOrKeep } from './protocol.ts';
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

/** Chats round its JSON, and leaves a key out until it is corrected. */
function sloppy(request: ChatRequest): Step {
  if (!request.response_format) return followRules(request);

  const reply = request.messages.findIndex(({ role }) => role === 'assistant');
  const messages = request.messages.slice(0, reply < 0 ? undefined : reply);
  const answer = followRules({ ...request, messages });
  if (typeof answer !== 'string') return answer;

  const value = parseOrKeep(answer);
  if (reply < 0) dropLastKey(value);

  return `Here you are!\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;
}

/** Drops the innermost last key, and says whether there was one. */
function dropLastKey(value: unknown): boolean {
  if (Array.isArray(value)) return dropLastKey(value.at(-1));
  if (!isObject(value)) return false;

  const key = Object.keys(value).at(-1);
  return key !== undefined && (dropLastKey(value[key]) || delete value[key]);
}
