import { join } from 'node:path';
import { runTimed } from '../harness/node.ts';
import type { Sample, Setting } from '../harness/scenario.ts';
import type { Plan } from '../mock/plan.ts';

export interface Entrant {
  name: string;
  package?: string;
  /** The file in this folder that exports its `ask`, without ".ts". */
  file: string;
}

export const ours: Entrant = { name: 'Agentlings', file: 'agentlings' };

export const shipped: Entrant = { name: 'the assistant', file: 'assistant' };

export const untraced: Entrant = {
  name: 'the assistant with tracing off',
  file: 'assistant-untraced',
};

export const floor: Entrant = {
  name: 'bare openai SDK',
  package: 'openai',
  file: 'sdk',
};

export const peers: Entrant[] = [
  { name: 'Vercel AI SDK', package: 'ai', file: 'vercel' },
  { name: 'OpenAI Agents', package: '@openai/agents', file: 'openai-agents' },
  { name: 'LangChain', package: 'langchain', file: 'langchain' },
  { name: 'Mastra', package: '@mastra/core', file: 'mastra' },
];

export const peerNames = peers.map((peer) => peer.name);

/** The milliseconds that one turn takes, in a new process. */
export function timeTurn(
  { file }: Entrant,
  { steps, words, turns = 1 }: Plan & { turns?: number },
  mode: 'whole' | 'streamed',
  setting: Setting,
): Promise<Sample> {
  const script = join(import.meta.dirname, 'timed.ts');

  return runTimed(
    [script, file, `${steps}`, `${words}`, mode, `${turns}`],
    setting,
  );
}

/** The milliseconds per step of a tool loop of `setting.size` steps. */
export async function timeStep(
  entrant: Entrant,
  mode: 'whole' | 'streamed',
  setting: Setting,
): Promise<Sample> {
  const plan = { steps: setting.size, words: 5 };
  const sample = await timeTurn(entrant, plan, mode, setting);

  return { ...sample, time: sample.time / plan.steps };
}
