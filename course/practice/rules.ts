// What the practice model says when there is no script.

import type { ChatRequest } from './protocol.ts';
import { acknowledge } from './rules/acknowledge.ts';
import { callTools } from './rules/callTools.ts';
import { compose } from './rules/compose.ts';
import { fillFormat } from './rules/fillFormat.ts';
import { handOn } from './rules/handOn.ts';
import { admitDefeat, introduce } from './rules/introduce.ts';
import { pickFromList } from './rules/pick.ts';
import { pickControl } from './rules/pickControl.ts';
import { readPage } from './rules/readPage.ts';
import { recall } from './rules/recall.ts';
import { reportResults } from './rules/reportResults.ts';
import { route } from './rules/route.ts';
import { summarise } from './rules/summarise.ts';
import { takeNotes } from './rules/takeNotes.ts';
import { declineToTeach, judgeTopic, rewriteQuestion } from './rules/topic.ts';
import type { Reply } from './script.ts';
import { type Rule, readTurn } from './turn.ts';

/** The first rule that has something to say answers. */
const RULES: Rule[] = [
  pickControl,
  readPage,
  compose,
  handOn,
  callTools,
  takeNotes,
  route,
  judgeTopic,
  rewriteQuestion,
  pickFromList,
  fillFormat,
  summarise,
  reportResults,
  declineToTeach,
  introduce,
  recall,
  acknowledge,
];

export function followRules(request: ChatRequest): Reply | string {
  const turn = readTurn(request);

  for (const rule of RULES) {
    const reply = rule(turn);
    if (reply !== undefined) return reply;
  }

  return admitDefeat(turn);
}
