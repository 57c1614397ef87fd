import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'context/matches.ts';

export const mistakes: Mistake[] = [
  {
    name: 'leaves the format to the SDK',
    file: 'model/embed.ts',
    replace: ", encoding_format: 'float'",
    with: '',
    says: 'turn to zeros',
  },
  {
    name: 'takes the dot product for the cosine',
    file,
    replace: 'dot / Math.sqrt(aSquared * bSquared)',
    with: 'dot',
    says: 'Divide the dot product by both lengths',
  },
  {
    name: 'sorts the wrong way',
    file,
    replace: 'b.score - a.score',
    with: 'a.score - b.score',
    says: 'the highest cosine first',
  },
  {
    name: "sorts the caller's list in place",
    file,
    replace: 'return candidates\n',
    with: 'return candidates.sort((a, b) => cosine(query, b.vector) - cosine(query, a.vector))\n',
    says: "The caller's list was changed",
  },
  {
    name: 'slices from a negative index',
    file,
    replace: 'Math.max(0, index - before)',
    with: 'index - before',
    says: 'Stop at the start of the list',
  },
];
