import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'agent.ts';

export const mistakes: Mistake[] = [
  {
    name: 'saves no stand-in',
    file,
    replace: 'if (approval) await save(startedResult(call));',
    with: '',
    says: 'After a crash the tool ran again',
  },
  {
    name: 'leaves open calls in the log',
    file,
    replace: 'await save(closing)',
    with: 'log.push(closing)',
    says: 'Save the closing result',
  },
  {
    name: 'returns from the try without await',
    file,
    replace: 'return await memory',
    with: 'return memory',
    says: 'should return `stopped`, not throw',
  },

  {
    name: 'does not wait for the stand-in to be saved',
    file,
    replace: 'await save(startedResult(call))',
    with: 'save(startedResult(call))',
    says: 'After a crash the tool ran again',
  },
];
