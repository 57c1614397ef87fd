import {
  setTimeout as sleep,
  setImmediate as tick,
} from 'node:timers/promises';
import { addRun } from '#agent/runs/changeRun.ts';
import { follow } from '#agent/runs/follow.ts';
import type { NumberedEvent } from '#agent/runs/run.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
} from '../../course/check/check.ts';
import { handlerChecks } from './handlerChecks.ts';
import { done, finished, grow, request } from './rig.ts';

const never = new AbortController().signal;

async function numbersOf(
  events: AsyncIterable<NumberedEvent>,
): Promise<number[]> {
  const numbers: number[] = [];

  for await (const { number } of events) {
    must(
      !numbers.includes(number),
      `Event ${number} came twice. Go on from the last one that you gave.`,
    );
    numbers.push(number);
  }
  return numbers;
}

const inFollow = 'runs/follow.ts follow';

export const checks: Check[] = [
  check('It gives the stored events after a number', inFollow, async () => {
    const { id } = await finished(4);

    mustEqual(
      await numbersOf(follow(id, 0, never)),
      [1, 2, 3, 4],
      'A run that is over still has events. Give them all before you end.',
    );
    mustEqual(
      await numbersOf(follow(id, 2, never)),
      [3, 4],
      'With `after` as 2, the first event to give is number 3.',
    );
  }),

  check('It gives more events than one read holds', inFollow, async () => {
    const { id } = await finished(250);

    mustEqual(
      (await numbersOf(follow(id, 0, never))).length,
      250,
      '`readEvents` gives at most 200. Read again until you have caught up.',
    );
  }),

  check('It waits for new events, through a pause', inFollow, async () => {
    const run = await addRun('me', request);
    await grow(run, 0, { status: 'paused', pending: [] });

    const next = follow(run.id, 2, never).next();
    await Promise.race([next, sleep(20)]);
    await grow(run, 0, done);

    mustEqual(
      (await next).value?.number,
      3,
      'The run is not over, so wait for its next event, and give that.',
    );
  }),

  check('It misses nothing while its reader is slow', inFollow, async () => {
    const run = await addRun('me', request);
    const events = follow(run.id, 0, never);

    await events.next();
    await grow(run, 1, done);

    mustEqual(
      await numbersOf(events),
      [2, 3],
      'The run ended while event 1 was being sent. Look for more events ' +
        'before you decide that it is over.',
    );
  }),

  check('It ends on the signal, or with no such run', inFollow, async () => {
    mustEqual(
      await numbersOf(follow('no-such-run', 0, never)),
      [],
      'There is no such run, so end with no events.',
    );

    const { id } = await addRun('me', request);
    const leaving = new AbortController();
    const next = follow(id, 1, leaving.signal).next();
    await tick();
    leaving.abort();

    must((await next).done, 'The signal has aborted, so end.');
  }),

  ...handlerChecks,
];
