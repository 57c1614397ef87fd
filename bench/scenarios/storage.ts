import { runTimed } from '../harness/node.ts';
import type { Contender, Scenario } from '../harness/scenario.ts';

function store(name: string, db: string): Contender {
  return {
    name,
    sample: (setting) =>
      runTimed(['bench/stored/storage.ts', db, `${setting.size}`], setting),
  };
}

export default {
  title: 'The storage in one turn: lock the thread, read it, save three times.',
  unit: 'ms per turn',
  sizeUnit: 'messages',
  sizes: [1000, 100_000],
  rounds: 3,
  contenders: [
    store('SQLite', 'agent.sqlite'),
    {
      ...store('db.json', 'db.json'),
      sizes: [100, 1000, 5000, 10_000, 100_000],
    },
  ],
  targets: [
    {
      measure: 'time',
      of: 'SQLite',
      size: 100_000,
      against: ['SQLite'],
      againstSize: 1000,
      atMost: 1.5,
    },
  ],
} satisfies Scenario;
