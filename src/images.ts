// How a tool shows the model a picture. A tool's result is text, and providers
// take an image only from the user. So the result holds a short label, and a
// wrapper round the model sends the picture that the label stands for.

import { createHash } from 'node:crypto';
import { ModelError } from './model/errors.ts';
import { watchRequest } from './model/shown.ts';
import type { LLM, Message } from './types.ts';

const readableTypes = /^image\/(png|jpeg|gif|webp)$/;
const mostCharacters = 5_000_000;
const mostKept = 20;
const mostSent = 4;

const labels = /\[Image [0-9a-f]{16}\]/g;
const notShown = '[An image, which cannot be shown to you.]';

// Data URLs by label, oldest first. They are never written to a store.
const kept = new Map<string, string>();

/** Gives the text to put in a tool's result in place of an image. */
export function attachImage(base64: string, mimeType: string): string {
  if (!readableTypes.test(mimeType)) {
    return '[An image that is not PNG, JPEG, GIF or WebP was left out.]';
  }
  if (base64.length > mostCharacters) {
    return '[An image that is too large to send was left out.]';
  }

  const url = `data:${mimeType};base64,${base64}`;
  const hash = createHash('sha256').update(url).digest('hex');
  const label = `[Image ${hash.slice(0, 16)}]`;

  kept.delete(label);
  kept.set(label, url);
  for (const old of [...kept.keys()].slice(0, -mostKept)) kept.delete(old);

  return label;
}

/**
 * A model that sees the newest images of the turn in progress. It adds user
 * messages, so put it inside any wrapper that counts turns.
 */
export function withImages(llm: LLM, onNotice?: (text: string) => void): LLM {
  return async (original) => {
    const { messages } = original;
    const nearest = messages.findLast(
      (it) => it.role === 'user' || hasLabel(it),
    );
    if (nearest?.role !== 'tool') return llm(original);

    const start = messages.findLastIndex(({ role }) => role === 'user') + 1;
    const turn = messages.slice(start);

    const { request, canRepeat } = watchRequest(original);
    const send = (images: string[]): ReturnType<LLM> =>
      llm({
        ...request,
        messages: [...messages.slice(0, start), ...show(turn, images)],
      });

    const found = turn.flatMap(labelsIn);
    const newest = [...new Set(found.reverse())].slice(0, mostSent);
    const images = newest.filter((label) => kept.has(label));

    try {
      return await send(images);
    } catch (error) {
      if (images.length === 0 || !isRefusal(error) || !canRepeat()) throw error;

      const reply = await send([]);
      for (const label of images) kept.delete(label);
      onNotice?.('The model would not take an image, so it did not see it.');

      return reply;
    }
  };
}

function hasLabel({ role, content }: Message): boolean {
  return role === 'tool' && content.includes('[Image ');
}

function labelsIn(message: Message): string[] {
  return message.role === 'tool' ? (message.content.match(labels) ?? []) : [];
}

/** A turn with these images in it, and a remark in place of any other. */
function show(turn: Message[], images: string[]): Message[] {
  const shown: Message[] = [];
  const unsent = new Set(images);
  let due: string[] = [];

  for (const [index, message] of turn.entries()) {
    if (message.role !== 'tool') {
      shown.push(message);
      continue;
    }

    const content = message.content.replace(labels, (label) =>
      images.includes(label) ? label : notShown,
    );
    shown.push({ ...message, content });
    due.push(...labelsIn(message).filter((label) => unsent.delete(label)));

    // Nothing may come between the results of one reply.
    if (due.length === 0 || turn[index + 1]?.role === 'tool') continue;

    shown.push({
      role: 'user',
      content: `From the tools, not from the user: ${due.join(' ')}`,
      images: due.flatMap((label) => kept.get(label) ?? []),
    });
    due = [];
  }

  return shown;
}

// A model without vision gives a 400, a 404 (OpenRouter) or a 500 (llama.cpp).
function isRefusal(error: unknown): boolean {
  if (!(error instanceof ModelError)) return false;

  return (
    ['request', 'model', 'context'].includes(error.kind) ||
    /image|vision|multimodal/i.test(error.message)
  );
}
