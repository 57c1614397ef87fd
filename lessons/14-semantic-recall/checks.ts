import { closest, cosine, withNeighbours } from '#agent/context/matches.ts';
import { withRecall } from '#agent/context/recall.ts';
import { runLLM } from '#agent/llm.ts';
import { addMessages } from '#agent/memory.ts';
import { embed } from '#agent/model/embed.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { assistant, sent, user } from '../../course/check/props.ts';
import { unknownModel } from '../../course/practice/faults.ts';

const embedding = 'model/embed.ts embed';
const comparing = 'context/matches.ts cosine';
const ranking = 'context/matches.ts closest';
const widening = 'context/matches.ts withNeighbours';

function mustBeNear(seen: number, expected: number, problem: string): void {
  must(Math.abs(seen - expected) < 1e-6, problem, {
    seen: String(seen),
    expected: String(expected),
  });
}

export const checks: Check[] = [
  check('Vectors are asked for as floats', embedding, async ({ server }) => {
    await embed(['A heron']).catch((error) => {
      if (server.others.length === 0) throw error;
    });

    mustEqual(
      Object(server.others[0]?.body).encoding_format,
      'float',
      "Set `encoding_format: 'float'`. Without it, some servers' vectors turn to zeros.",
    );
  }),

  check('Many texts go in a few batches', embedding, async ({ server }) => {
    const texts = Array.from({ length: 200 }, (_, n) => `Day ${n}`);
    const vectors = await embed(texts);

    mustEqual(
      server.others.map(({ body }) => Object(body).input?.length),
      [96, 96, 8],
      'Send 200 texts as batches of `batchSize`. These are the sizes.',
    );
    mustEqual(vectors?.length, 200, 'Return one vector for each text.');
    mustEqual(
      [vectors[150]],
      await embed(['Day 150']),
      'The vectors must be in the order of the texts.',
    );
  }),

  check('A failure is never a vector', embedding, async ({ server }) => {
    const data = [{ index: 0, embedding: [0, 0] }];
    server.failEmbeddings({ status: 200, body: { data } });
    await mustThrow(
      () => embed(['A heron']),
      'This reply is all zeros. Read it with `vectorsIn`, which refuses that.',
    );

    server.failEmbeddings(unknownModel);
    const error = await mustThrow(() => embed(['A']), 'A 404 must throw.');
    mustEqual(
      error.name,
      'ModelError',
      'Add `.catch(explain)` to the request.',
    );
  }),

  check('Embedding can be stopped', embedding, async () => {
    const signal = AbortSignal.abort();

    await mustThrow(
      () => embed(['A heron'], { signal }).then(() => 'an answer'),
      'Pass `options.signal` to the request, so that Ctrl-C can stop it.',
    );
  }),

  check('Cosine measures direction, not length', comparing, () => {
    mustBeNear(cosine([1, 0], [0, 1]), 0, 'A right angle should give 0.');
    mustBeNear(cosine([1, 0], [-1, 0]), -1, 'Opposites should give -1.');
    mustBeNear(
      cosine([3, 4], [6, 8]),
      1,
      'These point the same way. Divide the dot product by both lengths.',
    );
    mustBeNear(
      cosine(Int8Array.of(120, 90), Int8Array.of(90, 120)),
      0.96,
      'Stored vectors are typed arrays. Loop over them by index.',
    );
  }),

  check('Vectors of two lengths are refused', comparing, async () => {
    await mustThrow(
      () => cosine([1, 2], [1, 2, 3]),
      'These come from different models, so any score would be a lie. Throw.',
    );
  }),

  check('The closest come first', ranking, () => {
    const candidates = [
      { name: 'far', vector: [-1, 0] },
      { name: 'near', vector: [9, 9] },
      { name: 'aside', vector: [0, 1] },
      { name: 'nearest', vector: [1, 0.1] },
    ];
    const names = (top: number): string[] =>
      closest([1, 0], [...candidates], top).map(({ name }) => name);

    mustEqual(
      names(2),
      ['nearest', 'near'],
      'Return the `top` candidates themselves, with the highest cosine first.',
    );
    mustEqual(names(9).length, 4, 'With fewer than `top`, return them all.');
  }),

  check('The candidates are left as they were', ranking, () => {
    const far = { name: 'far', vector: [-1, 0] };
    const near = { name: 'near', vector: [1, 0] };
    const aside = { name: 'aside', vector: [0, 1] };
    const candidates = [far, near, aside];
    closest([1, 0], candidates, 1);

    mustEqual(
      candidates.map(({ name }) => name),
      ['far', 'near', 'aside'],
      "The caller's list was changed. `sort` and `splice` work in place: use `toSorted` and `slice`.",
    );
  }),

  check('A match comes with its neighbours', widening, () => {
    const around = (index: number, before: number, after: number): string =>
      withNeighbours([...'abcdefg'], index, { top: 1, before, after }).join('');

    mustEqual(around(3, 2, 1), 'bcde', 'Give 2 before "d", "d", and 1 after.');
    mustEqual(around(3, 0, 2), 'def', 'Go by `before` and `after`.');
    mustEqual(around(6, 2, 1), 'efg', 'Stop at the end of the list.');
    mustEqual(
      around(1, 2, 1),
      'abc',
      'Stop at the start of the list. `slice` counts a negative index from the end.',
    );
  }),

  check('An old fact reaches the model', ranking, async ({ server }) => {
    const days = Array.from({ length: 20 }, (_, n) => user(`Plan day ${n}.`));
    const fact = [user('The key is under the heron.'), assistant('Clever.')];
    await addMessages([...days, ...fact], { user: 'ada', name: 'old' });

    server.play('Under the heron.');
    const llm = withRecall(runLLM, { thread: { user: 'ada', name: 'new' } });
    await llm({ messages: [user('Where is the key?')] });

    mustContain(
      sent(server, 1).messages[0]?.content,
      '> user: Plan day 19.\n> user: The key is under the heron.\n> assistant: Clever.',
      'The match and its neighbours should be quoted in the system message.',
    );
  }),
];
