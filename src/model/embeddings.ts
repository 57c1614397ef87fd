import type OpenAI from 'openai';
import type { CreateEmbeddingResponse } from 'openai/resources/embeddings';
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

/** The SDK's client, and two functions that smooth over the provider. */
export interface EmbeddingConnection {
  client: OpenAI;
  /** The model's name as the provider knows it. */
  model: string;
  /** Takes `count` vectors out of a reply, in order. Throws if any is broken. */
  vectorsIn(reply: CreateEmbeddingResponse, count: number): Vector[];
  /** Throws the SDK's error again, as advice that a person can follow. */
  explain(error: unknown): never;
}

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

/** Like `connect`, for an embedding model. */
export function connectEmbeddings(options: EmbedOptions): EmbeddingConnection {
  const { model: name = embeddingModel(), signal } = options;
  const chat = connect({ messages: [], model: name, signal });
  let { length } = options;

  function vectorsIn(reply: CreateEmbeddingResponse, count: number): Vector[] {
    // Servers may answer out of order, and may leave out an index of 0.
    const vectors = (Array.isArray(reply?.data) ? reply.data : [])
      .toSorted((a, b) => (a?.index ?? 0) - (b?.index ?? 0))
      .map((item) => item?.embedding);

    length ??= vectors[0]?.length;
    if (vectors.length === count && vectors.every(isSound)) return vectors;

    throw new ModelError('reply', `${name} sent broken vectors. ${advice}`);
  }

  function isSound(vector: unknown): boolean {
    return (
      Array.isArray(vector) &&
      vector.length === length &&
      vector.every(Number.isFinite) &&
      vector.some((value) => value !== 0)
    );
  }

  function explain(error: unknown): never {
    try {
      return chat.explain(error);
    } catch (explained) {
      throw aboutEmbeddings(explained, name);
    }
  }

  return { client: chat.client, model: chat.model, vectorsIn, explain };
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
