import { runTimed } from '../harness/node.ts';
import type { Scenario } from '../harness/scenario.ts';

const shapes = ['prose', 'code', 'line', 'table', 'marks'];

export default {
  title: "The terminal's view drawing one long answer, by its shape.",
  unit: 'ms',
  sizeUnit: 'characters',
  sizes: [100_000, 1_000_000],
  rounds: 3,
  contenders: shapes.map((shape) => ({
    name: shape,
    sample: (setting) =>
      runTimed(['bench/terminal/draw.ts', shape, `${setting.size}`], setting),
  })),
  // Ten times the text. Work that grew with its square would take 100 times.
  targets: shapes.map((shape) => ({
    measure: 'time',
    of: shape,
    size: 1_000_000,
    against: [shape],
    againstSize: 100_000,
    atMost: 12,
  })),
} satisfies Scenario;
