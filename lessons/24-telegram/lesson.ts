import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Telegram',
  goal: 'Put the assistant on your phone, with buttons and a morning briefing.',
  writes: {
    'apps/telegram/live.ts': ['liveMessage'],
    'apps/telegram/buttons.ts': ['judgePress'],
    'apps/telegram/sendOnce.ts': ['sendOnce'],
  },
  stubs: {
    liveMessage: `{
  // TODO: draw only as often as the screen is ready.
  return {
    show: (text) => void screen.draw(text).catch(() => undefined),
    close: async () => undefined,
  };
}`,
  },
  gives: [
    'apps/telegram/',
    'workflow/briefing.ts',
    'workflow/briefingSources.ts',
    'workflow/shipped.ts',
    'standIn/phone.ts',
    'standIn/rules.ts',
    'standIn/server.ts',
  ],
  hints: [
    'In `liveMessage`, `show` only notes what is wanted, and something else does the drawing. `judgePress` and `sendOnce` keep no state of their own: the waiting list and the claims table have it all.',
    'Keep `wanted`, `shown`, `isClosed`, and one promise that stands for all the drawing so far. `show` chains a step on to that promise, and `close` returns it. In `sendOnce`, the order is `isClaimed`, `write`, `claim`, `send`.',
    `The step that each \`show\` chains on, with \`drawing = drawing.then(catchUp)\`:

    if (isClosed || wanted === shown) return;
    await screen.ready();
    if (isClosed || wanted === shown) return;
    shown = wanted;
    await screen.draw(shown).catch(() => undefined);

The heart of \`judgePress\`:

    const [choice, asker, tag] = data.split(':');
    const pending = waiting.find((item) => tagOf(item) === tag);`,
  ],
};
