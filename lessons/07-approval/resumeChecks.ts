import { runAgent } from '#agent/agent.ts';
import { tempMemory } from '#agent/store/temp.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
} from '../../course/check/check.ts';
import { fakeTool, toolCall } from '../../course/check/props.ts';
import type { LLM, Memory, Pending } from '../../src/types.ts';
import { booking, bookOslo, idOf, pendingOf, userMessage } from './rig.ts';

const agent = 'agent.ts runAgent';

export const resumeChecks: Check[] = [
  check('Each call is decided on its own', agent, async ({ server }) => {
    server.play({
      calls: [
        bookOslo,
        { name: 'book', args: { city: 'Lima' } },
        { name: 'look' },
      ],
    });
    const [book, look] = [booking(), fakeTool('look')];
    const options = { tools: [book, look], memory: tempMemory() };

    const pending = pendingOf(await runAgent({ ...options, userMessage }));
    mustEqual(pending.length, 2, 'Go through all the calls before you pause.');

    const [oslo, lima] = pending as [Pending, Pending];
    const outcome = await runAgent({
      ...options,
      decisions: { [lima.id]: true },
    });

    mustEqual(book.runs, [{ city: 'Lima' }], 'Only Lima was approved.');
    mustEqual(pendingOf(outcome), [oslo], 'Oslo should still be waiting.');
    mustEqual(look.runs.length, 1, 'The safe call should run, and only once.');
  }),

  check('An old yes does not approve a new call', agent, async () => {
    const llm: LLM = async () => ({
      message: {
        role: 'assistant',
        content: null,
        tool_calls: [toolCall('book', {}, 'call_0')],
      },
      usage: { inputTokens: 0, outputTokens: 0 },
    });
    const book = booking();
    const options = { tools: [book], memory: tempMemory(), llm };

    const id = idOf(await runAgent({ ...options, userMessage }));
    await runAgent({ ...options, decisions: { [id]: true } });
    await runAgent({ ...options, decisions: { [id]: true } });

    mustEqual(
      book.runs.length,
      1,
      'This model names every call `call_0`, and one yes let several through. Use `withTickets` on each reply.',
    );
  }),

  check(
    'Two approvals at once run the tool once',
    agent,
    async ({ server }) => {
      server.play({ calls: [bookOslo] });
      server.always('Done.');
      const book = booking();
      const options = { tools: [book], memory: tempMemory() };

      const decisions = {
        [idOf(await runAgent({ ...options, userMessage }))]: true,
      };
      const outcomes = await Promise.all([
        runAgent({ ...options, decisions }),
        runAgent({ ...options, decisions }),
      ]);

      mustEqual(
        book.runs.length,
        1,
        'Both runs saw the call open. Do the whole run, the read too, inside `memory.takeTurn`.',
      );
      mustEqual(
        [outcomes[1], server.requests.length],
        [{ status: 'done', text: 'Done.' }, 2],
        'The log already ends in an answer. Return it, and do not ask again.',
      );
    },
  ),

  check('The step limit still holds', agent, async ({ server }) => {
    server.play(...Array(3).fill({ calls: [{ name: 'look' }] }), 'Done.');
    const options = { tools: [fakeTool('look')], memory: tempMemory() };

    const { status } = await runAgent({ ...options, userMessage, maxSteps: 2 });
    mustEqual(
      [status, server.requests.length],
      ['stopped', 2],
      '`maxSteps: 2` allows two requests, and then the run has `stopped`.',
    );
  }),

  check('An empty thread has nothing to resume', agent, async ({ server }) => {
    const { status } = await runAgent({ tools: [], memory: tempMemory() });

    mustEqual(
      [status, server.requests.length],
      ['stopped', 0],
      'With no message and no log, stop without asking the model.',
    );
  }),

  check('Waiting for a turn can be cancelled', agent, async () => {
    const { signal } = new AbortController();
    let given: AbortSignal | undefined;

    const takeTurn: Memory['takeTurn'] = (work, itsSignal) => {
      given = itsSignal;
      return work();
    };
    await runAgent({
      tools: [],
      memory: { ...tempMemory(), takeTurn },
      signal,
    });

    must(given, 'Give `signal` to `takeTurn`, or Ctrl-C cannot end the wait.');
  }),
];
