import { runAgent } from '#agent/agent.ts';
import { closeOpenCalls, startedResult } from '#agent/recovery.ts';
import { tempMemory } from '#agent/store/temp.ts';
import {
  type Check,
  check,
  mustContain,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import {
  calling,
  fakeTool,
  result,
  rolesOf,
  sent,
  slowMemory,
  textsOf,
  toolCall,
  user,
} from '../../course/check/props.ts';
import { overloaded } from '../../course/practice/faults.ts';
import type { Message } from '../../src/types.ts';
import { interruptChecks } from './interruptChecks.ts';
import { decisions, risky, waiting } from './rig.ts';

const agent = 'agent.ts runAgent';

export const checks: Check[] = [
  check(
    'Open calls are closed with the truth',
    'recovery.ts closeOpenCalls',
    () => {
      const tools = [fakeTool('book', undefined, risky), fakeTool('look')];
      const log = [
        calling(
          toolCall('look', {}, 'a'),
          toolCall('book', {}, 'b'),
          toolCall('look', {}, 'c'),
          toolCall('book', {}, 'd'),
        ),
        result('a', 'ok'),
        { ...result('d', '…'), status: 'paused' } as Message,
      ];
      const closing = closeOpenCalls(log, tools);

      mustEqual(
        closing.map((message) => message.tool_call_id),
        ['b', 'c', 'd'],
        'Give one result for each open call, and none for the others.',
      );
      mustContain(
        closing[0]?.content,
        'Not run',
        '`b` was never approved, so it certainly did not run.',
      );
      mustContain(
        closing[1]?.content,
        'Interrupted',
        '`c` needed no approval, so it may have begun.',
      );
      mustContain(
        closing[2]?.content,
        'Interrupted',
        '`d` has a paused result, so it had begun.',
      );
    },
  ),

  check('A new message closes what was waiting', agent, async ({ server }) => {
    server.play(overloaded, 'All right.');
    const book = fakeTool('book', undefined, risky);
    const memory = tempMemory(waiting);
    const options = { userMessage: 'yes', tools: [book], memory };

    await mustThrow(
      () => runAgent(options),
      "The model's error should still reach the caller.",
    );
    if (server.requests[0]?.refusal) throw new Error('Refused');
    mustEqual(
      rolesOf(await memory.getMessages()),
      ['user', 'assistant', 'tool'],
      'Save the closing result at once, and the message only with a reply. ' +
        'This turn failed, and the call must not be left for someone to approve.',
    );

    await runAgent(options);
    mustEqual(book.runs, [], 'A message is never a decision, even "yes".');
    mustEqual(
      rolesOf(await memory.getMessages()),
      ['user', 'assistant', 'tool', 'user', 'assistant'],
      'The call should be closed once, ahead of the new message.',
    );
  }),

  check('Closing a call loses no message', agent, async ({ server }) => {
    server.play({ text: 'All right.', delayMs: 10 });
    const memory = slowMemory(waiting);

    await runAgent({ userMessage: 'Never mind.', tools: [], memory });
    mustEqual(
      rolesOf(await memory.getMessages()),
      ['user', 'assistant', 'tool', 'user', 'assistant'],
      'Await the save of each closing result before you add the new message.',
    );
  }),

  check(
    'The stand-in says that the outcome is unknown',
    'recovery.ts startedResult',
    () => {
      const { role, tool_call_id, status, content } = startedResult(
        toolCall('book'),
      );

      mustEqual(
        { role, tool_call_id, status },
        { role: 'tool', tool_call_id: 'call_1', status: 'started' },
        "It is a result for the call, with the status 'started'.",
      );
      mustContain(
        content,
        'Outcome unknown',
        'This is what the model reads after a crash.',
      );
    },
  ),

  check('An approved tool never runs twice', agent, async ({ server }) => {
    server.always('Done.');
    const memory = slowMemory(waiting);
    let atCrash: Message[] = [];

    const book = fakeTool(
      'book',
      async () => {
        atCrash = await memory.getMessages();
        return 'Booked.';
      },
      risky,
    );
    await runAgent({ tools: [book], memory, decisions });
    mustEqual(
      textsOf(sent(server, 1).messages.slice(3)),
      ['Booked.'],
      'The model should see the true result, and only that. Send `validHistory(log)`.',
    );

    // The same thread, had the process died while the tool ran.
    await runAgent({ tools: [book], memory: tempMemory(atCrash), decisions });
    mustEqual(
      book.runs.length,
      1,
      'After a crash the tool ran again. Save `startedResult(call)`, and await that, before it runs.',
    );
  }),

  check(
    'A safe call that was cut off just runs again',
    agent,
    async ({ server }) => {
      server.play('Done.');
      const memory = tempMemory(waiting);
      await runAgent({ tools: [fakeTool('book')], memory });

      mustEqual(
        textsOf((await memory.getMessages()).slice(2)),
        ['ok', 'Done.'],
        'A tool that needs no approval needs no stand-in.',
      );
    },
  ),

  check(
    'A log that was edited by hand still works',
    agent,
    async ({ server }) => {
      server.play('Hello.');
      const memory = tempMemory([
        result('gone', 'A result with no call'),
        ...waiting,
        user('Hm.'),
      ]);
      await runAgent({ userMessage: 'Hi', tools: [], memory });

      mustEqual(
        sent(server, 1).messages.at(-1)?.content,
        'Hi',
        'The new message was lost.',
      );
    },
  ),

  ...interruptChecks,
];
