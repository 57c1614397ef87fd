import { UsageError } from '../../src/errors.ts';
import type { Outcome } from '../learn/status.ts';
import { findLesson } from '../lessons/catalog.ts';
import { changeOf } from './change.ts';
import { show } from './show.ts';
import { codeSlide, titleSlide } from './slides.ts';

/** Shows a lesson's answer to an audience. It has no use for a workspace. */
export async function present(words: string[]): Promise<Outcome> {
  const [typed] = words;
  if (!typed || words.length > 1) {
    throw new UsageError('Say which lesson: present N');
  }

  const lesson = findLesson(typed);
  const change = changeOf(lesson);

  if (process.stdin.isTTY && process.stdout.isTTY) {
    return { text: '', status: await show(lesson, change) };
  }

  const pages = [
    titleSlide(lesson, change),
    ...change.map((_, at) => codeSlide(change, at, Infinity)),
  ];
  return {
    text: pages.map(({ top, body }) => `${top}\n\n${body}`).join('\n\n'),
  };
}
