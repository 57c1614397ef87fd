import { parseArgs } from 'node:util';
import * as z from 'zod';
import { exitStatus, remark, runCommand } from '../../src/apps/command.ts';
import { openKeyboard } from '../../src/apps/terminal/keyboard.ts';
import { UsageError } from '../../src/errors.ts';
import { generateObject } from '../../src/generateObject.ts';
import { runLLM } from '../../src/llm.ts';
import { askForJson, formatOf } from '../../src/model/format.ts';
import { oneLine } from '../../src/text/plain.ts';
import type { LLM } from '../../src/types.ts';
import { showLoader } from '../../src/ui.ts';

const levels = ['beginner', 'intermediate', 'advanced'];
const mostCards = 20;

const card = z.object({
  question: z.string().min(1).describe('Asks for one fact.'),
  answer: z.string().min(1).describe('A few words.'),
});
type Card = z.infer<typeof card>;

interface Order {
  topic: string;
  level: string;
  count: number;
}

function deckFor({ topic, level, count }: Order): {
  schema: z.ZodType<{ cards: Card[] }>;
  prompt: string;
} {
  return {
    // The count is in the schema too, so it is checked and not just hoped for.
    schema: z.object({ cards: z.array(card).length(count) }),
    prompt: `Write ${count} ${level} flashcards about ${topic}.`,
  };
}

async function makeCards(order: Order, llm: LLM): Promise<Card[]> {
  const { object } = await generateObject({
    ...deckFor(order),
    name: 'deck',
    system: 'You are a teacher. Use only facts that you are sure of.',
    llm,
  });

  return object.cards;
}

/** What `--naive` does: asks nicely, and trusts the reply. */
async function hopeForCards(order: Order, llm: LLM): Promise<Card[]> {
  const { schema, prompt } = deckFor(order);
  const { message } = await llm({
    messages: [
      { role: 'system', content: askForJson(formatOf(schema)) },
      { role: 'user', content: prompt },
    ],
  });

  return JSON.parse(message.content ?? '').cards;
}

/** You mark yourself, unless you typed the very words on the card. */
async function quiz(cards: Card[]): Promise<number> {
  const { ask, close } = openKeyboard();
  let score = 0;

  try {
    for (const [index, { question, answer }] of cards.entries()) {
      console.log(`\n${index + 1}/${cards.length} ${tidy(question)}`);
      const guess = await ask('> ');
      if (guess === undefined) return exitStatus.interrupted;

      const isExact = tidy(guess).toLowerCase() === tidy(answer).toLowerCase();
      console.log(isExact ? 'Right!' : `Answer: ${tidy(answer)}`);

      const mark = isExact ? 'y' : await ask('Did you have it? [y/N] ');
      if (mark === undefined) return exitStatus.interrupted;
      if (/^\s*y/i.test(mark)) score++;
    }
  } finally {
    close();
  }

  console.log(`\nYou got ${score} of ${cards.length}.`);
  return exitStatus.done;
}

/** A schema checks the shape. The words are still a stranger's. */
function tidy(text: string): string {
  return oneLine(text, 2000);
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      level: { type: 'string', default: 'beginner' },
      count: { type: 'string', default: '5' },
      sloppy: { type: 'boolean' },
      naive: { type: 'boolean' },
      wire: { type: 'boolean' },
    },
  });
  const { level, sloppy, naive, wire } = values;
  const topic = positionals.join(' ').trim();
  const count = Number(values.count);

  const isCount = Number.isInteger(count) && count >= 1 && count <= mostCards;
  if (!topic || !isCount || !levels.includes(level)) {
    throw new UsageError(
      'Name a topic, as in: npm start -- volcanoes\n' +
        `--level is one of ${levels.join(', ')}. --count is 1 to ${mostCards}.`,
    );
  }
  if (wire) process.env.AGENT_WIRE = '1';

  // Any LLM will do. This one chooses the model, and counts the calls.
  const model = sloppy || naive ? 'practice/sloppy' : undefined;
  if (model) remark(`Asking ${model}.`);

  let calls = 0;
  const llm: LLM = (request) => {
    calls++;
    return runLLM({ ...request, model });
  };

  const make = naive ? hopeForCards : makeCards;
  const loader = wire ? undefined : showLoader('Writing cards');
  const cards = await make({ topic, level, count }, llm).finally(() =>
    loader?.stop(),
  );
  remark(`Cards: ${cards.length}. Model calls: ${calls}.`);

  if (process.stdin.isTTY && process.stdout.isTTY) return quiz(cards);

  for (const { question, answer } of cards) {
    console.log(`Q: ${tidy(question)}\nA: ${tidy(answer)}`);
  }
  return exitStatus.done;
});
