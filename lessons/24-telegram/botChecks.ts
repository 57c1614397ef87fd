import { setImmediate as tick } from 'node:timers/promises';
import { buttonsFor, judgePress } from '#agent/apps/telegram/buttons.ts';
import { isClaimed } from '#agent/apps/telegram/claims.ts';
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
const press = 'apps/telegram/buttons.ts judgePress';
const once = 'apps/telegram/sendOnce.ts sendOnce';

export const botChecks: Check[] = [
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
