import type { Mistake } from '../../course/lessons/lesson.ts';

export const mistakes: Mistake[] = [
  {
    name: 'always uses strict mode',
    file: 'tool.ts',
    replace: '= fitsStrictMode(parameters)',
    with: '= true',
    says: 'Ask `fitsStrictMode` first',
  },
  {
    name: 'sends an empty list of tools',
    file: 'llm.ts',
    replace: 'tools.length > 0',
    with: 'tools',
    says: 'Request 2 was refused with a 400',
  },
  {
    name: 'saves the question too early',
    file: 'agent.ts',
    replace:
      'tools,\n  });\n\n  await memory.addMessages([question, message]);',
    with: 'tools, ...(await memory.addMessages([question])),\n  });\n  await memory.addMessages([message]);',
    says: 'saved before there was a reply',
  },
];
