// A scenario is the default export of a file in scenarios/, named after it.

export interface Scenario {
  /** What is measured, in a sentence. */
  title: string;
  /** The unit of `Sample.time`, such as "ms per step". */
  unit: string;
  /** What a size counts, such as "steps". */
  sizeUnit: string;
  sizes: number[];
  contenders: Contender[];
  targets: Target[];
  /** How many samples make a median, unless --rounds says otherwise. */
  rounds: number;
  /** Throws away a first round, which fills the caches on disk. */
  warmUp?: boolean;
}

export interface Contender {
  name: string;
  /** The installed package whose version is shown beside the name. */
  package?: string;
  /** In place of the scenario's sizes. */
  sizes?: number[];
  /** Does the work once, in a new process. Throws if it was not all done. */
  sample(setting: Setting): Promise<Sample>;
}

export interface Setting {
  size: number;
  /** An empty folder, which is deleted after the sample. */
  folder: string;
  /** Points at the mock model and at `folder`, with telemetry off. */
  env: Record<string, string>;
}

export interface Sample {
  time: number;
  /** Peak memory. */
  megabytes?: number;
}

/** Met when `of` is at most `atMost` times the best of `against`. */
export interface Target {
  measure: keyof Sample;
  of: string;
  size: number;
  against: string[];
  /** In place of `size`, for `against`: this is how to limit growth. */
  againstSize?: number;
  atMost: number;
  /** For a close race: it is judged on this many rounds of just the two. */
  duelRounds?: number;
}
