// Answers from what the request contains, and from nothing else.

import { type Fact, factsAmong, fieldsAmong, tell } from '../language/facts.ts';
import { isQuestion } from '../language/requests.ts';
import { keywords, REACH, sentencesOf } from '../language/words.ts';
import { type ChatMessage, textOf } from '../protocol.ts';
import type { Rule } from '../turn.ts';
import { isStockReply } from './introduce.ts';

const NOT_HERE =
  "I don't know: nothing in this request tells me. " +
  'I see only the messages that I am sent.';

const ABOUT_USER = /\b(my|i|we|our|about me)\b/i;
const ASKS_FOR_ADVICE = /\b(how (do|can|should)|should|can|could) (i|we)\b/i;
const LAST_SAID =
  /\bwhat did i (just )?(say|ask)( you)?( before| earlier| last| first)?\W*$|\bmy (last|previous|first) (message|question)/i;

/** These frame a question, and say nothing of its subject. */
const FRAMING = keywords(
  'remember recall remind know tell told say said mention earlier still ' +
    'now ok okay hey hi kind',
);
/** Sharing only these does not make two sentences alike. */
const WEAK = keywords('name called favourite like');

/** Stems for where a person lives, in a question or as the name of a field. */
const HOME = /^(liv|(city|town)( liv)?)$/;

export const recall: Rule = ({ request, prompt, earlier }) => {
  const sentences = sentencesOf(prompt);
  const question = sentences.findLast(isQuestion)?.slice(0, REACH);
  if (!question) return;

  if (LAST_SAID.test(question)) {
    const said = earlier.filter(({ role }) => role === 'user');
    const message = said.at(/first/i.test(question) ? 0 : -1);
    return message ? `You said: "${textOf(message)}"` : NOT_HERE;
  }

  const messages = request.messages.filter((each) => !isStockReply(each));
  const isPersonal =
    ABOUT_USER.test(question) && !ASKS_FOR_ADVICE.test(question);

  const facts = isPersonal ? factsFor(question, messages) : [];
  if (facts.length > 0) return tell(facts);

  const closest = closestSentence(question, messages, isPersonal);
  if (closest) return `The closest thing in this request is: "${closest}"`;

  if (isPersonal || /\b(remember|did you|earlier)\b/i.test(question)) {
    return NOT_HERE;
  }
};

function subjectOf(text: string): string[] {
  const plain = text.replace(/\bwho (am i|i am)\b|\bam i called\b/i, 'name');
  return keywords(plain).filter((word) => !FRAMING.includes(word));
}

function factsFor(question: string, messages: ChatMessage[]): Fact[] {
  const stated = factsAmong(messages);
  if (/\b(about|remember) me\b/i.test(question)) return current(stated);

  const facts = current([...fieldsAmong(messages), ...stated]);
  return question.split(' and ').flatMap((part) => {
    const asked = subjectOf(part).join(' ');
    return facts.filter(({ topic }) => asked && sameTopic(topic, asked));
  });
}

/** A later fact replaces an earlier one, but a person may like many things. */
function current(facts: Fact[]): Fact[] {
  const keyOf = ({ topic, told }: Fact) =>
    /^you (?!live|work)/.test(told) ? told : keywords(topic).join(' ');
  return [...new Map(facts.map((fact) => [keyOf(fact), fact])).values()];
}

function sameTopic(topic: string, asked: string): boolean {
  const words = keywords(topic).join(' ');
  const isHome = HOME.test(words) && HOME.test(asked);
  return words === asked || isHome;
}

/** The latest statement that has at least half of the question's words. */
function closestSentence(
  question: string,
  messages: ChatMessage[],
  isPersonal: boolean,
): string | undefined {
  const asked = [...new Set(subjectOf(question))];
  let best: string | undefined;
  let most = asked.length / 2;

  for (const message of messages) {
    for (const sentence of sentencesOf(textOf(message))) {
      if (isQuestion(sentence)) continue;

      // "Call the user by name" in the instructions is not the user's name.
      const isUsers = message.role === 'user' || ABOUT_USER.test(sentence);
      const words = new Set(keywords(sentence));
      const shared = asked.filter((word) => words.has(word));
      const strong = shared.filter((word) => !WEAK.includes(word));
      const enough = isPersonal && !isUsers ? Math.min(asked.length, 2) : 1;

      if (strong.length < Math.max(enough, 1) || shared.length < most) continue;
      best = sentence;
      most = shared.length;
    }
  }

  return best?.slice(0, REACH);
}
