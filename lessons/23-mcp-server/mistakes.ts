import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'mcp/offer.ts';

export const mistakes: Mistake[] = [
  {
    name: 'hides a risky tool, but still runs it',
    file,
    replace: 'readCall(call, safeTools(tools))',
    with: 'readCall(call, tools)',
    says: 'Leaving it off the list does not stop',
  },
  {
    name: 'does not mark a failure',
    file,
    replace: ', isError: true',
    with: '',
    says: 'passes for a success',
  },
  {
    name: "lets the client into the person's own thread",
    file,
    replace: 'openMemory(thread,',
    with: 'openMemory(undefined,',
    says: 'out of your own chat',
  },
];
