import { setTimeout as sleep } from 'node:timers/promises';
import { runAgent } from '#agent/agent.ts';
import { tempMemory } from '#agent/store/temp.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  show,
} from '../../course/check/check.ts';
import { fakeTool, rolesOf, sent, textsOf } from '../../course/check/props.ts';
import type { Step } from '../../course/practice/script.ts';
import type { AgentEvent, LLM, LLMRequest } from '../../src/types.ts';

const where = 'agent.ts runAgent';
const userMessage = 'Have a look.';

const lookAt = (...cities: string[]): Step => ({
  calls: cities.map((city) => ({ name: 'look', args: { city } })),
});

export const checks: Check[] = [
  check('Every call in a reply is answered', where, async ({ server }) => {
    server.play(lookAt('Oslo', 'Lima'), 'Done.');
    const tools = [fakeTool('look', ({ city }) => city)];
    await runAgent({ userMessage, tools, memory: tempMemory() });

    mustEqual(
      textsOf(sent(server, 2).messages.slice(3)).sort(),
      ['Lima', 'Oslo'],
      'Answer all the calls before you ask again.',
    );
  }),

  check('Calls run one after another', where, async ({ server }) => {
    server.play(lookAt('Oslo', 'Lima'), 'Done.');
    const order: string[] = [];

    const look = fakeTool('look', async ({ city }) => {
      order.push(`start ${city}`);
      await sleep(1);
      order.push(`end ${city}`);
    });
    await runAgent({ userMessage, tools: [look], memory: tempMemory() });

    mustEqual(
      order,
      ['start Oslo', 'end Oslo', 'start Lima', 'end Lima'],
      'Await each call before you start the next: it may depend on this one.',
    );
  }),

  check('It goes round until there is an answer', where, async ({ server }) => {
    server.play(lookAt('Oslo'), lookAt('Lima'), lookAt('Cairo'), 'Done.');
    const memory = tempMemory();
    const result = await runAgent({
      userMessage,
      tools: [fakeTool('look')],
      memory,
    });

    mustEqual(
      result,
      { status: 'done', text: 'Done.' },
      'The model needed three rounds of tools before it could answer.',
    );
    mustEqual(
      rolesOf(await memory.getMessages()).join(' '),
      'user assistant tool assistant tool assistant tool assistant',
      'Memory should hold each message of the turn, once.',
    );
  }),

  check('Text beside a call is not the answer', where, async ({ server }) => {
    server.play({ text: 'Let me look.', calls: [{ name: 'look' }] }, 'Done.');
    const result = await runAgent({
      userMessage,
      tools: [fakeTool('look')],
      memory: tempMemory(),
    });

    mustEqual(
      result,
      { status: 'done', text: 'Done.' },
      'A reply is the answer when it has no calls, not when it has text.',
    );
  }),

  check(
    'The model can try again after a failure',
    where,
    async ({ server }) => {
      server.play({ calls: [{ name: 'peek' }] }, lookAt('Oslo'), 'Done.');
      const result = await runAgent({
        userMessage,
        tools: [fakeTool('look')],
        memory: tempMemory(),
      });

      mustEqual(
        result,
        { status: 'done', text: 'Done.' },
        'An error is a result like any other. Carry on with the loop.',
      );
    },
  ),

  check('A model that calls for ever is stopped', where, async ({ server }) => {
    server.play(...Array(30).fill(lookAt('Oslo')));
    const options = { userMessage, tools: [fakeTool('look')] };
    const memory = tempMemory();

    const result = await runAgent({ ...options, memory, maxSteps: 3 });
    mustEqual(
      server.requests.length,
      3,
      '`maxSteps: 3` allows three requests.',
    );
    must(
      result?.status === 'stopped' && result.reason,
      'At the limit, return `stopped` with a reason.',
      { seen: show(result) },
    );
    mustEqual(
      (await memory.getMessages()).at(-1)?.role,
      'tool',
      "Answer the last reply's calls before you stop, or the thread is left broken.",
    );

    await runAgent({ ...options, memory: tempMemory() });
    mustEqual(server.requests.length - 3, 20, 'The default is `limits.steps`.');
  }),

  check('It reads memory once in a run', where, async ({ server }) => {
    server.play(lookAt('Oslo'), lookAt('Lima'), 'Done.');
    const real = tempMemory();
    let reads = 0;

    const getMessages = (): ReturnType<typeof real.getMessages> => {
      reads++;
      return real.getMessages();
    };
    await runAgent({
      userMessage,
      tools: [fakeTool('look')],
      memory: { ...real, getMessages },
    });

    mustEqual(
      reads,
      1,
      'Each read opens the whole file. Read once, and keep the log in an array.',
    );
  }),

  check('It hands on context, signal and text', where, async () => {
    const controller = new AbortController();
    const events: AgentEvent[] = [];
    let given: LLMRequest | undefined;

    const llm: LLM = async (request) => {
      given = request;
      request.onText?.('Hel');

      const usage = { inputTokens: 0, outputTokens: 0 };
      return { message: { role: 'assistant', content: 'Hello' }, usage };
    };
    await runAgent({
      userMessage,
      tools: [],
      memory: tempMemory(),
      llm,
      context: { user: 'ada' },
      signal: controller.signal,
      onEvent: (event) => events.push(event),
    });
    controller.abort();

    mustEqual(given?.context, { user: 'ada' }, 'Pass `context` to the llm.');
    must(given?.signal?.aborted, 'Pass `signal` to the llm.');
    mustEqual(
      events[0],
      { type: 'text', text: 'Hel' },
      'Give the llm an `onText` that reports each piece as a `text` event.',
    );

    await runAgent({ userMessage, tools: [], memory: tempMemory(), llm });
    must(
      !given?.onText,
      'Nobody is listening. Pass `onText` only if there is an `onEvent`.',
    );
  }),
];
