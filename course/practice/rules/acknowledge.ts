// Takes note of what the user says about themselves.

import { factsAmong } from '../language/facts.ts';
import { isQuestion, isStatement } from '../language/requests.ts';
import { sentencesOf } from '../language/words.ts';
import type { Rule } from '../turn.ts';

export const acknowledge: Rule = ({ prompt }) => {
  if (sentencesOf(prompt).some(isQuestion)) return;
  if (/^(thanks|thank you|cheers)\b/i.test(prompt)) return 'You are welcome.';
  if (/^(bye|goodbye|see you)\b/i.test(prompt)) return 'Goodbye.';

  // Saying the fact back would keep it in the history after its message left.
  const facts = factsAmong([{ role: 'user', content: prompt }]);
  const isTelling = isStatement(prompt) || /^remember\b/i.test(prompt);
  if (facts.length > 0 || isTelling) return 'Noted.';
};
