import { isPractice } from '../../model/providers.ts';

/** What an eval has to show, and how the command should end. */
export interface Outcome {
  /** For a person: paragraphs, some of which may be empty. */
  text: string[];
  /** For `--json`. */
  data: object;
  /** Reasons to exit with status 1. */
  failures: string[];
}

/** A model's name, as it must appear beside any score. */
export function labelOf(model: string): string {
  return isPractice(model) ? `${model} (not a real model)` : model;
}

/** Such as `3/4 (75%)`. */
export function share(part: number, whole: number): string {
  return whole === 0 ? '-' : `${part}/${whole} (${percent(part / whole)})`;
}

export function percent(fraction: number): string {
  return `${Math.round(fraction * 100)}%`;
}
