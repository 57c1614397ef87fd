import * as z from 'zod';
import { runAgent } from '#agent/agent.ts';
import { runLLM } from '#agent/llm.ts';
import { getMessages } from '#agent/memory.ts';
import { tempMemory } from '#agent/store/temp.ts';
import { systemPrompt } from '#agent/systemPrompt.ts';
import { defineTool } from '#agent/tool.ts';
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
  assistant,
  fakeTool,
  rolesOf,
  sent,
  textsOf,
  user,
} from '../../course/check/props.ts';
import { overloaded } from '../../course/practice/faults.ts';
import type { AgentEvent, LLM } from '../../src/types.ts';

const defining = 'tool.ts defineTool';
const agent = 'agent.ts runAgent';

const dice = {
  name: 'roll_dice',
  description: 'Roll a die.',
  parameters: z.object({ sides: z.number() }),
  run: () => 4,
};

export const checks: Check[] = [
  check('A zod schema becomes a strict definition', defining, () => {
    const { name, description, strict, parameters } = Object(
      defineTool(dice)?.definition?.function,
    );

    mustEqual(
      { name, description, strict, properties: parameters?.properties },
      {
        name: 'roll_dice',
        description: 'Roll a die.',
        strict: true,
        properties: { sides: { type: 'number' } },
      },
      '`definition` should be what `zodFunction` makes of the spec.',
    );
  }),

  check('A schema that strict mode refuses is sent loose', defining, () => {
    for (const field of [z.url(), z.number().optional()]) {
      const tool = defineTool({ ...dice, parameters: z.object({ field }) });

      must(
        !tool.definition.function.strict,
        'OpenAI refuses this schema in strict mode. Ask `fitsStrictMode` first.',
        { seen: show(tool.definition) },
      );
    }
  }),

  check(
    'A tool checks its arguments and keeps its settings',
    defining,
    async () => {
      const tool = defineTool({ ...dice, needsApproval: true, timeoutMs: 50 });

      mustEqual(
        [tool.name, tool.needsApproval, tool.timeoutMs, typeof tool.run],
        ['roll_dice', true, 50, 'function'],
        'The tool should keep `name`, `needsApproval`, `timeoutMs` and `run`.',
      );
      mustEqual(
        tool.parse({ sides: 6, extra: 1 }),
        { sides: 6 },
        '`parse` should return what zod made of the arguments.',
      );
      await mustThrow(
        () => tool.parse({ sides: 'six' }),
        '`parse` let a string through as a number.',
      );
    },
  ),

  check(
    'Tools are sent only when there are some',
    'llm.ts runLLM',
    async ({ server }) => {
      server.play('A', 'B', 'C');
      const messages = [user('Hi')];
      const tool = fakeTool('get_weather');

      await runLLM({ messages, tools: [tool] });
      const { tools, tool_choice, parallel_tool_calls } = sent(server, 1);
      mustEqual(
        { tools, tool_choice, parallel_tool_calls },
        {
          tools: [tool.definition],
          tool_choice: 'auto',
          parallel_tool_calls: true,
        },
        "Send each tool's definition, and the two options.",
      );

      await runLLM({ messages, tools: [] });
      await runLLM({ messages });
    },
  ),

  check(
    'The agent sends prompt, history, question and tools',
    agent,
    async ({ server }) => {
      server.play('Ada.');
      const result = await runAgent({
        userMessage: 'Who am I?',
        tools: [fakeTool('get_weather')],
        memory: tempMemory([user('I am Ada.'), assistant('Noted.')]),
        system: 'Be brief.',
      });

      mustEqual(
        textsOf(sent(server, 1).messages),
        ['Be brief.', 'I am Ada.', 'Noted.', 'Who am I?'],
        'Send `system`, then what `memory` holds, then the new message.',
      );
      must(sent(server, 1).tools, 'The tools did not reach the model.');
      mustEqual(
        result,
        { status: 'done', text: 'Ada.' },
        'The result is not right.',
      );
    },
  ),

  check(
    'By default it uses db.json and your system prompt',
    agent,
    async ({ server }) => {
      server.play('Hello.');
      await runAgent({ userMessage: 'Hi', tools: [] });

      const first = sent(server, 1).messages[0];
      mustEqual(first?.role, 'system', 'The system prompt should come first.');
      mustContain(
        first?.content,
        systemPrompt().slice(0, 12),
        'Default to `systemPrompt()`.',
      );
      mustEqual(
        textsOf(await getMessages()),
        ['Hi', 'Hello.'],
        'Save the question and the reply, but not the system prompt.',
      );
    },
  ),

  check('It uses the `llm` that it is given', agent, async () => {
    const llm: LLM = async () => ({
      message: { role: 'assistant', content: 'From the stand-in.' },
      usage: { inputTokens: 0, outputTokens: 0 },
    });
    const result = await runAgent({ userMessage: 'Hi', tools: [], llm });

    mustEqual(
      result,
      { status: 'done', text: 'From the stand-in.' },
      'Call `options.llm` when there is one, in place of runLLM.',
    );
  }),

  check('A turn that fails saves nothing', agent, async ({ server }) => {
    server.play(overloaded);
    const memory = tempMemory();

    await mustThrow(
      () => runAgent({ userMessage: 'Hi', tools: [], memory }),
      "The model's error should reach the caller.",
    );
    await mustThrow(
      () => runAgent({ userMessage: 'a'.repeat(100_001), tools: [], memory }),
      'A huge message got through.',
    );

    mustEqual(
      server.requests.length,
      1,
      'A huge message was sent. Make it with `userSays`.',
    );
    mustEqual(
      await memory.getMessages(),
      [],
      'The question was saved before there was a reply. Save the two together.',
    );
  }),

  check(
    'A tool call is saved and reported, and is no answer',
    agent,
    async ({ server }) => {
      server.play({ calls: [{ name: 'get_weather' }] }, 'Rain.');
      const memory = tempMemory();
      const events: AgentEvent[] = [];

      const result = await runAgent({
        userMessage: 'Weather?',
        tools: [fakeTool('get_weather')],
        memory,
        onEvent: (event) => events.push(event),
      });
      const reply = events.find((event) => event.type === 'reply');

      mustEqual(
        rolesOf(await memory.getMessages()).slice(0, 2),
        ['user', 'assistant'],
        'Save the reply even when it is a call.',
      );
      must(
        reply?.message?.tool_calls && reply.usage,
        "Report each reply with `onEvent?.({ type: 'reply', message, usage })`.",
        { seen: show(events) },
      );
      must(
        result.status !== 'done' || result.text === 'Rain.',
        'The model asked for a tool, so the run is not done.',
        { seen: show(result), expected: "{ status: 'stopped', reason }" },
      );
    },
  ),
];
