// A few words for each of a few school subjects. It knows no others.

import { keywords } from './words.ts';

// A subject's names come before the colon.
const SUBJECTS = [
  'maths math mathematics algebra geometry arithmetic calculus: number ' +
    'prime fraction equation triangle circle angle integral derivative sum ' +
    'multiply divide square root percent probability theorem pi solve',
  'physics science: force energy gravity mass speed velocity light wave ' +
    'electricity magnet momentum quantum friction heat atom',
  'chemistry science: atom molecule element acid bond reaction electron ion ' +
    'compound mole catalyst salt oxygen carbon periodic',
  'biology science: cell gene dna evolution species plant animal protein ' +
    'photosynthesis virus bacteria enzyme blood chromosome',
  'astronomy science: star planet moon sun galaxy orbit comet eclipse space',
  'history: war empire king queen revolution century ancient medieval rome ' +
    'roman treaty dynasty battle',
  'geography: country capital river mountain ocean continent climate map ' +
    'volcano desert',
  'programming coding typescript javascript python: code function variable ' +
    'loop array type class promise closure recursion bug compiler string',
  'music: chord scale note rhythm melody harmony tempo piano guitar',
  'cooking baking: recipe bake boil fry oven bread sauce pasta pizza egg cake',
].map((line) => line.split(':').map(keywords));

/** The stems of a topic's own words, and of the subjects that it names. */
export function vocabularyOf(topic: string): Set<string> {
  const own = keywords(topic);
  const named = SUBJECTS.filter(([names]) =>
    names?.some((name) => own.includes(name)),
  );

  return new Set([...own, ...named.flat(2)]);
}
