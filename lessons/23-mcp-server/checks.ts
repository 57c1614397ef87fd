import { runAgent } from '#agent/agent.ts';
import { askAgent, callTool, listTools, safeTools } from '#agent/mcp/offer.ts';
import { openMemory } from '#agent/memory.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { fakeTool, textsOf, toolCall } from '../../course/check/props.ts';
import type { TerminalApp, Turn } from '../../src/apps/terminal/app.ts';
import type { AgentResult, Tool } from '../../src/types.ts';

const calling = 'mcp/offer.ts callTool';
const asking = 'mcp/offer.ts askAgent';

const thread = { user: 'me', name: 'mcp' };
const risky = () => fakeTool('send', () => 'Sent.', { needsApproval: true });

function agentWith(tools: Tool[]): TerminalApp {
  return { respond: (turn) => runAgent({ ...turn, tools }) };
}

export const checks: Check[] = [
  check(
    'A tool that needs approval is not safe',
    'mcp/offer.ts safeTools',
    () => {
      const said = fakeTool('b', undefined, { needsApproval: false });

      mustEqual(
        safeTools([fakeTool('a'), risky(), said]).map(({ name }) => name),
        ['a', 'b'],
        'Keep the tools whose `needsApproval` is false or missing.',
      );
    },
  ),

  check('The safe tools are listed', 'mcp/offer.ts listTools', () => {
    const tool = fakeTool('look');
    tool.definition.function.description = 'Look at a city.';
    const { name, description, parameters } = tool.definition.function;

    mustEqual(
      listTools([tool, risky()]),
      [{ name, description, inputSchema: parameters }],
      'List each safe tool as its name, description and `inputSchema`.',
    );
  }),

  check('A call gives its output as text', calling, async () => {
    const tool = fakeTool('look', ({ city }) => ({ city }));
    const result = await callTool(toolCall('look', { city: ' Oslo' }), [tool]);

    mustEqual(
      result.content,
      [{ type: 'text', text: '{"city":"Oslo"}' }],
      'Run it on the checked arguments, and let `toolResult` make the text.',
    );
    must(!result.isError, 'This call did not fail.');
  }),

  check('A failure is marked, and nothing else is', calling, async () => {
    const broken = fakeTool('broken', () => Promise.reject(new Error('Boom')));
    const failure = await callTool(toolCall('broken'), [broken]);

    must(failure.isError, 'Set `isError`, or it passes for a success.');
    mustContain(JSON.stringify(failure.content), 'Boom', 'Say what failed.');

    const log = fakeTool('log', () => 'Error: so begins this file');
    const success = await callTool(toolCall('log'), [log]);

    must(!success.isError, 'Go by what is thrown, not by what the text says.');
    mustEqual(
      success.content,
      [{ type: 'text', text: 'Error: so begins this file' }],
      'Let `toolResult` make the text. It leaves a string as it is.',
    );
  }),

  check('An unlisted tool cannot be called', calling, async () => {
    const tool = risky();
    const result = await callTool(toolCall('send'), [tool]);

    must(
      tool.runs.length === 0,
      'A tool ran without approval. Leaving it off the list does not stop a ' +
        'client from asking for it.',
    );
    must(result.isError, 'Tell the client that the call failed.');
  }),

  check('A client can cancel', calling, async () => {
    const tool = fakeTool('look');
    await callTool(toolCall('look'), [tool], { signal: AbortSignal.abort() });

    must(tool.runs.length === 0, 'Hand `options` to `runWithTimeLimit`.');
  }),

  check('The agent answers, in its thread', asking, async ({ server }) => {
    server.play('Hello.');
    const answer = await askAgent(agentWith([]), { message: 'Hi', thread });

    mustEqual(answer, 'Hello.', 'Return the text of a run that is done.');
    mustEqual(
      textsOf(await openMemory(thread).getMessages()),
      ['Hi', 'Hello.'],
      'Give the run `openMemory(thread)`, to keep it out of your own chat.',
    );
  }),

  check('A pause waits for the person', asking, async ({ server }) => {
    server.play({ calls: [{ name: 'send' }] }, 'It has gone.');
    const tool = risky();
    const app = agentWith([tool]);

    const answer = await askAgent(app, { message: 'Send it', thread });
    mustContain(
      answer,
      '--thread mcp',
      'Return `waitingInThread` for a pause.',
    );

    const memory = openMemory(thread);
    const paused = await app.respond({ thread, memory });
    must(paused.status === 'paused', 'Leave the call open for the person.');
    const decisions = { [paused.pending[0]?.id ?? '']: true };

    await askAgent(app, { thread }, { decisions });
    must(
      tool.runs.length === 0,
      'A yes came in through `options`. Pass on only `signal` and `onEvent`.',
    );

    await app.respond({ thread, memory, decisions });
    mustEqual(
      await askAgent(app, { thread }),
      'It has gone.',
      'With no message, leave `userMessage` undefined, so the run resumes.',
    );
  }),

  check('A run can be watched and stopped', asking, async () => {
    const options = { signal: AbortSignal.abort(), onEvent: () => undefined };
    const turns: Turn[] = [];

    async function respond(turn: Turn): Promise<AgentResult> {
      turns.push(turn);
      return { status: 'stopped', reason: 'Interrupted.' };
    }
    const error = await mustThrow(
      () => askAgent({ respond }, { message: 'Hi', thread }, options),
      'A run that stopped has no answer, so throw.',
    );

    mustContain(error.message, 'Interrupted.', 'Give its `reason`.');
    mustEqual(turns[0]?.thread, thread, 'The turn needs its `thread`.');
    must(turns[0]?.signal === options.signal, 'Pass `signal` on to the run.');
    must(
      turns[0]?.onEvent,
      'Pass `onEvent` on, or the client hears no progress.',
    );
  }),
];
