import { BaseSequencer } from 'vitest/node';

const isSlow = ({ moduleId }) =>
  /\/test\/(course|learn)\/[^/]+$/.test(moduleId);

/**
 * Before it has timings, vitest starts with the longest files. The slowest are
 * short, and would be left to run alone at the end.
 */
export class SlowFirst extends BaseSequencer {
  override async sort(files) {
    const sorted = await super.sort(files);

    return sorted.sort((a, b) => Number(isSlow(b)) - Number(isSlow(a)));
  }
}
