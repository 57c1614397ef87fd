// Embeddings without a model: texts are close when they share words.

import { failure } from './faults.ts';
import { hash } from './hash.ts';
import { keywords } from './language/words.ts';
import { isObject } from './protocol.ts';
import type { RawReply } from './script.ts';
import {
  checkKeys,
  checkList,
  checkOneOf,
  checkString,
  invalid,
  type Refusal,
} from './strict/errors.ts';
import { noModel } from './strict/parameters.ts';
import { countTokens } from './tokens.ts';

const DIMENSIONS = 256;
const MAX_INPUTS = 2048;
const MAX_INPUT_TOKENS = 8192;
const MAX_REQUEST_TOKENS = 300_000;

export function embeddings(body: unknown): RawReply {
  if (!isObject(body) || !body.model) return failure(400, noModel);

  const { model, input, encoding_format: format = 'float' } = body;
  const inputs = typeof input === 'string' ? [input] : input;
  const refusal =
    checkKeys(body, '', ['model', 'input', 'encoding_format', 'user']) ??
    checkOneOf(format, 'encoding_format', ['float', 'base64']) ??
    checkList(inputs, 'input', checkInput, MAX_INPUTS);
  if (refusal) return failure(400, refusal);

  const texts = inputs as string[];
  const tokens = texts.reduce((sum, text) => sum + countTokens(text), 0);
  if (tokens > MAX_REQUEST_TOKENS) {
    const message =
      `Requested ${tokens} tokens, ` +
      `max ${MAX_REQUEST_TOKENS} tokens per request`;
    return failure(400, invalid(message, null, 'max_tokens_per_request'));
  }

  const data = texts.map(embed).map((vector, index) => ({
    object: 'embedding',
    index,
    embedding:
      format === 'base64'
        ? Buffer.from(vector.buffer).toString('base64')
        : [...vector],
  }));

  const usage = { prompt_tokens: tokens, total_tokens: tokens };
  return {
    status: 200,
    body: { object: 'list', data, model, usage, practice: true },
  };
}

function checkInput(text: unknown, path: string): Refusal {
  const refusal = checkString(text, path);
  if (refusal) return refusal;

  const tokens = countTokens(text as string);
  if (tokens <= MAX_INPUT_TOKENS) return;

  return invalid(
    `This model's maximum context length is ${MAX_INPUT_TOKENS} tokens, ` +
      `however you requested ${tokens} tokens. Please reduce your prompt.`,
    path,
  );
}

function embed(text: string): Float32Array {
  // A text of nothing but stop words still needs a direction.
  const words = keywords(text);
  if (words.length === 0) words.push(text);

  // With several places each, two words that share one still look unlike.
  const vector = new Float32Array(DIMENSIONS);
  for (const word of new Set(words)) {
    for (let place = 0; place < 5; place++) {
      const bits = hash(`${place} ${word}`);
      const index = bits % DIMENSIONS;
      vector[index] = (vector[index] ?? 0) + (bits >>> 31 ? 1 : -1);
    }
  }

  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}
