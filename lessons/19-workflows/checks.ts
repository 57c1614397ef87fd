import { setImmediate as tick } from 'node:timers/promises';
import { AgentError } from '#agent/errors.ts';
import { activities } from '#agent/workflow/activities.ts';
import {
  type Part,
  runBranch,
  runDoUntil,
  runParallel,
  runSequence,
} from '#agent/workflow/control.ts';
import type { Scope } from '#agent/workflow/flow.ts';
import { runWorkflow } from '#agent/workflow/workflow.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';

interface Stage {
  scope: Scope;
  /** The path of each part that has started, in order. */
  paths: string[];
  part(name: string, work: (n: number) => unknown): Part;
}

/** A scope at the path `job`, and parts that take a moment, as real ones do. */
function stage(): Stage {
  const paths: string[] = [];

  return {
    paths,
    scope: {
      runId: 'run',
      user: 'me',
      path: 'job',
      input: undefined,
      results: new Map(),
      once: (_path, work) => work(),
      llm: () => Promise.reject(new Error('No model is needed here.')),
      signal: new AbortController().signal,
    },
    part: (name, work) => ({
      kind: 'step',
      name,
      async run(input, scope) {
        paths.push(scope.path);
        await tick();
        return work(input as number);
      },
    }),
  };
}

const double = (n: number): number => n * 2;
const addOne = (n: number): number => n + 1;
const where = (name: string): string => `workflow/control.ts ${name}`;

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

  check(
    'A loop feeds on its own output until it is done',
    where('runDoUntil'),
    async () => {
      const { scope, paths, part } = stage();
      const loop = {
        body: part('double', double),
        until: part('big', (n) => n >= 4),
        limit: 2,
      };

      mustEqual(
        await runDoUntil(loop, 1, scope),
        4,
        '1 doubles to 2 and then to 4, which is big enough. The last allowed round counts too.',
      );
      mustEqual(
        paths,
        ['job[0]/body', 'job[0]/until', 'job[1]/body', 'job[1]/until'],
        'Each round needs paths of its own: go inside the round, from 0, and then the part.',
      );
      mustEqual(
        await runDoUntil(loop, 50, scope),
        100,
        'The body always runs at least once.',
      );
    },
  ),

  check(
    'A loop that is never done fails at its limit',
    where('runDoUntil'),
    async () => {
      const { scope, part } = stage();
      let rounds = 0;
      const body = part('count', () => {
        must(++rounds < 50, 'The loop took no notice of its limit.');
      });

      const error = await mustThrow(
        () =>
          runDoUntil(
            { body, until: part('never', () => false), limit: 3 },
            0,
            scope,
          ),
        'The condition never held. Throw, so that unfinished work is not passed on as finished.',
      );

      mustEqual(rounds, 3, 'With a limit of 3, the body runs 3 times.');
      must(error instanceof AgentError, 'Throw an `AgentError`.', {
        seen: show(error.name),
      });
    },
  ),

  check(
    'The planner makes two plans for rain, and one for sun',
    'workflow/control.ts',
    async () => {
      const wet = await runWorkflow(activities, { city: 'Bergen' });
      const dry = await runWorkflow(activities, { city: 'Lima' });

      mustEqual(
        [wet, dry].map(({ place, indoor }) => [place, indoor !== undefined]),
        [
          ['Bergen, Norway', true],
          ['Lima, Peru', false],
        ],
        'These are the places, and whether each has an indoor plan.',
      );
    },
  ),
];
