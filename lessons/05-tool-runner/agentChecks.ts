import { runAgent } from '#agent/agent.ts';
import { tempMemory } from '#agent/store/temp.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  show,
} from '../../course/check/check.ts';
import {
  fakeTool,
  rolesOf,
  sent,
  slowMemory,
} from '../../course/check/props.ts';

const agent = 'agent.ts runAgent';

export const agentChecks: Check[] = [
  check(
    'The agent answers a call, then asks again',
    agent,
    async ({ server }) => {
      server.play(
        { calls: [{ name: 'look', args: { city: 'Oslo' } }] },
        'Rain.',
      );
      const memory = tempMemory();
      const tools = [fakeTool('look', () => 'wet')];

      const result = await runAgent({ userMessage: 'Weather?', tools, memory });
      const { messages } = sent(server, 2);
      must(sent(server, 2).tools, 'Send the tools with every request.');

      mustEqual(
        rolesOf(messages),
        ['system', 'user', 'assistant', 'tool'],
        'The second request should be the first, plus the call and its result.',
      );
      mustEqual(messages[3]?.content, 'wet', "That is not the tool's output.");
      mustEqual(
        result,
        { status: 'done', text: 'Rain.' },
        'Return the second reply.',
      );
      mustEqual(
        rolesOf(await memory.getMessages()),
        ['user', 'assistant', 'tool', 'assistant'],
        'Memory should hold each message of the turn, once.',
      );
    },
  ),

  check(
    'It saves and reports each step as it happens',
    agent,
    async ({ server }) => {
      server.play({ calls: [{ name: 'look' }] }, 'Rain.');
      const memory = tempMemory();
      const events: string[] = [];
      let atRun: unknown[] = [];

      const look = fakeTool('look', async (_, { context }) => {
        atRun = [rolesOf(await memory.getMessages()), context];
        events.push('(the tool runs)');
      });
      await runAgent({
        userMessage: 'Weather?',
        tools: [look],
        memory,
        context: { user: 'ada' },
        onEvent: ({ type }) => type !== 'text' && events.push(type),
      });

      mustEqual(
        atRun[0],
        ['user', 'assistant'],
        'Save the call before the tool runs.',
      );
      mustEqual(
        atRun[1],
        { user: 'ada' },
        "Pass the agent's `options` on to runTool.",
      );
      mustEqual(
        events,
        ['reply', 'call', '(the tool runs)', 'result', 'reply'],
        'The terminal draws these events, so it needs them all, in order.',
      );
    },
  ),

  check(
    'Each message is saved before it is reported',
    agent,
    async ({ server }) => {
      server.play({ calls: [{ name: 'look' }] }, 'Rain.');
      const memory = slowMemory();
      const counts: Promise<number>[] = [];

      await runAgent({
        userMessage: 'Weather?',
        tools: [fakeTool('look')],
        memory,
        onEvent(event) {
          if (!('message' in event)) return;

          counts.push(memory.getMessages().then(({ length }) => length));
        },
      });

      mustEqual(
        await Promise.all(counts),
        [2, 3, 4],
        'Await each save, and only then report it. This is how many messages were in memory at each `reply` and `result`.',
      );
    },
  ),

  check('A second call is no answer either', agent, async ({ server }) => {
    const look = { calls: [{ name: 'look' }] };
    server.play(look, look, 'Rain.');

    const result = await runAgent({
      userMessage: 'Weather?',
      tools: [fakeTool('look')],
      memory: tempMemory(),
    });
    must(
      result.status !== 'done' || result.text === 'Rain.',
      'The second reply asked for a tool too, so the run is not done.',
      { seen: show(result), expected: "{ status: 'stopped', reason }" },
    );
  }),
];
