// Three rules for instructions that set a topic, as in `Topic: chemistry.`

import { vocabularyOf } from '../language/subjects.ts';
import { keywords, REACH, stem, wordsOf } from '../language/words.ts';
import { textOf } from '../protocol.ts';
import type { Rule, Turn } from '../turn.ts';

/** These carry a conversation on, whatever it is about. */
const SMALL_TALK = keywords(
  'hi hello hey thanks thank ok okay yes explain example another more give ' +
    'show tell mean understand simpler slower go next',
);

const SHORTHAND = new Map([
  ['whats', 'what is'],
  ['hows', 'how is'],
  ['wat', 'what'],
  ['pls', 'please'],
  ['plz', 'please'],
]);

/** Fills a format of one yes-or-no about relevance, and its reason. */
export const judgeTopic: Rule = (turn) => {
  const topic = topicOf(turn);
  const [flag, ...others] = fieldsOf(turn, 'boolean');
  const [why] = fieldsOf(turn, 'string');
  if (!topic || !flag || others.length > 0 || !why) return;
  if (!/^(is)?_?(relevant|related|on_?topic)$/i.test(flag)) return;

  const vocabulary = vocabularyOf(topic);
  const text = turn.prompt.slice(0, REACH);
  const shared = wordsOf(text).find((word) => vocabulary.has(stem(word)));
  const hasSubject = keywords(text).some(
    (word) => /\p{L}{2}/u.test(word) && !SMALL_TALK.includes(word),
  );

  let reason = 'it brings up no new subject';
  if (hasSubject) reason = `no word of it is on my list for ${topic}`;
  if (shared) reason = `"${shared}" is on my list for ${topic}`;

  return JSON.stringify({
    [flag]: shared !== undefined || !hasSubject,
    [why]: `Practice verdict: ${reason}.`,
  });
};

/** Fills a format of one string, when the instructions ask for a rewrite. */
export const rewriteQuestion: Rule = (turn) => {
  const topic = topicOf(turn);
  const [field, ...others] = fieldsOf(turn, 'string');
  if (!topic || !field || others.length > 0) return;
  if (!/^(rewrite|rephrase|reword)\b/i.test(openingOf(turn))) return;

  const text = turn.prompt.replace(
    /\p{L}+/gu,
    (word) => SHORTHAND.get(word.toLowerCase()) ?? word,
  );
  // A question that starts with a capital is taken to be clear already.
  const isSloppy = /^(what|why|how|who|when|where|which)\b/.test(text);
  const question = `In ${topic}, ${text.replace(/[?.!]{0,9}$/, '?')}`;

  return JSON.stringify({ [field]: isSloppy ? question : turn.prompt });
};

/** It cannot teach, so it shows what a real model would be working from. */
export const declineToTeach: Rule = (turn) => {
  const topic = topicOf(turn);
  if (!topic || !/\b(tutor|teacher|coach)\b/i.test(openingOf(turn))) return;

  return (
    `I am the practice model, so I cannot teach ${topic}.\n` +
    `I was asked: "${turn.prompt.slice(0, REACH)}"`
  );
};

/** The first line of the instructions. */
function openingOf({ earlier: [first] }: Turn): string {
  if (first?.role !== 'system') return '';
  return textOf(first).slice(0, REACH).split('\n')[0] ?? '';
}

function topicOf(turn: Turn): string | undefined {
  return /\btopic: (.+?)(\. |\.?$)/i.exec(openingOf(turn))?.[1];
}

/** The names of the format's fields that have this type. */
function fieldsOf({ request }: Turn, type: string): string[] {
  const fields = request.response_format?.json_schema?.schema?.properties;

  return Object.entries(fields ?? {})
    .filter(([, schema]) => schema.type === type)
    .map(([name]) => name);
}
