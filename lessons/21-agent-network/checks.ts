import { delegate, type SubAgent } from '#agent/network/delegate.ts';
import { openLog } from '#agent/network/log.ts';
import { chooseRoute } from '#agent/network/router.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  show,
} from '../../course/check/check.ts';
import { fakeTool, sent, textsOf } from '../../course/check/props.ts';
import type { AgentEvent, Tool } from '../../src/types.ts';
import { budgetChecks } from './budgetChecks.ts';
import { fakeModel } from './rig.ts';

const inDelegate = 'network/delegate.ts delegate';
const inRouter = 'network/router.ts chooseRoute';

const signal = new AbortController().signal;
const call = { ticket: 'T1', user: 'ada', signal };

function clerk(...tools: Tool[]): SubAgent {
  return {
    name: 'clerk',
    description: 'Books.',
    system: 'You are a clerk.',
    tools,
  };
}

export const checks: Check[] = [
  check(
    'A sub-agent sees its own prompt and its task, and no more',
    inDelegate,
    async ({ server }) => {
      server.play('Booked.', 'Booked too.');

      mustEqual(
        await delegate(clerk(), 'Book Oslo.', call),
        { status: 'done', text: 'Booked.' },
        'Return what `runGuarded` returns.',
      );
      await delegate(clerk(), 'Book Lima.', { ...call, ticket: 'T2' });

      mustEqual(
        textsOf(sent(server, 2).messages),
        ['You are a clerk.', 'Book Lima.'],
        "Pass the agent's `system`, and give each ticket a log of its own.",
      );
      mustEqual(
        textsOf(await (await openLog('ada', 'T1')).getMessages()),
        ['Book Oslo.', 'Booked.'],
        'Its memory should be `openLog(user, ticket)`.',
      );
    },
  ),

  check(
    "It works on its caller's terms, within its own limit",
    inDelegate,
    async ({ server }) => {
      const { llm, requests } = fakeModel('Booked.');
      const context = { plan: 'free' };
      await delegate(clerk(), 'Book.', { ...call, llm, context });

      mustEqual(
        requests.length,
        1,
        'Pass `llm` on, or the budget will not see this agent.',
      );
      mustEqual(requests[0]?.context, context, 'Pass `context` on.');
      must(
        requests[0]?.signal,
        'Pass `signal` on, or Ctrl-C will not stop it.',
      );

      server.always({ calls: [{ name: 'look' }] });
      await delegate({ ...clerk(fakeTool('look')), maxSteps: 2 }, 'Look.', {
        ...call,
        ticket: 'T2',
      });
      mustEqual(server.requests.length, 2, "Pass the agent's `maxSteps` on.");
    },
  ),

  check(
    'An approval inside it waits, and survives a restart',
    inDelegate,
    async ({ server }) => {
      server.play({ calls: [{ name: 'book' }] }, 'Booked.');
      const book = fakeTool('book', () => 'ok', { needsApproval: true });

      const first = await delegate(clerk(book), 'Book.', call);
      must(
        first.status === 'paused',
        "Give it the agent's `tools`, and return its pause.",
        { seen: show(first) },
      );

      const decisions = { [first.pending[0]?.id ?? '']: true };
      await delegate(clerk(book), 'Book.', { ...call, decisions });

      mustEqual(
        book.runs.length,
        1,
        'The person said yes, so the tool should run once. Pass `decisions` on, and leave the task out this time: a new message cancels the call.',
      );
    },
  ),

  check('A key never reaches a sub-agent', inDelegate, async () => {
    const { llm, requests } = fakeModel('Booked.');
    const key = 'sk-made-up-1234567890';
    process.env.OPENAI_API_KEY = key;

    await delegate(clerk(), `Book with ${key}`, { ...call, llm });
    must(
      !show(requests).includes(key),
      'A key in the task was sent to the model. Use `runGuarded`, not `runAgent`.',
    );
  }),

  check('Its caller hears only notices', inDelegate, async ({ server }) => {
    server.play({ calls: [{ name: 'look' }] }, 'Seen.');
    const events: AgentEvent[] = [];

    await delegate(clerk(fakeTool('look')), 'Look.', {
      ...call,
      onEvent: (event) => events.push(event),
    });

    mustEqual(
      events,
      [{ type: 'notice', text: 'clerk: look {}' }],
      "Use `relay(name, onEvent)`. Any other event would be taken for the caller's own.",
    );
  }),

  check(
    'The router sees the team and the progress, and picks',
    inRouter,
    async () => {
      const route = {
        reason: 'We have looked.',
        next: 'book',
        message: 'Book Oslo.',
      };
      const { llm, requests } = fakeModel(JSON.stringify(route));
      const results = [{ member: 'look', text: 'Oslo is free.' }];
      const context = { plan: 'free' };

      const chosen = await chooseRoute(
        { task: 'Find a room.', results, lastAnswer: undefined },
        llm,
        {
          messages: [],
          tools: [fakeTool('look'), fakeTool('book')],
          context,
          signal,
        },
      );
      const [request] = requests;
      must(request, 'Pass `llm` to `generateObject`.');

      const { next } = (request.format?.schema.properties ?? {}) as {
        next?: { enum: string[] };
      };
      mustEqual(
        next?.enum.toSorted(),
        ['book', 'done', 'look'],
        "The choices are the members' names, and `done`.",
      );
      mustEqual(chosen, route, 'Return the object that the model made.');

      const [system, prompt] = textsOf(request.messages);
      mustContain(
        system,
        '- book:',
        'The system prompt should be `routerInstructions(tools)`.',
      );
      mustContain(
        prompt,
        'Oslo is free.',
        'The prompt should be `progressOf(job)`, or the router asks for the same thing for ever.',
      );
      must(
        request.signal && request.context,
        "Pass the request's `signal` and `context` on.",
      );
    },
  ),

  ...budgetChecks,
];
