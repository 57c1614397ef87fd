import type { Mistake } from '../../course/lessons/lesson.ts';

const file = 'llm.ts';

export const mistakes: Mistake[] = [
  {
    name: 'sends only the last message',
    file,
    replace: '{ model, messages }',
    with: '{ model, messages: messages.slice(-1) }',
    says: 'does not hold the messages',
  },
  {
    name: 'skips adapt',
    file,
    replace: 'adapt(body)',
    with: 'body',
    says: 'Pass the body through `adapt`',
  },
  {
    name: 'drops the signal',
    file,
    replace: ', { signal })',
    with: ')',
    says: 'went on after its signal aborted',
  },

  {
    name: 'puts the signal in the body',
    file,
    replace: 'adapt(body), { signal }',
    with: 'adapt({ ...body, signal })',
    says: 'not in the body',
  },
];
