import {
  connectEmbeddings,
  type EmbedOptions,
  type Vector,
} from './embeddings.ts';

/** The most texts in one request. Gemini takes no more than 100. */
export const batchSize = 96;

/** One vector for each text, in order. */
export async function embed(
  texts: string[],
  options: EmbedOptions = {},
): Promise<Vector[]> {
  const { client, model, vectorsIn, explain } = connectEmbeddings(options);
  const { signal } = options;
  const vectors: Vector[] = [];

  for (let start = 0; start < texts.length; start += batchSize) {
    const input = texts.slice(start, start + batchSize);

    // Left to itself the SDK asks for base64. LM Studio sends floats even so,
    // and the SDK decodes those to zeros without a word.
    const reply = await client.embeddings
      .create({ model, input, encoding_format: 'float' }, { signal })
      .catch(explain);

    vectors.push(...vectorsIn(reply, input.length));
  }

  return vectors;
}
