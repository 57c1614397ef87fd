// What the model was sent. Each call repeats most of the one before, so a
// message or a tool is stored once, and later calls point at it.

import { trace } from '@opentelemetry/api';
import { messageOf } from '../errors.ts';
import type { LLM, LLMRequest, Message, ToolDefinition } from '../types.ts';
import type { EventLog } from './eventLog.ts';
import type { ModelEvent } from './run.ts';
import { openRuns } from './runTable.ts';

export interface Sent extends ModelEvent {
  messages: Message[];
  tools: ToolDefinition[];
  format?: LLMRequest['format'];
}

/** Pieces from `start` up to, but not including, `end`. */
type Range = [start: number, end: number];

interface Packed {
  /** The pieces that no earlier call had, and the place of the first. */
  added: unknown[];
  at: number;
  messages: Range[];
  tools: Range[];
  format?: LLMRequest['format'];
}

/** Makes a wrapper that logs a `model` event for each call that it sees. */
export function recordingCalls(log: EventLog): (llm: LLM) => LLM {
  const places = new Map<string, number>();

  function pack({ messages, tools = [], format }: LLMRequest): Packed {
    const at = places.size;
    const added: unknown[] = [];

    function placeOf(piece: unknown): number {
      const key = JSON.stringify(piece);
      if (!places.has(key)) places.set(key, at + added.push(piece) - 1);

      return places.get(key) as number;
    }

    return {
      added,
      at,
      messages: rangesOf(messages.map(asSent).map(placeOf)),
      tools: rangesOf(tools.map((tool) => placeOf(tool.definition))),
      format,
    };
  }

  return (llm) => async (request) => {
    const { model } = request;
    const traceId = trace.getActiveSpan()?.spanContext().traceId;
    const started = Date.now();

    function record(end: Pick<ModelEvent, 'usage' | 'error'>): void {
      const ms = Date.now() - started;
      log.add({ type: 'model', model, ms, traceId, ...end }, pack(request));
    }

    try {
      const reply = await llm(request);
      record({ usage: reply.usage });
      return reply;
    } catch (error) {
      record({ error: messageOf(error) });
      throw error;
    }
  };
}

/** The call that a run's `model` event with this number stands for. */
export async function readSent(
  id: string,
  number: number,
): Promise<Sent | undefined> {
  const sql = await openRuns();
  const rows = await sql.all<{ number: number; body: string; detail: string }>(
    `SELECT number, body, detail FROM run_events
     WHERE run_id = ? AND number <= ? AND detail IS NOT NULL ORDER BY number`,
    [id, number],
  );

  const last = rows.at(-1);
  if (last?.number !== number) return undefined;

  // Each attempt at a run counts from 0 again, and so writes over the last.
  const pieces: unknown[] = [];
  for (const { detail } of rows) {
    const { added, at }: Packed = JSON.parse(detail);
    for (const [index, piece] of added.entries()) pieces[at + index] = piece;
  }

  const { messages, tools, format }: Packed = JSON.parse(last.detail);
  const unpack = (ranges: Range[]): unknown[] =>
    ranges.flatMap(([start, end]) => pieces.slice(start, end));

  return {
    ...JSON.parse(last.body),
    messages: unpack(messages),
    tools: unpack(tools),
    format,
  };
}

/** `[3, 4, 5, 9]` becomes `[[3, 6], [9, 10]]`. */
function rangesOf(places: number[]): Range[] {
  const ranges: Range[] = [];

  for (const place of places) {
    const last = ranges.at(-1);
    if (last?.[1] === place) last[1]++;
    else ranges.push([place, place + 1]);
  }
  return ranges;
}

/** A message without what the store added to it. A picture is only named. */
function asSent(message: Message): unknown {
  const { role, content } = message;

  if (role === 'tool') {
    return { role, content, tool_call_id: message.tool_call_id };
  }
  if (role === 'assistant') {
    const tool_calls = message.tool_calls?.map(({ ticket, ...call }) => call);
    return { role, content: content ?? '', tool_calls };
  }

  const images = role === 'user' ? message.images : undefined;
  return { role, content, images: images?.map((url) => url.split(';')[0]) };
}
