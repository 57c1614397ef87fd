// A one-shot program: tsx once.ts AGENT MESSAGE

import type { Ask } from './task.ts';

const [agent, message = ''] = process.argv.slice(2);
const { ask }: { ask: Ask } = await import(`./${agent}.ts`);

console.log(await ask({ message, maxSteps: 10 }));
