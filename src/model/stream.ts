import type { ChatCompletion } from 'openai/resources/chat/completions';
import type { LLMRequest } from '../types.ts';
import { addChunk, type Chunk, type Draft } from './deltas.ts';
import { ModelError } from './errors.ts';
import {
  errorIn,
  type Fields,
  type RawMessage,
  type RawReply,
  textOf,
} from './replyShapes.ts';
import { type CallSorter, callSorter } from './streamCalls.ts';
import { readEvents } from './streamEvents.ts';
import { withoutThinking } from './thinking.ts';
import { cutOff } from './wire.ts';

/** What is put aside, so that `addChunk` sees only text and calls. */
interface Aside {
  sorter: CallSorter;
  fields: RawMessage;
}

/** Reads a stream to its end, and gives what a plain request would have. */
export async function readStream(
  response: Response,
  { tools, signal, onText = () => undefined }: LLMRequest,
): Promise<ChatCompletion> {
  const draft: Draft = { content: '', calls: [] };
  const aside: Aside = { sorter: callSorter(tools), fields: {} };
  const answer = withoutThinking(onText);

  const isDone = await readEvents(response, (event) => {
    signal?.throwIfAborted();
    addChunk(draft, mend(event, aside), answer.write);
  }).catch((error) => {
    // A connection that fails after the finish has lost only the token count.
    const isLost = error instanceof ModelError && error.kind === 'server';
    if (!(draft.finish && isLost)) throw error;
  });

  // Some servers say that they are done, but never why.
  const { content, calls, usage, finish = isDone && 'stop' } = draft;

  // Half an answer looks just like a whole one. Only this tells them apart.
  if (!finish) throw cutOff();
  answer.end();

  const tool_calls = calls.map((call, index) => ({
    ...call,
    extra_content: aside.sorter.calls[index]?.extra_content,
  }));
  const message = { ...aside.fields, content, tool_calls };
  const reply: RawReply = {
    choices: [{ message, finish_reason: finish }],
    usage,
  };

  return reply as ChatCompletion;
}

/** Any provider's event, as OpenAI would have sent it. */
function mend(event: RawReply, { sorter, fields }: Aside): Chunk {
  const error = errorIn(event);
  if (error) throw error;

  const usage = event.usage ?? event.x_groq?.usage;
  const choice = event.choices?.[0];
  if (!choice) return { choices: [], usage };

  // A server that does not stream sends its whole message at once.
  const isWhole = !choice.delta;
  const raw = choice.delta ?? choice.message ?? {};
  putAside(raw, fields);

  const content = textOf(raw.content) || textOf(raw.refusal);
  const tool_calls = raw.tool_calls?.map((call, index) =>
    sorter.sort(isWhole ? { ...call, index } : call),
  );
  const finish_reason = choice.finish_reason || null;

  const mended = { index: 0, delta: { content, tool_calls }, finish_reason };
  return { choices: [mended as Chunk['choices'][number]], usage };
}

function putAside(delta: RawMessage, fields: RawMessage): void {
  const { reasoning, reasoning_content, refusal } = delta;

  if (reasoning)
    fields.reasoning = textOf(fields.reasoning) + textOf(reasoning);
  if (refusal) fields.refusal = textOf(fields.refusal) + textOf(refusal);

  // DeepSeek wants this one back even when it is empty.
  if (typeof reasoning_content === 'string') {
    fields.reasoning_content =
      textOf(fields.reasoning_content) + reasoning_content;
  }

  if (delta.extra_content) {
    fields.extra_content = { ...fields.extra_content, ...delta.extra_content };
  }

  if (delta.reasoning_details) {
    fields.reasoning_details ??= [];
    for (const detail of delta.reasoning_details) {
      addDetail(fields.reasoning_details, detail);
    }
  }
}

/** OpenRouter sends a block of reasoning in pieces, and wants it back whole. */
function addDetail(details: Fields[], piece: Fields): void {
  const last = details.at(-1);
  const key = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  const isText = piece.type === `reasoning.${key}`;

  if (
    !last ||
    !isText ||
    last.type !== piece.type ||
    last.index !== piece.index
  ) {
    details.push(piece);
    return;
  }

  const text = textOf(last[key]) + textOf(piece[key]);
  const given = Object.entries(piece).filter(([, value]) => value);
  Object.assign(last, Object.fromEntries(given), { [key]: text });
}
