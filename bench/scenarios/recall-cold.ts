import { recallScenario } from '../recall/contenders.ts';

export default recallScenario(
  'The first turn with semantic recall in a new process, after its imports.',
  'cold',
);
