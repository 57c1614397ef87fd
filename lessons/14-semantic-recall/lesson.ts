import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Semantic recall',
  goal: 'Find old messages by their meaning, and bring them back in context.',
  writes: {
    'model/embed.ts': ['embed'],
    'context/matches.ts': ['cosine', 'closest', 'withNeighbours'],
  },
  gives: ['model/embeddings.ts', 'context/', 'apps/terminal/memoryCommands.ts'],
  hints: [
    '`embed` is `runLLM` over again, inside a loop that steps by `batchSize`. `cosine` needs one loop with three sums. `closest` is a `toSorted` and a slice, and `withNeighbours` is only a slice.',
    'Read a number as `a[i] ?? 0`: a stored vector is a typed array, whose `map` would squeeze your results into bytes. To sort from high to low, compare `b.score - a.score`. A negative start makes `slice` count from the end.',
    `The request in \`embed\` is:

    const reply = await client.embeddings
      .create({ model, input, encoding_format: 'float' }, { signal })
      .catch(explain);

Then push \`...vectorsIn(reply, input.length)\`. The cosine is \`dot / Math.sqrt(aSquared * bSquared)\`. The neighbours run from \`Math.max(0, index - before)\` up to, but not including, \`index + after + 1\`.`,
  ],
};
