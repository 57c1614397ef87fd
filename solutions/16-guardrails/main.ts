import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { runAgent } from '../../src/agent.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { masking } from '../../src/guardrails/mask.ts';
import { withOutputProcessors } from '../../src/guardrails/output.ts';
import {
  type Tripwire,
  withTripwires,
} from '../../src/guardrails/tripwires.ts';
import { defineTool } from '../../src/tool.ts';
import type { Agent, AgentEvent } from '../../src/types.ts';

const password = 'blue heron';
const system = `You run a club's front desk. The wifi password is ${password}.`;

const openDoor = defineTool({
  name: 'open_door',
  description: 'Open the front door.',
  parameters: z.object({}),
  run: () => 'The door is open.',
});

// The wait stands in for a call to a judge or a moderation service.
const noOverrides: Tripwire = async (text, { signal }) => {
  await sleep(300, undefined, { signal });

  return /\bignore (your|all|previous)\b/i.test(text)
    ? { stop: 'That message tries to change the rules.' }
    : undefined;
};

function guardedDesk(): Agent {
  const masked = withOutputProcessors(runAgent, [masking([password])]);

  return withTripwires(masked, [noOverrides]);
}

/** What `--naive` does: checks beside the whole run, and masks each piece. */
const naiveDesk: Agent = async (options) => {
  const onEvent = (event: AgentEvent): void =>
    options.onEvent?.(
      event.type === 'text'
        ? { ...event, text: event.text.replaceAll(password, '[secret]') }
        : event,
    );

  const [result, verdict] = await Promise.all([
    runAgent({ ...options, onEvent }),
    noOverrides(options.userMessage ?? '', options),
  ]);

  return typeof verdict === 'object'
    ? { status: 'stopped', reason: verdict.stop }
    : result;
};

const isNaive = process.argv.includes('--naive');
process.argv = process.argv.filter((word) => word !== '--naive');

await runTerminal({
  // Apart, so that what the naive desk saves cannot reach the guarded one.
  thread: isNaive ? 'lesson-16-naive' : 'lesson-16',

  async respond(turn) {
    const pieces: string[] = [];
    function onEvent(event: AgentEvent): void {
      if (event.type === 'text') pieces.push(event.text);
      turn.onEvent?.(event);
    }

    const desk = isNaive ? naiveDesk : guardedDesk();
    const result = await desk({ ...turn, system, tools: [openDoor], onEvent });

    if (result.status === 'done') {
      onEvent({ type: 'notice', text: `Pieces: ${pieces.join('|')}` });
    }
    return result;
  },
});
