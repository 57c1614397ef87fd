import { runTimed } from '../harness/node.ts';
import type { Scenario } from '../harness/scenario.ts';

const name = 'Agentlings';

export default {
  title: 'Connecting to MCP servers that each take a second to start.',
  unit: 'ms',
  sizeUnit: 'servers',
  sizes: [1, 5],
  rounds: 3,
  contenders: [
    {
      name,
      sample: (setting) =>
        runTimed(['bench/mcp/connect.ts', `${setting.size}`], setting),
    },
  ],
  targets: [
    {
      measure: 'time',
      of: name,
      size: 5,
      against: [name],
      againstSize: 1,
      atMost: 1.5,
    },
  ],
} satisfies Scenario;
