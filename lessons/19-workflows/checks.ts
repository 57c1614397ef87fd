import { setImmediate as tick } from 'node:timers/promises';
import {
  runBranch,
  runParallel,
  runSequence,
} from '#agent/workflow/control.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { loopChecks } from './loopChecks.ts';
import { double, stage, where } from './rig.ts';

const addOne = (n: number): number => n + 1;

export const checks: Check[] = [
  check(
    'A sequence hands each output to the next part',
    where('runSequence'),
    async () => {
      const { scope, paths, part } = stage();
      const parts = {
        first: part('double', double),
        second: part('add', addOne),
      };

      mustEqual(
        await runSequence(parts, 5, scope),
        11,
        'The input 5 is doubled, and then one is added.',
      );
      mustEqual(
        paths,
        ['job/first', 'job/second'],
        'Run each part in `inside(scope, key)`.',
      );
      mustEqual(
        Object.fromEntries(scope.results),
        { double: 10, add: 11 },
        'Note each output in `scope.results`, under `flow.name`.',
      );
    },
  ),

  check(
    'A part can read the results before it',
    where('runSequence'),
    async () => {
      const { scope, part } = stage();
      const look = part('look', () => scope.results.get('double'));

      mustEqual(
        await runSequence({ double: part('double', double), look }, 5, scope),
        10,
        'Note each output as soon as you have it, before the next part runs.',
      );
    },
  ),

  check(
    'A branch runs one side, on the same input',
    where('runBranch'),
    async () => {
      for (const [input, output, side] of [
        [5, 10, 'yes'],
        [-5, -4, 'no'],
      ]) {
        const { scope, paths, part } = stage();
        const parts = {
          when: part('positive', (n) => n > 0),
          yes: part('double', double),
          no: part('add', addOne),
        };
        const seen = await runBranch(parts, input, scope);

        mustEqual(
          paths,
          ['job/when', `job/${side}`],
          `These parts ran for ${input}. Run \`when\`, then one side, each under its key. A promise is always truthy, so await it.`,
        );
        mustEqual(
          seen,
          output,
          "The side gets the branch's input, not the condition's output.",
        );
      }
    },
  ),

  check(
    'Parallel parts start together, and are joined by key',
    where('runParallel'),
    async () => {
      const { scope, paths, part } = stage();
      let started = 0;
      const slow = part('slow', async (n) => {
        started = paths.length;
        await tick();
        return double(n);
      });

      const joined = await runParallel(
        { a: slow, b: part('add', addOne) },
        5,
        scope,
      );

      mustEqual(
        started,
        2,
        'The second part had not started while the first was running. Start them all before you await any.',
      );
      mustEqual(
        joined,
        { a: 10, b: 6 },
        'Give each output under the key of its part.',
      );
      mustEqual(
        paths,
        ['job/a', 'job/b'],
        'Run each part in `inside(scope, key)`.',
      );
    },
  ),

  check(
    'A failure waits for the parts beside it',
    where('runParallel'),
    async () => {
      const { scope, part } = stage();
      let hasEnded = false;
      const parts = {
        bad: part('bad', () => Promise.reject(new Error('No luck.'))),
        slow: part('slow', async () => {
          await tick();
          hasEnded = true;
        }),
      };

      const error = await mustThrow(
        () => runParallel(parts, 5, scope),
        'One part failed, so the whole should fail.',
      );

      must(
        hasEnded,
        '`runParallel` threw while another part was still going. Use `waitForAll`.',
      );
      mustContain(
        error.message,
        'No luck.',
        "Let the part's own error through.",
      );
    },
  ),

  ...loopChecks,
];
