import { AgentError } from '#agent/errors.ts';
import { activities } from '#agent/workflow/activities.ts';
import { runDoUntil } from '#agent/workflow/control.ts';
import { runWorkflow } from '#agent/workflow/workflow.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';
import { double, stage, where } from './rig.ts';

export const loopChecks: Check[] = [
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
