// Chat completions as they go on the wire, whole or as server-sent events.

import { randomUUID } from 'node:crypto';
import { answerWords } from './plan.ts';

const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };

export function toolCallReply(stream: boolean): string {
  const call = {
    id: `call_${randomUUID().slice(-12)}`,
    type: 'function',
    function: { name: 'get_time', arguments: '{"timeZone":"UTC"}' },
  };

  return stream
    ? events([{ tool_calls: [{ index: 0, ...call }] }], 'tool_calls')
    : whole({ content: null, tool_calls: [call] }, 'tool_calls');
}

export function answerReply(stream: boolean, count: number): string {
  const words = answerWords(count);
  if (!stream) return whole({ content: words.join('') }, 'stop');

  const deltas = words.map((content) => ({ content }));
  return events(deltas, 'stop');
}

// LangChain merges messages that share an id, so each reply has its own.
function envelope(object: string): object {
  return { id: `chatcmpl-${randomUUID()}`, object, created: 1, model: 'mock' };
}

function whole(fields: object, finish_reason: string): string {
  const message = { role: 'assistant', ...fields };

  return JSON.stringify({
    ...envelope('chat.completion'),
    choices: [{ index: 0, message, finish_reason }],
    usage,
  });
}

function events(deltas: object[], finish: string): string {
  const shared = envelope('chat.completion.chunk');
  const chunk = (delta: object, finish_reason: string | null): object => ({
    ...shared,
    choices: [{ index: 0, delta, finish_reason }],
  });

  const chunks = [
    chunk({ role: 'assistant', content: '' }, null),
    ...deltas.map((delta) => chunk(delta, null)),
    chunk({}, finish),
    { ...shared, choices: [], usage },
  ];

  return [...chunks.map((each) => JSON.stringify(each)), '[DONE]']
    .map((data) => `data: ${data}\n\n`)
    .join('');
}
