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
  type FakeTool,
  fakeTool,
  result,
  sent,
  toolCall,
  user,
} from '../../course/check/props.ts';
import type {
  AgentResult,
  LLM,
  Memory,
  Message,
  Pending,
} from '../../src/types.ts';

const agent = 'agent.ts runAgent';
const userMessage = 'Book it.';
const bookOslo = { name: 'book', args: { city: 'Oslo' } };

const booking = (): FakeTool =>
  fakeTool('book', () => 'Booked.', { needsApproval: true });

function pendingOf(outcome: AgentResult): Pending[] {
  must(
    outcome?.status === 'paused',
    'A call needs approval and nobody has decided, so the run should pause.',
    { seen: show(outcome), expected: "{ status: 'paused', pending }" },
  );

  return outcome.pending;
}

const idOf = (outcome: AgentResult): string => pendingOf(outcome)[0]?.id ?? '';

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
