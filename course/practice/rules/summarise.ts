// Summarises by picking out sentences. It writes none of its own.

import { factsIn } from '../language/facts.ts';
import {
  asksForSummary,
  isQuestion,
  materialIn,
} from '../language/requests.ts';
import { keywords, sentencesOf } from '../language/words.ts';
import { textOf } from '../protocol.ts';
import { describe, outcomeOf } from '../results.ts';
import type { Rule, Turn } from '../turn.ts';
import { isStockReply } from './introduce.ts';

const MAX_SENTENCES = 5;
const MAX_SENTENCE_LENGTH = 200;

export const summarise: Rule = (turn) => {
  if (turn.results.some((result) => outcomeOf(result) !== 'done')) return;

  const source = sourceOf(turn);
  if (source === undefined) return;

  const sentences = [...new Set(sentencesOf(source))];
  if (sentences.length === 0) return 'This request holds nothing to summarise.';

  const chosen = mostTelling(sentences);
  return sentences
    .filter((sentence) => chosen.has(sentence))
    .map((sentence) => sentence.slice(0, MAX_SENTENCE_LENGTH))
    .join('\n');
};

/** The text to summarise, if a summary is asked for at all. */
function sourceOf({
  prompt,
  earlier,
  results,
  tools,
}: Turn): string | undefined {
  const chat = earlier
    .filter(({ role }) => role === 'user' || role === 'assistant')
    .filter((message) => !isStockReply(message))
    .map(textOf);

  if (asksForSummary(prompt)) {
    const fetched = results.map(({ content }) => describe(content)).join('\n');
    return fetched || materialIn(prompt) || chat.join('\n');
  }

  // Instructions that only mention summaries, as an agent's may, do not count.
  const [system] = earlier;
  if (system?.role !== 'system' || tools.length > 0) return;
  const [opening = ''] = sentencesOf(textOf(system));
  if (asksForSummary(opening)) return [...chat, prompt].join('\n');
}

/** Facts about the user, then the sentences with the commonest words. */
function mostTelling(sentences: string[]): Set<string> {
  const counts = new Map<string, number>();
  for (const word of sentences.flatMap(keywords)) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }

  const weigh = (sentence: string) => {
    if (factsIn(sentence).length > 0) return Number.MAX_SAFE_INTEGER;

    const words = keywords(sentence);
    const total = words.reduce((sum, word) => sum + (counts.get(word) ?? 0), 0);
    return total / (words.length + 2) / (isQuestion(sentence) ? 2 : 1);
  };

  const ranked = sentences
    .map((sentence) => ({ sentence, weight: weigh(sentence) }))
    .sort((a, b) => b.weight - a.weight);
  const facts = ranked.filter(({ sentence }) => factsIn(sentence).length > 0);
  const wanted = Math.max(facts.length, Math.ceil(sentences.length / 2));

  const top = ranked.slice(0, Math.min(wanted, MAX_SENTENCES));
  return new Set(top.map(({ sentence }) => sentence));
}
