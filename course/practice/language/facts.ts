// What a request says about the user.

import { type ChatMessage, textOf } from '../protocol.ts';
import { sentencesOf } from './words.ts';

export interface Fact {
  /** What it is about, such as "name" or "live". */
  topic: string;
  value: string;
  /** The fact as the model would tell it: "your name is Ada". */
  told: string;
}

const VERBS =
  'like|love|prefer|enjoy|hate|dislike|(?:live|work) (?:in|at|as|for)';
// A value ends with its sentence, or where the next statement starts.
const VALUE = String.raw`(.{1,200}?)(?=,? (?:and|but) (?:i|my|you|your)\b|, (?:i|my|what|who|how)\b|[.!"]*$|[;"])`;

function patterns(my: string, i: string): { owned: RegExp; habit: RegExp } {
  return {
    owned: new RegExp(
      String.raw`\b(?:${my}) ((?:[\p{L}'-]+ ){1,4}?)(is|are) ${VALUE}`,
      'giu',
    ),
    habit: new RegExp(
      String.raw`\b(?:${i}) (?:really |also |now )?(${VERBS}) ${VALUE}`,
      'giu',
    ),
  };
}

const BY_USER = patterns("my|the user's", 'i|the user');
const BY_MODEL = patterns('your', 'you');
const NAME = /\b(?:I'm|I am(?: called)?|[Cc]all me) (\p{Lu}\p{Ll}+)\b/gu;
const FIELD = /^[-*> ]*([\p{L} ]{1,30})\**:\** (.{1,200})$/u;

export function factsIn(sentence: string, role = 'user'): Fact[] {
  const { owned, habit } = role === 'assistant' ? BY_MODEL : BY_USER;
  const text = sentence
    .replaceAll('’', "'")
    .replace(/\bname's\b/, 'name is')
    .replace(/\b(user (?:like|love|prefer|enjoy|hate|live|work))s/i, '$1');
  const facts: Fact[] = [];

  for (const [, value = ''] of text.matchAll(NAME)) {
    if (role !== 'assistant') facts.push(owns('name', 'is', value));
  }
  if (text.endsWith('?')) return facts;

  for (const [, topic = '', is = '', value = ''] of text.matchAll(owned)) {
    facts.push(owns(topic.trim(), is, value));
  }
  for (const [, topic = '', value = ''] of text.matchAll(habit)) {
    facts.push({ topic, value, told: `you ${topic.toLowerCase()} ${value}` });
  }

  return facts;
}

/** Every fact in these messages, oldest first. */
export function factsAmong(messages: ChatMessage[]): Fact[] {
  return messages.flatMap((message) =>
    sentencesOf(textOf(message)).flatMap((line) => factsIn(line, message.role)),
  );
}

/** Lines such as "- Name: Ada" in the instructions. */
export function fieldsAmong(messages: ChatMessage[]): Fact[] {
  return messages
    .filter(({ role }) => role === 'system' || role === 'developer')
    .flatMap((message) => sentencesOf(textOf(message)))
    .flatMap((line) => {
      const [, topic, value] = FIELD.exec(line.replace(/\.$/, '')) ?? [];
      return topic && value ? [owns(topic.toLowerCase(), 'is', value)] : [];
    });
}

function owns(topic: string, is: string, value: string): Fact {
  return { topic, value, told: `your ${topic} ${is} ${value}` };
}

export function tell(facts: Fact[]): string {
  const told = [...new Set(facts.map((fact) => fact.told))].join(', and ');
  return `${told.charAt(0).toUpperCase()}${told.slice(1)}.`;
}
