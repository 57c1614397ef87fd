import { runTimed } from '../harness/node.ts';
import type { Contender, Scenario } from '../harness/scenario.ts';

function contender(name: string, file: string): Contender {
  return {
    name,
    sample: (setting) =>
      runTimed(['bench/stored/turn.ts', file, `${setting.size}`], setting),
  };
}

const ours = contender('Agentlings on SQLite', 'agentlings');
const shipped = contender('the assistant on SQLite', 'assistant');
const mastra = contender('Mastra on libSQL', 'mastra');
const sizes = [1000, 10_000, 100_000];

export default {
  title: 'A turn with one tool call, on a long thread that is stored on disk.',
  unit: 'ms per turn',
  sizeUnit: 'messages',
  sizes,
  rounds: 3,
  contenders: [ours, shipped, { ...mastra, package: '@mastra/memory' }],
  targets: [ours, shipped].flatMap(({ name }) =>
    sizes.map((size) => ({
      measure: 'time',
      of: name,
      size,
      against: [mastra.name],
      atMost: 0.5,
    })),
  ),
} satisfies Scenario;
