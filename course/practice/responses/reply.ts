// A reply in the Responses API's two forms: one object, or a stream of events.

import { answerOf, wordByWord } from '../completion.ts';
import type { ChatRequest } from '../protocol.ts';
import type { RawReply, RawStream, Reply } from '../script.ts';
import { REASONS } from '../strict/models.ts';
import type { ResponsesRequest } from './request.ts';

export function inResponsesForm(
  reply: Reply,
  chat: ChatRequest,
  request: ResponsesRequest,
): RawReply | RawStream {
  const { message, finish_reason, usage } = answerOf(reply, chat);
  const { content: text, refusal, tool_calls: calls = [] } = message;
  const turn = chat.messages.length;

  const output: object[] = [];
  if (REASONS.test(chat.model)) output.push(reasoning(turn, request));
  if (text || refusal) {
    const part = refusal
      ? { type: 'refusal', refusal }
      : { type: 'output_text', text, annotations: [] };
    const id = `msg_${turn}`;
    output.push({ type: 'message', id, role: 'assistant', content: [part] });
  }
  for (const { id, function: call } of calls) {
    output.push({
      type: 'function_call',
      id: `fc_${id}`,
      call_id: id,
      ...call,
    });
  }

  const isCut = finish_reason === 'length';
  const response = {
    id: `resp_practice_${turn}`,
    object: 'response',
    created_at: Math.floor(Date.now() / 1000),
    model: chat.model,
    status: isCut ? 'incomplete' : 'completed',
    incomplete_details: isCut ? { reason: 'max_output_tokens' } : null,
    error: null,
    output,
    usage: {
      input_tokens: usage.prompt_tokens,
      output_tokens: usage.completion_tokens,
      total_tokens: usage.total_tokens,
    },
  };
  if (!request.stream) return { status: 200, body: response };

  const type = `response.${refusal ? 'refusal' : 'output_text'}.delta`;
  const pieces = reply.pieces ?? wordByWord(refusal ?? text);
  const begun = { ...response, status: 'in_progress', output: [], usage: null };

  const events = [
    { type: 'response.created', response: begun },
    ...pieces.map((delta) => ({ type, item_id: `msg_${turn}`, delta })),
    { type: `response.${response.status}`, response },
  ];
  return { events: events.map(asEvent), end: 'close' };
}

function reasoning(turn: number, { include }: ResponsesRequest): object {
  const isSealed = include?.includes('reasoning.encrypted_content');

  return {
    type: 'reasoning',
    id: `rs_${turn}`,
    summary: [],
    encrypted_content: isSealed ? `practice-reasoning-${turn}` : null,
  };
}

function asEvent(event: { type: string }, sequence_number: number): string {
  const data = JSON.stringify({ ...event, sequence_number });

  return `event: ${event.type}\ndata: ${data}\n\n`;
}
