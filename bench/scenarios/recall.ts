import { recallScenario } from '../recall/contenders.ts';

export default recallScenario(
  'A turn with semantic recall on SQLite: the last 20 messages, and 3 matches ' +
    'with their neighbours, among vectors of 384 numbers.',
  'warm',
);
