import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'mcp/tool.ts';

export const mistakes: Mistake[] = [
  {
    name: "takes the server's word that a tool is harmless",
    file,
    replace: '!server.allow.includes(listed.name)',
    with: '!listed.annotations?.readOnlyHint',
    says: 'no reason to skip approval',
  },
  {
    name: "calls the server by the model's name for the tool",
    file,
    replace: 'server.call(listed.name,',
    with: 'server.call(name,',
    says: 'knows only its own name',
  },
  {
    name: 'puts base64 in the result',
    file,
    replace: 'attachImage(part.data, part.mimeType)',
    with: 'part.data',
    says: 'never the base64',
  },
];
