import { parseArgs } from 'node:util';
import * as z from 'zod';
import { runCommand } from '../../src/apps/command.ts';
import { openBrowser } from '../../src/browser/browser.ts';
import { openCache } from '../../src/browser/cache.ts';
import { launch } from '../../src/browser/launch.ts';
import { type Shop, startShop } from '../../src/browser/shop/server.ts';
import { readSite } from '../../src/browser/sites.ts';
import { act, extract } from '../../src/browser/verbs.ts';
import { mainThread } from '../../src/config.ts';
import { runLLM } from '../../src/llm.ts';
import { oneLine } from '../../src/text/plain.ts';
import type { LLM } from '../../src/types.ts';

const errand = ['Add the blue mug to the basket', 'Open the basket'];

const pageOfGoods = z.object({
  items: z.array(z.object({ name: z.string(), price: z.number() })),
});

async function goShopping(shop: Shop, steps: string[]): Promise<void> {
  let calls = 0;
  const llm: LLM = (request) => {
    calls++;
    return runLLM(request);
  };

  const page = await openBrowser(readSite(shop.url));
  const browsing = { page, cache: openCache(mainThread.user), llm };
  await page.open(shop.url);

  for (const step of steps) {
    const { action, source } = await act(step, browsing);
    const { method, element, text } = action;
    const typed = text && `: ${text}`;

    console.log(source.padEnd(7) + oneLine(`${method} ${element}${typed}`));
  }

  const { items } = await extract('List the products', pageOfGoods, browsing);
  for (const { name, price } of items)
    console.log(`${oneLine(name)}: £${price}`);

  console.log(`Model calls: ${calls}`);
  await page.close();
}

/** What `--script` does: the same errand, the way a recorder would write it. */
async function followScript(shop: Shop): Promise<void> {
  const profile = await launch(readSite(shop.url));
  const tab = await profile.newPage();

  await tab.goto(shop.url);
  await tab.click('li:nth-child(1) button');
  await tab.click('a[href="/basket"]');

  console.log(`In the basket: ${await tab.innerText('li h2')}`);
  await profile.browser()?.close();
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      script: { type: 'boolean' },
      redesign: { type: 'boolean', default: false },
      wire: { type: 'boolean' },
    },
  });
  if (values.wire) process.env.AGENT_WIRE = '1';

  const shop = await startShop();
  shop.state.redesigned = values.redesign;

  if (values.script) await followScript(shop);
  else await goShopping(shop, positionals.length > 0 ? positionals : errand);
});
