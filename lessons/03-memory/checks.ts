import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addMessages, getMessages } from '#agent/memory.ts';
import { systemPrompt } from '#agent/systemPrompt.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  show,
} from '../../course/check/check.ts';
import {
  assistant,
  calling,
  result,
  textsOf,
  toolCall,
  user,
} from '../../course/check/props.ts';
import type { Message } from '../../src/types.ts';

const adding = 'memory.ts addMessages';
const getting = 'memory.ts getMessages';

function rowsIn(home: string): (Message & Record<string, unknown>)[] {
  const path = join(home, 'db.json');
  must(
    existsSync(path),
    'There is no db.json. Did you `await db.write()`, and `await withDbLock(…)` too?',
  );

  return JSON.parse(readFileSync(path, 'utf8')).messages;
}

function putRows(home: string, messages: object[]): void {
  writeFileSync(join(home, 'db.json'), JSON.stringify({ messages }));
}

export const checks: Check[] = [
  check('Messages are added to db.json, in order', adding, async ({ home }) => {
    await addMessages([user('One'), assistant('Two')]);
    await addMessages([user('Three')]);

    mustEqual(
      textsOf(rowsIn(home)),
      ['One', 'Two', 'Three'],
      'db.json should hold every message that was added.',
    );
  }),

  check('Each row says whose it is', adding, async ({ home }) => {
    const copied = { ...user('Hi'), user: 'bo', thread: 'old' };
    await addMessages([copied], { user: 'ada', name: 'work' });
    const row = rowsIn(home)[0];

    mustEqual(
      { user: row?.user, thread: row?.thread },
      { user: 'ada', thread: 'work' },
      "A row needs the thread's user, and the thread's name as `thread`, in place of any that the message had.",
    );
  }),

  check('A batch is saved whole, or not at all', adding, async ({ home }) => {
    // JSON cannot hold a bigint.
    const unsavable = { ...assistant('Three'), size: 1n };

    await addMessages([user('One')]);
    await addMessages([user('Two'), unsavable]).catch(() => undefined);

    mustEqual(
      textsOf(rowsIn(home)),
      ['One'],
      'The last message of a batch could not be saved, and the first was. Add every row, and then write once.',
    );
  }),

  check('Ten writers at once lose nothing', adding, async ({ home }) => {
    const texts = [...'0123456789'];
    await Promise.all(texts.map((text) => addMessages([user(text)])));

    mustEqual(
      textsOf(rowsIn(home)).sort(),
      texts,
      'One write wiped out another. Open, change and write the database all inside `withDbLock`.',
    );
  }),

  check(
    'A thread gets back only its own messages',
    getting,
    async ({ home }) => {
      putRows(home, [
        { ...user('Ada at work'), user: 'ada', thread: 'work' },
        { ...user('Ada at home'), user: 'ada', thread: 'home' },
        { ...user('Bo at work'), user: 'bo', thread: 'work' },
      ]);

      mustEqual(
        textsOf(await getMessages({ user: 'ada', name: 'work' })),
        ['Ada at work'],
        'Both the user and the thread must match.',
      );
    },
  ),

  check('A message comes back with all its fields', adding, async () => {
    const call = toolCall('get_time');
    await addMessages([user('Time?'), calling(call), result('call_1', 'Noon')]);
    const [, reply, answer] = (await getMessages()).map(Object);

    mustEqual(
      [reply?.tool_calls, answer?.tool_call_id],
      [[call], 'call_1'],
      'Keep the whole message, not only its role and content.',
    );
  }),

  check(
    'A long thread gives only its recent turns',
    getting,
    async ({ home }) => {
      const turn = (n: number): Message[] => [
        user(`Question ${n}`),
        assistant('Hm.'),
        assistant(`Answer ${n}`),
      ];
      putRows(home, Array.from({ length: 200 }, (_, n) => turn(n)).flat());
      const messages = await getMessages();

      must(
        messages.length < 600 && messages[0]?.role === 'user',
        'Return the rows through `recentTurns`.',
        {
          seen: `${messages.length} of 600 messages, starting at ${messages[0]?.role}`,
          expected: 'about 200, starting at user',
        },
      );
      mustEqual(
        messages.at(-1)?.content,
        'Answer 199',
        'The newest is not last.',
      );
    },
  ),

  check('There is a system prompt', 'systemPrompt.ts systemPrompt', () => {
    const prompt = systemPrompt();

    must(
      typeof prompt === 'string' && prompt.trim() !== '',
      'systemPrompt must return some instructions as text.',
      { seen: show(prompt) },
    );
  }),
];
