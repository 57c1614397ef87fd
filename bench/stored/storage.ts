// Times the storage in a turn with one tool call: node storage.ts DB SIZE

import { mainThread } from '../../src/config.ts';
import { openMemory } from '../../src/memory.ts';
import { openStore } from '../../src/store/store.ts';
import type { Message } from '../../src/types.ts';
import { history, timeTurns } from './history.ts';

const [db, size] = process.argv.slice(2);
process.env.AGENT_DB = db;

const memory = openMemory();
await memory.addMessages([...history(Number(size))].flat());

const call = { name: 'get_time', arguments: '{"timeZone":"UTC"}' };

// The saves that the loop makes, in its order.
const saves: Message[][] = [
  [
    { role: 'user', content: 'What time is it?' },
    {
      role: 'assistant',
      content: null,
      tool_calls: [{ id: 'call_0', type: 'function', function: call }],
    },
  ],
  [{ role: 'tool', tool_call_id: 'call_0', content: '12:00 in UTC' }],
  [{ role: 'assistant', content: 'It is noon.' }],
];

const turns = db === 'db.json' ? 3 : 50;

const time = await timeTurns(turns, () =>
  memory.takeTurn(async () => {
    const recent = await memory.getMessages();
    if (recent.length < 100) throw new Error('The history was not read.');

    for (const messages of saves) await memory.addMessages(messages);
  }),
);

const stored = await (await openStore()).countMessages(mainThread);
if (stored !== Number(size) + 2 * turns * 4) throw new Error('A save is lost.');

console.log(time);
