import * as fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { pieceBytes, piecesOf } from '../../src/context/pieces.ts';
import { embed } from '../../src/model/embed.ts';
import { embeddingModel } from '../../src/model/embeddings.ts';
import { chatter, embedRequests, server, setScene } from './scene.ts';

beforeEach(() => void setScene());

function answerWith(data: unknown) {
  server.failEmbeddings({ status: 200, body: { data } });
}

test('texts go in batches, and each gets its own vector', async () => {
  const vectors = await embed(chatter(200));

  expect(embedRequests().map((texts) => texts.length)).toEqual([96, 96, 8]);
  expect(vectors[150]).toEqual((await embed(chatter(1, 150)))[0]);
});

test('a server that sends floats whatever it is asked for is read rightly', async () => {
  answerWith([{ embedding: [0.1, -0.2, 0.3, 0.4] }]);

  expect(await embed(['a'])).toEqual([[0.1, -0.2, 0.3, 0.4]]);
  expect(server.others[0]?.body).toMatchObject({ encoding_format: 'float' });
});

test('vectors that come out of order are put back', async () => {
  answerWith([{ index: 1, embedding: [2] }, { embedding: [1] }]);

  expect(await embed(['a', 'b'])).toEqual([[1], [2]]);
});

test.each([
  ['zeros', [{ embedding: [1, 2] }, { embedding: [0, 0] }]],
  ['two lengths', [{ embedding: [1, 2] }, { embedding: [1] }]],
  ['a null', [{ embedding: [1, 2] }, { embedding: [1, null] }]],
  ['base64', [{ embedding: 'AACAPw==' }, { embedding: 'AACAPw==' }]],
  ['nothing', [null, { embedding: [] }]],
  ['too few', [{ embedding: [1, 2] }]],
  ['no list', undefined],
])('a reply with %s is refused', async (_, data) => {
  answerWith(data);

  await expect(embed(['a', 'b'])).rejects.toThrow('sent broken vectors');
});

test('the usual embedding model is at the provider that was chosen for chat', () => {
  vi.stubEnv('OPENAI_API_KEY', 'sk-unused');
  vi.stubEnv('GROQ_API_KEY', 'gsk-unused');

  vi.stubEnv('AGENT_MODEL', 'ollama/qwen3, gpt-6-luna');
  expect(embeddingModel()).toBe('ollama/nomic-embed-text');

  vi.stubEnv('AGENT_MODEL', 'groq/llama');
  expect(embeddingModel).toThrow('groq has no usual embedding model');

  vi.stubEnv('AGENT_EMBEDDING_MODEL', 'ollama/bge-m3');
  expect(embeddingModel()).toBe('ollama/bge-m3');
});

test('the pieces of any text are small, and lose only white space', async () => {
  const words = fc.array(
    fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(' ', '. ', '\n')),
    { maxLength: 300, size: 'max' },
  );

  const holds = fc.property(words, (parts) => {
    const text = parts.join('');
    const pieces = piecesOf(text);

    expect(pieces.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    for (const piece of pieces) {
      expect(piece).not.toBe('');
      expect(Buffer.byteLength(piece)).toBeLessThanOrEqual(pieceBytes);
    }
  });
  await fc.assert(holds, { seed: 14 });
});
