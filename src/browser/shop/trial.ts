import { isDeepStrictEqual } from 'node:util';
import { AgentError } from '../../errors.ts';
import { ModelError } from '../../model/errors.ts';
import type { LLM } from '../../types.ts';
import { NothingFits } from '../ask.ts';
import type { Browser } from '../browser.ts';
import { noCache } from '../cache.ts';
import { act, extract } from '../verbs.ts';
import type { ShopCase } from './cases.ts';
import type { Shop } from './server.ts';

export interface ShopTrial {
  id: string;
  /** An error is the provider's failure, and says nothing about the model. */
  outcome: 'pass' | 'fail' | 'error';
  reason?: string;
}

/** Tries one case from a clean start, with no cache to help the model. */
export async function tryShopCase(
  { id, start, steps, read, changes, impossible }: ShopCase,
  { shop, page, llm }: { shop: Shop; page: Browser; llm: LLM },
): Promise<ShopTrial> {
  const before = { basket: [], orders: [], redesigned: false, ...start };
  Object.assign(shop.state, structuredClone(before));
  await page.open(shop.url);

  const browsing = { page, cache: noCache, llm };
  const fail = (reason: string): ShopTrial => ({ id, outcome: 'fail', reason });

  try {
    for (const step of steps) await act(step, browsing);
    if (impossible) return fail('it acted, though nothing fits');

    const data =
      read && (await extract(read.instruction, read.schema, browsing));
    if (!isDeepStrictEqual(data, read?.expected)) {
      return fail(`it read ${JSON.stringify(data)}`);
    }
  } catch (error) {
    if (!(error instanceof AgentError)) throw error;

    if (error instanceof ModelError && !/reply|refusal/.test(error.kind)) {
      return { id, outcome: 'error', reason: error.message };
    }
    if (!(impossible && error instanceof NothingFits)) {
      return fail(error.message);
    }
  }

  const { basket, orders } = shop.state;
  return isDeepStrictEqual(shop.state, { ...before, ...changes })
    ? { id, outcome: 'pass' }
    : fail(`the shop has ${JSON.stringify({ basket, orders })}`);
}
