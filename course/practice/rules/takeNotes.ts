// Hands what the user says about themselves to a tool that is meant for it,
// and reads it back from the fields in the instructions.

import { type Fact, factsAmong, fieldsAmong } from '../language/facts.ts';
import { isQuestion } from '../language/requests.ts';
import { keywords, sentencesOf } from '../language/words.ts';
import type { ChatFunction } from '../protocol.ts';
import { outcomeOf } from '../results.ts';
import { propertiesOf } from '../schemas.ts';
import type { Rule } from '../turn.ts';

const MEMORY_TOOL = /remember|(update|save|set).*(memory|profile)/i;
const ASKS_FOR_FIELD = /^what do i (prefer|like|love|enjoy)\W*$/i;

/** The name that a field is likely to have, by the verb of a fact. */
const FIELDS: [RegExp, RegExp][] = [
  [/^(prefer|hate|dislike)/i, /prefer/i],
  [/^(like|love|enjoy)/i, /interest|like|hobb/i],
  [/^live/i, /city|home|location/i],
  [/^work/i, /job|work|occupation/i],
];

export const takeNotes: Rule = ({ request, prompt, tools, results }) => {
  const tool = tools.find(({ name }) => MEMORY_TOOL.test(name));
  if (!tool) return;

  const [, verb] = ASKS_FOR_FIELD.exec(prompt) ?? [];
  const kept = fieldsAmong(request.messages).find(
    ({ topic }) => verb && isAbout(verb, topic),
  );
  if (kept) return `You ${verb} ${kept.value}.`;
  if (sentencesOf(prompt).some(isQuestion)) return;

  if (results.length > 0) {
    const isKept = results.every(
      (result) => result.name === tool.name && outcomeOf(result) === 'done',
    );
    return isKept ? 'Noted.' : undefined;
  }

  const calls = factsAmong([{ role: 'user', content: prompt }])
    .map((fact) => ({ name: tool.name, args: argumentsFor(fact, tool) }))
    .filter(({ args }) => args !== undefined);

  return calls.length > 0 ? { calls } : undefined;
};

/** The enum names the field, the first string takes the fact, the rest is null. */
function argumentsFor(
  fact: Fact,
  { parameters = {} }: ChatFunction,
): Record<string, unknown> | undefined {
  const properties = propertiesOf(parameters, parameters);
  const [choice, schema] = properties.find(([, it]) => it.enum) ?? [];
  const [text] = properties.find(([key]) => key !== choice) ?? [];

  const fields = (schema?.enum ?? []) as string[];
  const field = fields.find((name) => isAbout(fact.topic, String(name)));
  if (!choice || !text || !field) return;

  const isDislike = /^(hate|dislike)/i.test(fact.topic);
  return {
    ...Object.fromEntries(properties.map(([key]) => [key, null])),
    [choice]: field,
    [text]: isDislike ? `no ${fact.value}` : fact.value,
  };
}

function isAbout(topic: string, field: string): boolean {
  return (
    keywords(topic).join(' ') === keywords(field).join(' ') ||
    FIELDS.some(([verb, name]) => verb.test(topic) && name.test(field))
  );
}
