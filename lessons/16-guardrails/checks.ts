import { setTimeout as sleep } from 'node:timers/promises';
import { runAgent } from '#agent/agent.ts';
import { type Tripwire, withTripwires } from '#agent/guardrails/tripwires.ts';
import { tempMemory } from '#agent/store/temp.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { fakeTool, toolCall } from '../../course/check/props.ts';
import type { Agent, AgentEvent, LLM } from '../../src/types.ts';
import { filterChecks } from './filterChecks.ts';

const wires = 'guardrails/tripwires.ts withTripwires';

const hello = { userMessage: 'Hello', tools: [] };
const done = { status: 'done', text: 'Hi.' } as const;
const trip = { stop: 'Not today.' };

/** A model that at once says a word and asks for a tool. */
const eager: LLM = async ({ onText }) => {
  onText?.('Opening.');

  return {
    message: {
      role: 'assistant',
      content: 'Opening.',
      tool_calls: [toolCall('open_door')],
    },
    usage: { inputTokens: 0, outputTokens: 0 },
  };
};

export const checks: Check[] = [
  check('The checks and the agent start together', wires, async () => {
    const steps: string[] = [];
    const slow: Tripwire = async (text, { context }) => {
      steps.push(`${context?.who} says ${text}`);
      await sleep(10);
      steps.push('passed');
      return undefined;
    };
    const agent: Agent = async () => {
      steps.push('agent starts');
      return done;
    };

    const guarded = withTripwires(agent, [slow, slow]);
    const result = await guarded({ ...hello, context: { who: 'Ada' } });

    mustEqual(
      steps.slice(0, 3).sort(),
      ['Ada says Hello', 'Ada says Hello', 'agent starts'],
      'Start every check, with the text and the options, and start the agent, before you await any of them.',
    );
    mustEqual(steps.length, 5, 'Wait for every check before you return.');
    mustEqual(result, done, "All passed, so give back the agent's result.");
  }),

  check('A slow check still stops a fast model', wires, async () => {
    const endings: [string, Tripwire][] = [
      ['Not today.', () => sleep(10, trip)],
      [
        'A guard failed: down',
        () => sleep(10).then(() => Promise.reject(new Error('down'))),
      ],
    ];

    for (const [reason, tripwire] of endings) {
      const door = fakeTool('open_door');
      const memory = tempMemory();
      const events: AgentEvent[] = [];

      const result = await withTripwires(runAgent, [tripwire])({
        ...hello,
        tools: [door],
        llm: eager,
        maxSteps: 1,
        memory,
        onEvent: (event) => events.push(event),
      }).catch((error) => `threw ${error}`);

      mustEqual(
        { ran: door.runs, shown: events, saved: await memory.getMessages() },
        { ran: [], shown: [], saved: [] },
        'The run got ahead of the verdict. Give the agent its options through `behindGate`.',
      );
      mustEqual(
        result,
        { status: 'stopped', reason },
        'Call each tripwire through `runGuard`, and return `stoppedBy(error)`.',
      );
    }
  }),

  check('A trip aborts the run, and waits for it to end', wires, async () => {
    const steps: string[] = [];
    let otherSignal: AbortSignal | undefined;

    const agent: Agent = async ({ signal }) => {
      await sleep(1000, undefined, { signal }).catch(() => undefined);
      await sleep(10);
      steps.push(signal?.aborted ? 'aborted' : 'ran on');
      return done;
    };
    const other: Tripwire = (_text, { signal }) => {
      otherSignal = signal;
      return undefined;
    };

    await withTripwires(agent, [other, () => trip])(hello);

    must(
      steps.length > 0,
      'You returned while the run still held the thread. Await it after you abort.',
    );
    must(
      steps[0] === 'aborted' && otherSignal?.aborted,
      'The request would run on, and be paid for. At the first trip, abort the signal that the agent and the checks were given.',
    );
  }),

  check('A run may throw when it is aborted', wires, async () => {
    const agent: Agent = ({ signal }) => sleep(1000, done, { signal });

    mustEqual(
      await withTripwires(agent, [() => trip])(hello).catch(String),
      { status: 'stopped', reason: trip.stop },
      "The run's own error hid the verdict. Wait for the run to end, however it ends.",
    );
  }),

  check('A run that fails ends its checks', wires, async () => {
    let checkSignal: AbortSignal | undefined;
    const slow: Tripwire = (_text, { signal }) => {
      checkSignal = signal;
      return sleep(1000, undefined, { signal });
    };
    const broken: Agent = () => Promise.reject(new Error('No credit.'));

    await mustThrow(
      () => withTripwires(broken, [slow])(hello),
      'The run failed, and no check tripped. Give the error to `stoppedBy`, which throws it on.',
    );
    must(
      checkSignal?.aborted,
      'The run failed, and its checks went on. Abort if either rejects.',
    );
  }),

  check("The caller's own signal still works", wires, async () => {
    const controller = new AbortController();
    let wasTold: boolean | undefined;

    const agent: Agent = async ({ signal }) => {
      controller.abort();
      wasTold = signal?.aborted;
      return done;
    };
    const guarded = withTripwires(agent, [() => sleep(1000, undefined)]);
    const result = await guarded({ ...hello, signal: controller.signal });

    must(wasTold, 'Ctrl-C no longer reaches the agent. Join the two signals.');
    mustEqual(result.status, 'stopped', 'Pass the signal to `runGuard` too.');
  }),

  check('Only a real message is checked', wires, async () => {
    let reads = 0;
    const guarded = withTripwires(async () => done, [() => `Read ${++reads}`]);

    mustEqual(
      [await guarded({ tools: [] }).catch(String), reads],
      [done, 0],
      'A resume has no message. Hand it straight to the agent.',
    );

    const problem = 'Let `userSays` refuse an oversized message first.';
    const userMessage = 'x'.repeat(100_001);
    await mustThrow(() => guarded({ tools: [], userMessage }), problem);
    mustEqual(reads, 0, problem);
  }),

  ...filterChecks,
];
