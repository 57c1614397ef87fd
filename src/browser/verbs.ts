import type * as z from 'zod';
import { readObject } from '../model/format.ts';
import { askForAction, askForData } from './ask.ts';
import { digestOf, keyOf } from './cache.ts';
import type { Action, Browsing, Snapshot } from './page.ts';
import { findControl, perform } from './perform.ts';

export interface Observation {
  action: Action;
  /** `healed`: the saved action was stale, so the model chose a new one. */
  source: 'model' | 'cache' | 'healed';
  /** The page as it was when `observe` looked. */
  snapshot: Snapshot;
}

/** What `observe` saves. */
interface SavedAction {
  action: Action;
  /** Of the page's text. Only for a choice that was made by comparing. */
  digest?: string;
}

/** What `extract` saves. */
interface SavedReply {
  reply: string;
  digest: string;
}

/** Says what an instruction would do on this page. It touches nothing. */
export async function observe(
  instruction: string,
  browsing: Browsing,
): Promise<Observation> {
  const { page, cache } = browsing;

  const snapshot = await page.read();
  const digest = digestOf(snapshot.text);
  const key = keyOf(snapshot.url, instruction);
  const saved = await cache.get<SavedAction>(key);

  const isFresh =
    saved &&
    findControl(saved.action, snapshot) &&
    (saved.digest === undefined || saved.digest === digest);
  if (isFresh) return { action: saved.action, source: 'cache', snapshot };

  const choice = await askForAction(instruction, snapshot, browsing);
  const { action, compared } = choice;
  await cache.set(key, compared ? { action, digest } : { action });

  return { action, source: saved ? 'healed' : 'model', snapshot };
}

/** Carries out an instruction of one step, such as "Open the basket". */
export async function act(
  instruction: string,
  browsing: Browsing,
): Promise<Observation> {
  const seen = await observe(instruction, browsing);

  // A model takes seconds, and a page does not stand still for it.
  const now =
    seen.source === 'cache' ? seen.snapshot : await browsing.page.read();

  await perform(seen.action, now, browsing);
  return seen;
}

/** Reads data off the page, in the shape of a `z.object()`. */
export async function extract<T>(
  instruction: string,
  schema: z.ZodType<T>,
  browsing: Browsing,
): Promise<T> {
  const { page, cache } = browsing;

  const snapshot = await page.read();
  const digest = digestOf(snapshot.text);
  const key = keyOf(snapshot.url, instruction, schema);
  const saved = await cache.get<SavedReply>(key);

  if (saved?.digest === digest) {
    const result = await readObject(schema, saved.reply);
    if (result.ok) return result.object;
  }

  const asked = await askForData(instruction, schema, snapshot, browsing);
  await cache.set(key, { reply: asked.reply, digest });

  return asked.data;
}
