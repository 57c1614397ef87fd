import { runAgent } from '#agent/agent.ts';
import { closeOpenCalls, startedResult } from '#agent/recovery.ts';
import { tempMemory } from '#agent/store/temp.ts';
import { pause } from '#agent/toolResult.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
  show,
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

const agent = 'agent.ts runAgent';
const risky = { needsApproval: true };
const waiting = [user('Book it.'), calling(toolCall('book'))];
const decisions = { call_1: true };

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

  check('Ctrl-C during a request stops the run', agent, async ({ server }) => {
    const controller = new AbortController();
    server.play(() => {
      controller.abort();
      return { hang: true };
    });

    const outcome = await runAgent({
      userMessage: 'Hi',
      tools: [],
      memory: tempMemory(),
      signal: controller.signal,
    }).catch(String);
    must(
      Object(outcome).status === 'stopped',
      'An aborted run should return `stopped`, not throw. Inside `try`, write `return await`.',
      { seen: show(outcome) },
    );
  }),

  check('After Ctrl-C nothing more is started', agent, async () => {
    for (const calls of [
      [toolCall('look')],
      [toolCall('look'), toolCall('book', {}, 'b')],
    ]) {
      const controller = new AbortController();
      const memory = tempMemory([user('Go.'), calling(...calls)]);
      let isAsked = false;

      await runAgent({
        tools: [
          fakeTool('look', () => controller.abort()),
          fakeTool('book', undefined, risky),
        ],
        memory,
        decisions: { b: true },
        signal: controller.signal,
        llm: async () => {
          isAsked = true;
          throw new Error('Aborted');
        },
      });

      must(
        !isAsked,
        'The model was asked after Ctrl-C. Look at the signal before each request.',
      );
      const log = await memory.getMessages();
      must(
        !log.some(
          (message) => message.role === 'tool' && message.tool_call_id === 'b',
        ),
        'The next call was started after Ctrl-C. Look at the signal before each call.',
        { seen: show(log.slice(2)) },
      );
    }
  }),

  check(
    'A tool can pause the run, and is approved only once',
    agent,
    async ({ server }) => {
      server.play('Done.');
      const seat = {
        id: 'seat',
        tool: 'book',
        args: {},
        question: { text: 'Which seat?' },
      };
      const book = fakeTool(
        'book',
        (_, { decisions }) => decisions?.seat ?? pause([seat]),
        risky,
      );
      const options = { tools: [book], memory: tempMemory(waiting) };

      mustEqual(
        await runAgent({ ...options, decisions }),
        { status: 'paused', pending: [seat] },
        "Add a result's `pending` to what the run waits for.",
      );
      mustEqual(
        await runAgent({ ...options, decisions: { seat: { answer: '12A' } } }),
        { status: 'done', text: 'Done.' },
        'This call was approved before it paused. Run it again without asking.',
      );
      mustContain(
        sent(server, 1).messages.at(-1)?.content,
        '12A',
        'The tool did not get its answer.',
      );
    },
  ),

  check(
    'A paused tool gets a stand-in again when it resumes',
    agent,
    async ({ server }) => {
      server.play('Done.');
      const paused = { ...result('call_1', '…'), status: 'paused' } as Message;
      const memory = slowMemory([...waiting, paused]);
      let atCrash: Message | undefined;

      const book = fakeTool(
        'book',
        async () => {
          atCrash = (await memory.getMessages()).at(-1);
        },
        risky,
      );
      await runAgent({ tools: [book], memory });

      mustEqual(
        Object(atCrash).status,
        'started',
        'A crash now would run the tool again. Skip only the question, not the stand-in.',
      );
    },
  ),
];
