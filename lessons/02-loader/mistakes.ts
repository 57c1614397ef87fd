import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'ui.ts';

export const mistakes: Mistake[] = [
  {
    name: 'logs a question on stdout',
    file,
    replace: 'console.error(label(message.role)',
    with: 'console.log(label(message.role)',
    says: 'A user message reached stdout',
  },
  {
    name: 'lets ora take the keyboard',
    file,
    replace: 'discardStdin: false,',
    with: '',
    says: 'ora took over stdin',
  },
  {
    name: 'prints an answer raw',
    file,
    replace: 'renderMarkdown(text) : plainText(text)',
    with: 'renderMarkdown(text) : text',
    says: 'wipes the screen',
  },
];
