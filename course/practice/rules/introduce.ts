// Says what the practice model is, what it can do, and how to get a real one.

import { type ChatMessage, textOf } from '../protocol.ts';
import type { Rule, Turn } from '../turn.ts';

const GREETING =
  /^(hi|hello|hey|hiya|howdy|greetings|help|good (morning|afternoon|evening))( \w+)?\W*$/i;
const ABOUT_ME =
  /\b((who|what|how) are you( today| doing)?\W*$|what can you do|what('s| is) your name|introduce yourself|are you (an? )?(real|human|ai|llm|chatgpt|language model)|(what|which) (model|tools)|say (hello|hi)\b)/i;

const WHAT_I_AM =
  'I am the practice model: a few fixed rules, not a language model.';
const GET_A_REAL_ONE =
  'For a real model, set `OPENAI_API_KEY` or `AGENT_MODEL` in `.env` ' +
  '(see docs/providers.md).';

export const introduce: Rule = (turn) => {
  if (!GREETING.test(turn.prompt) && !ABOUT_ME.test(turn.prompt)) return;
  return `Hello! ${aboutMe(turn)}`;
};

/** The reply when no rule fits. */
export function admitDefeat(turn: Turn): string {
  return `I have no rule for that. ${aboutMe(turn)}`;
}

function aboutMe({ tools }: Turn): string {
  const names = tools.map(({ name }) => name).join(', ');
  const skills = 'recall and summarise what you have sent me';
  const canDo = names
    ? `I can ${skills}, and call these tools: ${names}.`
    : `I was offered no tools, so I can only ${skills}.`;

  return `${WHAT_I_AM} ${canDo}\n\n${GET_A_REAL_ONE}`;
}

/** The model's words about itself, which are not worth recalling. */
export function isStockReply(message: ChatMessage): boolean {
  return (
    message.role === 'assistant' &&
    /practice model|this request|^Noted\.$/i.test(textOf(message))
  );
}
