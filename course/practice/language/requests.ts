// What kind of thing the user is saying.

const QUESTION =
  /^(?:(?:so|and|ok|okay|now|hey|hi),? )?(what|whats|who|where|when|which|why|how|do|does|did|is|are|am|can|could|will|should|tell me|remind me)\b/i;

const STATEMENT =
  /^(i|my|we|our|it|that|this|thanks|thank|good|have a|the( \w+){1,3} (is|are|was|were))\b/i;

export function isQuestion(sentence: string): boolean {
  return sentence.endsWith('?') || QUESTION.test(sentence);
}

/** "I had a great time" tells, where "I need the time" asks. */
export function isStatement(sentence: string): boolean {
  return (
    STATEMENT.test(sentence) &&
    !/\?$|\b(want|need|wonder\w*|would like|'d like|please)\b/i.test(sentence)
  );
}

/** A question about the user or the chat, which no tool can answer. */
export function asksToRecall(sentence: string): boolean {
  return /\b(did (i|you|we)(?! write| save| put)|my favou?rite|do i (like|love|prefer))\b/i.test(
    sentence,
  );
}

const SUMMARISE =
  /\b(summari[sz]e|sum up|recap|tl;?dr|(write|give|make|update|keep)\b.{0,30} summary)\b/i;

export function asksForSummary(text: string): boolean {
  const [opening = ''] = text.slice(0, 300).split(/[:\n"]/);
  return SUMMARISE.test(opening);
}

/** The text that a request hands over after a colon or on further lines. */
export function materialIn(text: string): string {
  const start = text.search(/:\s|\n/);
  return start < 0 ? '' : text.slice(start + 1).trim();
}
