// A process that takes turns on one thread: writer.ts NAME TURNS

import { writeSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { openMemory } from '../../src/memory.ts';
import { openStore } from '../../src/store/store.ts';

const [name = '', turns] = process.argv.slice(2);
const shared = openMemory({ user: 'ada', name: 'main' });
const own = openMemory({ user: 'ada', name });

// All start at once, so that they also race to make the file.
writeSync(1, 'ready\n');
await text(process.stdin);

for (let turn = 0; turn < Number(turns); turn++) {
  await own.addMessages([
    { role: 'user', content: `${turn}` },
    { role: 'assistant', content: 'x'.repeat(5000) },
  ]);

  const store = await openStore();
  await store.updateRecord('ada', 'count', (count) => Number(count ?? 0) + 1);

  await shared.takeTurn(async () => {
    const last = (await shared.getMessages()).at(-1)?.content ?? 0;
    await shared.addMessages([
      { role: 'user', content: `${Number(last) + 1}` },
    ]);
    writeSync(1, 'saved\n');
  });
}
