import { runAgent } from '#agent/agent.ts';
import { approvalFor, openCalls } from '#agent/approval.ts';
import { tempMemory } from '#agent/store/temp.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  show,
} from '../../course/check/check.ts';
import {
  assistant,
  calling,
  fakeTool,
  result,
  sent,
  toolCall,
  user,
} from '../../course/check/props.ts';
import type { Message } from '../../src/types.ts';
import { resumeChecks } from './resumeChecks.ts';
import { booking, bookOslo, idOf, userMessage } from './rig.ts';

const agent = 'agent.ts runAgent';

export const checks: Check[] = [
  check('A call is open until it has a result', 'approval.ts openCalls', () => {
    const [a, b] = [toolCall('look', {}, 'a'), toolCall('book', {}, 'b')];
    const half = [user('Go'), calling(a, b), result('a', 'ok')];
    const paused = { ...result('b', '…'), status: 'paused' } as Message;

    const cases: [string, Message[], string[]][] = [
      ['The log is empty.', [], []],
      ['The model has answered.', [user('Go'), assistant('Done.')], []],
      ['Only `a` has a result.', half, ['b']],
      ['Both have results.', [...half, result('b', 'ok')], []],
      ['The user spoke last.', [...half, user('Stop')], []],
      [
        'The id `a` is used again, by a new call.',
        [...half, calling(a)],
        ['a'],
      ],
      ["`b` has a result whose status is 'paused'.", [...half, paused], ['b']],
    ];
    for (const [situation, log, ids] of cases) {
      mustEqual(
        openCalls(log).map((call) => call.id),
        ids,
        `${situation} These are the ids of the open calls.`,
      );
    }
  }),

  check(
    'Only a risky call that can run is asked about',
    'approval.ts approvalFor',
    () => {
      const tools = [booking(), fakeTool('look')];
      const call = { ...toolCall('book', { city: ' Oslo ' }), ticket: 'T1' };

      mustEqual(
        approvalFor(call, tools),
        { id: 'T1', tool: 'book', args: { city: 'Oslo' } },
        "Give the call's ticket, the tool's name, and the checked arguments.",
      );
      mustEqual(
        approvalFor(toolCall('look'), tools),
        undefined,
        'This tool needs no approval.',
      );

      for (const broken of [toolCall('peek'), toolCall('book', { city: 7 })]) {
        mustEqual(
          approvalFor(broken, tools),
          undefined,
          'This call cannot run, so there is nothing to approve.',
        );
      }
    },
  ),

  check(
    'A risky call waits, and runs after a yes',
    agent,
    async ({ server }) => {
      server.play({ calls: [bookOslo] }, 'Done.');
      const book = booking();
      const memory = tempMemory();

      const id = idOf(await runAgent({ userMessage, tools: [book], memory }));
      mustEqual(book.runs, [], 'The tool ran before anyone said yes.');

      // As after a restart: nothing is left but what was saved.
      const saved = tempMemory(structuredClone(await memory.getMessages()));
      const outcome = await runAgent({
        tools: [book],
        memory: saved,
        decisions: { [id]: true },
      });

      mustEqual(
        book.runs,
        [{ city: 'Oslo' }],
        'After a yes, it should run once. Is the ticket saved with the call?',
      );
      mustEqual(
        outcome,
        { status: 'done', text: 'Done.' },
        'The run should carry on.',
      );
    },
  ),

  check('After a no, the model is told', agent, async ({ server }) => {
    server.play({ calls: [bookOslo] }, 'All right.');
    const book = booking();
    const options = { tools: [book], memory: tempMemory() };

    const id = idOf(await runAgent({ ...options, userMessage }));
    const events: string[] = [];
    const outcome = await runAgent({
      ...options,
      decisions: { [id]: false },
      onEvent: ({ type }) => events.push(type),
    });

    mustEqual(book.runs, [], 'The tool ran after a no.');
    must(
      outcome.status !== 'paused',
      'The answer was no, yet the call still waits. `false` is a decision; only `undefined` is none.',
    );
    mustContain(
      sent(server, 2).messages.at(-1)?.content,
      'Not run',
      'A denied call still needs a result.',
    );
    must(
      events.includes('result'),
      'Report that result, as you do any other.',
      { seen: show(events) },
    );
  }),

  check('Only `true` is a yes', agent, async ({ server }) => {
    server.play('All right.');
    const book = booking();
    const memory = tempMemory([user(userMessage), calling(toolCall('book'))]);
    await runAgent({
      tools: [book],
      memory,
      decisions: { call_1: { answer: 'no' } },
    });

    mustEqual(
      book.runs,
      [],
      "The decision was `{ answer: 'no' }`, and the tool ran. Test for `=== true`.",
    );
  }),

  ...resumeChecks,
];
