import { runAgent } from '#agent/agent.ts';
import { withInstructions } from '#agent/guardrails/context.ts';
import {
  type InputProcessor,
  withInputProcessors,
} from '#agent/guardrails/input.ts';
import { topicJudge } from '#agent/guardrails/tutor/judge.ts';
import { tempMemory } from '#agent/store/temp.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';
import { assistant, sent, textsOf } from '../../course/check/props.ts';
import type { Agent, AgentOptions, LLM } from '../../src/types.ts';

const instructions = 'guardrails/context.ts withInstructions';
const pipeline = 'guardrails/input.ts withInputProcessors';
const judge = 'guardrails/tutor/judge.ts topicJudge';

const hello = { userMessage: 'Hello', tools: [] };

/** An agent that only notes the options of each run. */
function spy(): { agent: Agent; runs: AgentOptions[] } {
  const runs: AgentOptions[] = [];
  const agent: Agent = async (options) => {
    runs.push(options);
    return { status: 'done', text: 'Hi.' };
  };

  return { agent, runs };
}

/** Runs some processors, and says how it ended and whether the agent ran. */
async function outcomeOf(
  processors: InputProcessor[],
  signal?: AbortSignal,
): Promise<{ status: string; reason?: string; agentRan: boolean }> {
  const { agent, runs } = spy();
  const result = await withInputProcessors(
    agent,
    processors,
  )({ ...hello, signal }).catch((error) => ({ status: `threw ${error}` }));

  return { ...result, agentRan: runs.length > 0 };
}

export const checks: Check[] = [
  check('Each run gets its own instructions', instructions, async () => {
    const { agent, runs } = spy();
    const wrapped = withInstructions(
      agent,
      async ({ topic = 'anything' }) => `Teach ${topic}.`,
    );

    const result = await wrapped({ ...hello, context: { topic: 'art' } });
    await wrapped({ tools: [], context: { topic: 'law' }, system: 'Old.' });
    await wrapped(hello);

    mustEqual(
      runs.map(({ system }) => system),
      ['Teach art.', 'Teach law.', 'Teach anything.'],
      'Await the instructions on every run, and pass them on as `system`.',
    );
    mustEqual(
      [runs[0]?.userMessage, runs[0]?.context, result],
      ['Hello', { topic: 'art' }, { status: 'done', text: 'Hi.' }],
      "Pass the other options on, and give back the agent's result.",
    );
  }),

  check('Processors run one after another', pipeline, async () => {
    const { agent, runs } = spy();
    const context = { name: 'Ada' };

    await withInputProcessors(agent, [
      async (text) => `${text},`,
      (text, options) => `${text} ${options?.context?.name}`,
    ])({ ...hello, context });

    mustEqual(
      runs.map((run) => [run.userMessage, run.context]),
      [['Hello, Ada', context]],
      'Each processor gets the text that the one before it gave back, and the options. The agent gets the last text.',
    );
  }),

  check('What is removed is gone for good', pipeline, async ({ server }) => {
    server.play('Noted.');
    const memory = tempMemory();
    let later: string | undefined;

    await withInputProcessors(runAgent, [
      (text) => text.replace('4921', '####'),
      (text, options) => {
        later = options.userMessage;
        return text;
      },
    ])({ userMessage: 'PIN 4921', tools: [], memory });

    mustEqual(
      [
        sent(server, 1).messages.at(-1)?.content,
        textsOf(await memory.getMessages())[0],
      ],
      ['PIN ####', 'PIN ####'],
      'Only the processed text may be sent and saved.',
    );
    mustEqual(
      later,
      'PIN ####',
      'The second processor could still read the PIN in `options.userMessage`.',
    );
  }),

  check('A processor can stop the turn', pipeline, async () => {
    let laterRan = false;

    const outcome = await outcomeOf([
      () => ({ stop: 'Not today.' }),
      (text) => {
        laterRan = true;
        return text;
      },
    ]);

    mustEqual(
      outcome,
      { status: 'stopped', reason: 'Not today.', agentRan: false },
      'A stop is a result, not an error. `stoppedBy` makes one from what `runGuard` throws.',
    );
    must(!laterRan, 'A processor ran after the turn had been stopped.');
  }),

  check('A broken processor lets nothing through', pipeline, async () => {
    const controller = new AbortController();
    const hangs: InputProcessor = () => {
      controller.abort();
      return new Promise((resolve) => setTimeout(resolve, 50, 'Hello'));
    };

    const cases: [string, InputProcessor, AbortSignal?][] = [
      ['throws', () => Promise.reject(new Error('down'))],
      ['leaves the message blank', () => ' '],
      ['is interrupted (pass `runGuard` the signal)', hangs, controller.signal],
    ];
    for (const [what, processor, signal] of cases) {
      const { status, agentRan } = await outcomeOf([processor], signal);

      mustEqual(
        { status, agentRan },
        { status: 'stopped', agentRan: false },
        `When a processor ${what}, the turn should stop.`,
      );
    }
  }),

  check('Only a real message is processed', pipeline, async () => {
    const { agent, runs } = spy();
    let reads = 0;
    const wrapped = withInputProcessors(agent, [() => `Read ${++reads}`]);

    const decisions = { a: true };
    await wrapped({ tools: [], decisions }).catch(() => undefined);
    mustEqual(
      [reads, runs.map((run) => [run.userMessage, run.decisions])],
      [0, [[undefined, decisions]]],
      'A resume has no message. Hand it straight to the agent.',
    );

    const problem =
      'Let `userSays` refuse an oversized or empty message first.';
    for (const userMessage of ['x'.repeat(100_001), '']) {
      await mustThrow(() => wrapped({ tools: [], userMessage }), problem);
    }
    mustEqual(reads, 0, problem);
  }),

  check("The judge goes by the model's verdict", judge, async ({ server }) => {
    server.play(
      '{"relevant":true,"reason":"It is about bees."}',
      '{"relevant":false,"reason":"That is football."}',
    );
    const memory = tempMemory([assistant('A drone is a male bee.')]);
    const options = { tools: [], memory, context: { topic: 'apiculture' } };

    mustEqual(
      await topicJudge('Do drones sting?', options),
      'Do drones sting?',
      'A relevant message goes through unchanged.',
    );

    const { messages, response_format } = sent(server, 1);
    const brief = 'Send `await judgeBrief(topic, memory)` as `system`.';
    mustContain(messages[0]?.content, 'apiculture', brief);
    mustContain(messages[0]?.content, 'A drone is a male bee.', brief);
    mustContain(messages.at(-1)?.content, 'sting?', 'Send the text to judge.');
    mustContain(show(response_format), 'relevant', 'Ask for a `Judgement`.');

    mustEqual(
      await topicJudge('Who won the cup?', options),
      { stop: 'That is football.' },
      "Any other message is stopped, with the judge's reason.",
    );
  }),

  check("The judge uses the run's model and signal", judge, async () => {
    const { signal } = new AbortController();
    const context = { topic: 'bees' };
    let isPassedOn = false;

    const llm: LLM = async (request) => {
      isPassedOn = request.signal === signal && request.context === context;
      const content = '{"relevant":true,"reason":"Yes."}';

      return {
        message: { role: 'assistant', content },
        usage: { inputTokens: 0, outputTokens: 0 },
      };
    };
    await topicJudge('Hello', { tools: [], llm, context, signal });

    must(isPassedOn, 'Pass `llm`, `context` and `signal` to `generateObject`.');
  }),
];
