import type { Mistake } from '../../course/lessons/lesson.ts';

export const mistakes: Mistake[] = [
  {
    name: 'draws without waiting for the rate limit',
    file: 'apps/telegram/live.ts',
    replace: 'await screen.ready();',
    with: '',
    says: 'Wait for `screen.ready()`',
  },
  {
    name: 'lets any press decide the first call that waits',
    file: 'apps/telegram/buttons.ts',
    replace: 'waiting.find((item) => tagOf(item) === tag)',
    with: 'waiting[0]',
    says: 'by its tag',
  },
  {
    name: 'trusts the look, and ignores the claim',
    file: 'apps/telegram/sendOnce.ts',
    replace: 'if (!(await claim(slot))) return false;',
    with: 'await claim(slot);',
    says: 'Send only if `claim` gives true',
  },
  {
    name: 'lets `close` throw the error of a draw',
    file: 'apps/telegram/live.ts',
    replace: `await screen.draw(shown).catch(() => undefined);
  }

  return {
    show(text: string): void {
      wanted = text;
      drawing = drawing.then(catchUp);`,
    with: `await screen.draw(shown);
  }

  return {
    show(text: string): void {
      wanted = text;
      drawing = drawing.then(catchUp, catchUp);
      drawing.catch(() => undefined);`,
    says: 'A lost draft must not cost the answer',
  },
];
