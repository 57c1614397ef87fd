import { runAgent } from '#agent/agent.ts';
import { tempMemory } from '#agent/store/temp.ts';
import { pause } from '#agent/toolResult.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  show,
} from '../../course/check/check.ts';
import {
  calling,
  fakeTool,
  result,
  sent,
  slowMemory,
  toolCall,
  user,
} from '../../course/check/props.ts';
import type { Message } from '../../src/types.ts';
import { decisions, risky, waiting } from './rig.ts';

const agent = 'agent.ts runAgent';

export const interruptChecks: Check[] = [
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
