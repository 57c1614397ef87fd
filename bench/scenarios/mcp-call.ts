import { runTimed } from '../harness/node.ts';
import type { Contender, Scenario } from '../harness/scenario.ts';

function contender(name: string, who: string): Contender {
  return {
    name,
    sample: (setting) =>
      runTimed(['bench/mcp/call.ts', who, `${setting.size}`], setting),
  };
}

const ours = contender('Agentlings', 'client');
const whole = contender('Agentlings, through `runTool`', 'runner');
const bare = contender('bare MCP SDK', 'bare');
const size = 3000;

export default {
  title: 'One call to a tool of an MCP server, over stdio.',
  unit: 'ms per call',
  sizeUnit: 'calls',
  sizes: [size],
  rounds: 7,
  contenders: [whole, ours, bare],
  targets: [
    {
      measure: 'time',
      of: ours.name,
      size,
      against: [bare.name],
      atMost: 1.1,
      duelRounds: 61,
    },
  ],
} satisfies Scenario;
