import { setTimeout as sleep } from 'node:timers/promises';
import { liveMessage } from '#agent/apps/telegram/live.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
} from '../../course/check/check.ts';
import { botChecks } from './botChecks.ts';

// Long enough for code that puts its work off with a timer of 0 ms.
const tick = (): Promise<void> => sleep(2);

/** A live message on a screen that is ready only when `allow` is called. */
function rig(draw: (text: string) => Promise<void> = async () => undefined) {
  const drawn: string[] = [];
  const waiting: (() => void)[] = [];

  const live = liveMessage({
    ready: () => new Promise((resolve) => waiting.push(resolve)),
    draw(text) {
      drawn.push(text);
      return draw(text);
    },
  });

  async function allow(times = 1): Promise<void> {
    for (let time = 0; time < times; time++) {
      await tick();
      waiting.shift()?.();
      await tick();
    }
  }
  return { live, drawn, allow };
}

const live = 'apps/telegram/live.ts liveMessage';

export const checks: Check[] = [
  check('It draws the newest text once it may', live, async () => {
    const { live, drawn, allow } = rig();

    live.show('It');
    await tick();
    live.show('It is');
    live.show('It is wet');
    await tick();
    mustEqual(drawn, [], 'Wait for `screen.ready()` before each draw.');

    await allow(4);
    mustEqual(
      drawn,
      ['It is wet'],
      'Draw once, and look at what is wanted after the wait, not before it.',
    );
  }),

  check('It never draws the same text twice running', live, async () => {
    const { live, drawn, allow } = rig();

    for (const text of ['One', 'One', 'Two']) {
      live.show(text);
      await allow();
    }
    mustEqual(drawn, ['One', 'Two'], 'Draw each change, and nothing else.');

    live.show('Three');
    await tick();
    mustEqual(
      drawn,
      ['One', 'Two'],
      'Wait for `screen.ready()` before every draw, not only the first.',
    );

    live.show('Two');
    await allow(2);
    mustEqual(
      drawn,
      ['One', 'Two'],
      'The text changed back during the wait. Compare after the wait too.',
    );
  }),

  check('It carries on after a draw fails', live, async () => {
    const { live, drawn, allow } = rig(async (text) => {
      if (text === 'One') throw new Error('A draw failed, and was not caught.');
    });

    for (const text of ['One', 'Two']) {
      live.show(text);
      await allow();
    }
    mustEqual(drawn.at(-1), 'Two', 'A failed draw must not end the drawing.');
  }),

  check('A failed draw loses nothing that came after it', live, async () => {
    const { live, drawn, allow } = rig(async (text) => {
      if (text === 'One') live.show('Two');

      await tick();
      throw new Error('A draw failed, and was not caught.');
    });

    live.show('One');
    await allow(3);
    must(
      drawn.includes('Two'),
      '"Two" came in during a draw that failed, and was never drawn. Catch the error round each draw.',
    );
  }),

  check('`close` resolves even if the last draw fails', live, async () => {
    const fails: ((error: Error) => void)[] = [];
    const { live, allow } = rig(
      () => new Promise((_, reject) => fails.push(reject)),
    );
    let ending = 'still waiting';

    live.show('One');
    await allow();
    void live.close().then(
      () => (ending = 'resolved'),
      () => (ending = 'rejected'),
    );

    fails.shift()?.(new Error('A draw failed, and was not caught.'));
    await allow(2);
    mustEqual(
      ending,
      'resolved',
      'A lost draft must not cost the answer, which is sent after `close`.',
    );
  }),

  check('Draws go one by one, and `close` waits for them', live, async () => {
    const ends: (() => void)[] = [];
    const { live, drawn, allow } = rig(
      () => new Promise((resolve) => ends.push(resolve)),
    );

    live.show('One');
    await allow();
    live.show('Two');
    await allow();
    mustEqual(drawn, ['One'], 'Let one draw end before the next begins.');

    ends.shift()?.();
    await allow();
    mustEqual(drawn, ['One', 'Two'], 'Draw what came in during a draw.');

    let isDone = false;
    void live.close().then(() => (isDone = true));
    await tick();
    must(!isDone, '`close` resolved while a draw was still under way.');

    ends.shift()?.();
    await allow(2);
    must(isDone, '`close` must resolve once the draw has ended.');
  }),

  check('Nothing is drawn after `close`', live, async () => {
    const { live, drawn, allow } = rig();

    live.show('A draft');
    await tick();
    void live.close();
    await allow(2);

    mustEqual(
      drawn,
      [],
      'Look again after the wait: it may be closed by then.',
    );

    live.show('A late draft');
    await allow(2);
    mustEqual(
      drawn,
      [],
      'A `show` that comes after `close` must draw nothing.',
    );
  }),

  ...botChecks,
];
