import type { ChatCompletion } from 'openai/resources/chat/completions';
import type { LLMRequest } from '../types.ts';
import { type Chunk, joinChunks } from './deltas.ts';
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

/** What is put aside, so that `joinChunks` sees only text and calls. */
interface Aside {
  sorter: CallSorter;
  fields: RawMessage;
}

/** Reads a stream to its end, and gives what a plain request would have. */
export async function readStream(
  response: Response,
  { tools, signal, onText = () => undefined }: LLMRequest,
): Promise<ChatCompletion> {
  const aside: Aside = { sorter: callSorter(tools), fields: {} };
  const answer = withoutThinking(onText);

  const chunks = mendedChunks(response, aside, signal);
  const { content, calls, finish, usage } = await joinChunks(
    chunks,
    answer.write,
  );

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

/** Any provider's stream, as OpenAI would have sent it. */
async function* mendedChunks(
  response: Response,
  aside: Aside,
  signal?: AbortSignal,
): AsyncGenerator<Chunk> {
  const stop: RawReply = { choices: [{ finish_reason: 'stop' }] };
  let isFinished = false;

  try {
    for await (const events of readEvents(response)) {
      for (const event of events) {
        signal?.throwIfAborted();

        if (event === 'done') {
          // Some servers say that they are done, but never why.
          if (!isFinished) yield mend(stop, aside);
          return;
        }

        const chunk = mend(event, aside);
        if (chunk.choices[0]?.finish_reason) isFinished = true;
        yield chunk;
      }
    }
  } catch (error) {
    // A connection that fails after the finish has lost only the token count.
    const isLost = error instanceof ModelError && error.kind === 'server';
    if (!(isFinished && isLost)) throw error;
  }
}

function mend(event: RawReply, { sorter, fields }: Aside): Chunk {
  const error = errorIn(event);
  if (error) throw error;

  const usage = event.usage ?? event.x_groq?.usage;
  const choice = event.choices?.[0];
  if (!choice) return { choices: [], usage };

  // A server that does not stream sends its whole message at once.
  const isWhole = !choice.delta && Boolean(choice.message);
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
  for (const key of ['reasoning', 'reasoning_content', 'refusal'] as const) {
    const piece = delta[key];
    if (typeof piece === 'string') fields[key] = textOf(fields[key]) + piece;
  }

  if (delta.extra_content) {
    fields.extra_content = { ...fields.extra_content, ...delta.extra_content };
  }

  for (const detail of delta.reasoning_details ?? []) {
    fields.reasoning_details ??= [];
    addDetail(fields.reasoning_details, detail);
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
