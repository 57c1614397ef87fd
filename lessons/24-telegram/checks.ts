import { setImmediate as tick } from 'node:timers/promises';
import { buttonsFor, judgePress } from '#agent/apps/telegram/buttons.ts';
import { isClaimed } from '#agent/apps/telegram/claims.ts';
import { liveMessage } from '#agent/apps/telegram/live.ts';
import { NotSent, sendOnce } from '#agent/apps/telegram/sendOnce.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { slowWrites } from '../../course/check/slowWrites.ts';
import type { Pending } from '../../src/types.ts';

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

const note: Pending = { id: 'ticket-1', tool: 'write_note', args: {} };
const mail: Pending = { id: 'ticket-2', tool: 'send_mail', args: {} };

/** The data on Allow and on Deny, when person 7 asked. */
function dataOf(pending: Pending): [string, string] {
  const [yes = '', no = ''] = buttonsFor(pending, 7).map((button) =>
    'callback_data' in button ? button.callback_data : '',
  );
  return [yes, no];
}

const slot = { user: 'me', name: 'monday' };

function errand() {
  const log: string[] = [];

  return {
    log,
    async write(): Promise<string> {
      log.push('write');
      await tick();
      return 'Hello';
    },
    send: async (text: string): Promise<void> => void log.push(`send ${text}`),
  };
}

const failing = (error: Error) => (): Promise<never> => Promise.reject(error);

const live = 'apps/telegram/live.ts liveMessage';
const press = 'apps/telegram/buttons.ts judgePress';
const once = 'apps/telegram/sendOnce.ts sendOnce';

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

  check('A press decides the one call that it was made for', press, () => {
    const [yes, no] = dataOf(mail);

    mustEqual(
      judgePress(yes, 7, [note, mail]),
      { ok: true, decisions: { 'ticket-2': true } },
      'Find the call by its tag, and give the decision under its `id`.',
    );
    mustEqual(
      judgePress(no, 7, [note, mail]),
      { ok: true, decisions: { 'ticket-2': false } },
      'Deny is a decision too: `false`.',
    );

    const garbled = judgePress(yes.replace('yes', 'maybe'), 7, [mail]);
    must(
      !(garbled.ok && garbled.decisions[mail.id]),
      'The choice was "maybe", and the call was allowed. Only `yes` is a yes.',
    );
  }),

  check("Someone else's press is refused", press, () => {
    const verdict = judgePress(dataOf(note)[0], 8, [note]);

    must(!verdict.ok, 'Person 7 asked, and person 8 was let decide.');
    must(verdict.why, 'Say `why`. The phone shows it.');
  }),

  check('An old button is refused', press, () => {
    for (const waiting of [[], [mail]]) {
      const verdict = judgePress(dataOf(note)[0], 7, waiting);

      must(
        !verdict.ok,
        'Nothing that waits has this tag, so refuse the press.',
      );
      must(verdict.why, 'Say `why`. The phone shows it.');
    }
  }),

  check('A slot is written and sent once', once, async () => {
    const job = errand();
    const results = [await sendOnce(slot, job), await sendOnce(slot, job)];

    mustEqual(
      job.log,
      ['write', 'send Hello'],
      'The second call must neither write nor send. Await both `isClaimed` and `claim`.',
    );
    mustEqual(results, [true, false], 'Say whether this call sent it.');
  }),

  check('Of two senders at once, one sends', once, async () => {
    const job = errand();
    await Promise.all([sendOnce(slot, job), sendOnce(slot, job)]);

    mustEqual(
      job.log.filter((entry) => entry !== 'write'),
      ['send Hello'],
      'Both found the slot free. Send only if `claim` gives true.',
    );
  }),

  check('The claim falls between writing and sending', once, async () => {
    const seen: boolean[] = [];

    await sendOnce(slot, {
      write: async () => String(seen.push(await isClaimed(slot))),
      send: async () => void seen.push(await isClaimed(slot)),
    });
    mustEqual(
      seen,
      [false, true],
      'The slot must be free during `write`, and claimed during `send`.',
    );
  }),

  check('Only `NotSent` frees the slot again', once, async () => {
    const passOn = 'Throw the error of `send` on.';

    const offline = { ...errand(), send: failing(new NotSent('Offline.')) };
    const restore = await slowWrites();
    await mustThrow(() => sendOnce(slot, offline), passOn).finally(restore);
    must(!(await isClaimed(slot)), 'After `NotSent`, await `release(slot)`.');

    const cutOff = { ...errand(), send: failing(new Error('Timed out.')) };
    await mustThrow(() => sendOnce(slot, cutOff), passOn);
    must(await isClaimed(slot), 'It may have arrived, so keep the claim.');
  }),
];
