// All that `observe`, `act` and `extract` know about a browser.

import type { Context, LLM } from '../types.ts';

export const methods = [
  'click',
  'fill',
  'enter',
  'select',
  'check',
  'uncheck',
] as const;

/** One thing to do. It means the same tomorrow, so it can be saved. */
export interface Action {
  method: (typeof methods)[number];
  /** The `label` of a control. */
  element: string;
  /** What to type or select. Empty for the other methods. */
  text: string;
}

/** Something on a page that can be used: a link, a button, a field. */
export interface Control {
  /** What it is and what it belongs to: `button "Buy" near "Blue mug £12"`. */
  label: string;
  /** The browser's handle on it, which is good for this snapshot only. */
  ref: string;
  /** What is typed, chosen or ticked in it. */
  value?: string;
  /** What a drop-down list offers. */
  options?: string[];
}

/** A page at one moment, as a screen reader would meet it. */
export interface Snapshot {
  url: string;
  text: string;
  controls: Control[];
}

export interface Page {
  read(): Promise<Snapshot>;
  /** Does the action to this control, and waits for the page to settle. */
  use(control: Control, action: Action): Promise<void>;
}

/** What a model once made of a page. */
export interface Cache {
  get<T>(key: string): Promise<T | undefined>;
  set(key: string, value: unknown): Promise<void>;
}

export interface Browsing {
  page: Page;
  cache: Cache;
  llm?: LLM;
  context?: Context;
  signal?: AbortSignal;
}
