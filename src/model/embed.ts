import type { Embedding } from 'openai/resources/embeddings';
import { setting } from '../config.ts';
import { AgentError } from '../errors.ts';
import { connect } from './connect.ts';
import { ModelError } from './errors.ts';
import { configuredModel, findTarget } from './providers.ts';

/** A text as a point in space. Texts that mean the same lie close together. */
export type Vector = ArrayLike<number>;

export interface EmbedOptions {
  /** `provider/model`. Without it, the settings choose. */
  model?: string;
  /** How many numbers each vector must have, if that is known. */
  length?: number;
  signal?: AbortSignal;
}

// Each is the chat provider's own, so the text goes to nobody new. llama.cpp
// serves the one model that it was started with, whatever it is asked for.
const usualModels: Record<string, string> = {
  practice: 'practice',
  openai: 'openai/text-embedding-3-small',
  gemini: 'gemini/gemini-embedding-001',
  ollama: 'ollama/nomic-embed-text',
  llamacpp: 'llamacpp/default',
  lmstudio: 'lmstudio/text-embedding-nomic-embed-text-v1.5',
};

// Gemini takes at most 100 texts in a request.
const batchSize = 96;

const advice = 'Set AGENT_EMBEDDING_MODEL to provider/model, or to off.';

/** The embedding model that the settings choose, or "off". */
export function embeddingModel(): string {
  const chosen = setting('AGENT_EMBEDDING_MODEL');
  if (chosen) return /^off$/i.test(chosen) ? 'off' : chosen;

  const { provider } = findTarget(configuredModel());
  const usual = usualModels[provider];

  if (!usual) {
    throw new AgentError(`${provider} has no usual embedding model. ${advice}`);
  }
  return usual;
}

/** One vector for each text, in order. */
export async function embed(
  texts: string[],
  options: EmbedOptions = {},
): Promise<Vector[]> {
  const { model: name = embeddingModel(), signal } = options;
  const { client, model, explain } = connect({
    messages: [],
    model: name,
    signal,
  });
  const vectors: Vector[] = [];

  for (let start = 0; start < texts.length; start += batchSize) {
    const input = texts.slice(start, start + batchSize);

    // Left to itself the SDK asks for base64. LM Studio sends floats even so,
    // and the SDK decodes those to zeros without a word.
    const reply = await client.embeddings
      .create({ model, input, encoding_format: 'float' }, { signal })
      .catch(explain)
      .catch((error) => Promise.reject(aboutEmbeddings(error, name)));

    vectors.push(...vectorsIn(reply?.data, input.length));
  }

  const { length = vectors[0]?.length } = options;
  if (vectors.length < texts.length || !vectors.every(isSound(length))) {
    throw new ModelError('reply', `${name} sent broken vectors. ${advice}`);
  }
  return vectors;
}

// Servers may answer out of order, and Gemini leaves out an index of 0.
function vectorsIn(data: Embedding[] | undefined, count: number): Vector[] {
  if (!Array.isArray(data) || data.length !== count) return [];

  return data
    .toSorted((a, b) => (a?.index ?? 0) - (b?.index ?? 0))
    .map((item) => item?.embedding);
}

function isSound(length: number | undefined): (vector: Vector) => boolean {
  return (vector) =>
    Array.isArray(vector) &&
    vector.length === length &&
    vector.every(Number.isFinite) &&
    vector.some((value) => value !== 0);
}

// The usual advice would send the person to AGENT_MODEL.
function aboutEmbeddings(error: unknown, name: string): unknown {
  if (!(error instanceof ModelError)) return error;

  const what =
    error.kind === 'model' || error.kind === 'context'
      ? `The server would not embed with ${name}.`
      : error.message;

  return new ModelError(error.kind, `${what} ${advice}`, error);
}
