import { setImmediate as tick } from 'node:timers/promises';
import type { Browsing } from '../../src/browser/page.ts';

export const pear = 'button "Buy" near "Pear £2"';
export const plum = 'button "Buy" near "Plum £3"';
export const fig = 'button "Buy" near "Fig £1"';

export interface Stall extends Browsing {
  url: string;
  labels: string[];
  /** What was at each place that was clicked, at that moment. */
  clicked: unknown[];
  /** Clicks and saves that have begun, and not yet ended. */
  underWay: number;
}

/** A page of buttons, with an empty cache. A `ref` is a button's place. */
export function stallOf(...labels: string[]): Stall {
  const saved = new Map<string, string>();

  async function slowly(work: () => unknown): Promise<void> {
    stall.underWay++;
    await tick();
    work();
    stall.underWay--;
  }

  const stall: Stall = {
    url: 'https://stall.example/',
    labels,
    clicked: [],
    underWay: 0,
    page: {
      read: async () => ({
        url: stall.url,
        text: stall.labels.join('\n'),
        controls: stall.labels.map((label, i) => ({ label, ref: `${i}` })),
      }),
      use: ({ ref }) =>
        slowly(() => stall.clicked.push(stall.labels[Number(ref)])),
    },
    cache: {
      get: async (key) => JSON.parse(saved.get(key) ?? '{}').value,
      set: (key, value) =>
        slowly(() => saved.set(key, JSON.stringify({ value }))),
    },
  };
  return stall;
}

/** The model's reply when it chooses control `number`, counted from 1. */
export function pick(control: number | null, compared = false): string {
  return JSON.stringify({ control, method: 'click', text: '', compared });
}

export const awaitSave =
  'Await `cache.set`. The program may end before it does.';
