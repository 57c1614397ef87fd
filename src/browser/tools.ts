import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { attachImage } from '../images.ts';
import { defineTool } from '../tool.ts';
import type { Tool, ToolOptions } from '../types.ts';
import type { Caller } from '../workflow/tool.ts';
import { warning } from './ask.ts';
import type { Browser } from './browser.ts';
import { openCache } from './cache.ts';
import { type Browsing, methods, type Snapshot } from './page.ts';
import { perform } from './perform.ts';
import { allowedSites, refusalOf } from './sites.ts';
import { extract, observe } from './verbs.ts';
import { withBrowser } from './visits.ts';

/** Long enough to start a browser, load a page and ask a model. */
const timeoutMs = 180_000;

const place = /" (near|under) ".*/;

/** The browser as tools. With no site allowed, there are none. */
export function browserTools(
  { user, llm }: Caller,
  sites: string[] = allowedSites(),
): Tool[] {
  if (sites.length === 0) return [];

  // Checked with the arguments, so nobody is asked to approve a refused site.
  const url = z
    .string()
    .superRefine((address, check) => {
      const refusal = refusalOf(address, sites);
      if (refusal) check.addIssue(refusal);
    })
    .describe('The address of the page');

  /** Goes to the page unless it is open, which keeps a half-filled form. */
  function on<T>(
    address: string | undefined,
    { context, signal }: ToolOptions,
    work: (browsing: Browsing & { page: Browser }) => Promise<T>,
  ): Promise<T> {
    return withBrowser(user, sites, async (page) => {
      signal.throwIfAborted();
      if (address && page.url() !== new URL(address).href) {
        await page.open(address);
      }

      return work({ page, cache: openCache(user), llm, context, signal });
    });
  }

  const openTool = defineTool({
    name: 'browser_open',
    description: `Load a web page and read it. Sites: ${sites.join(', ')}.`,
    parameters: z.object({ url }),
    timeoutMs,
    run: (args, options) =>
      on(undefined, options, async ({ page }) => {
        await page.open(args.url);
        return show(await page.read());
      }),
  });

  const observeTool = defineTool({
    name: 'browser_observe',
    description:
      'Find how to click, type or select one thing on a web page. ' +
      'It changes nothing. To do it, pass the result to browser_act.',
    parameters: z.object({
      url,
      instruction: z.string().describe('One step, such as: Open the basket'),
    }),
    timeoutMs,
    run: (args, options) =>
      on(args.url, options, async (browsing) => {
        const { action, snapshot } = await observe(args.instruction, browsing);

        return { url: snapshot.url, ...action, filled: filledIn(snapshot) };
      }),
  });

  // It takes an action, not an instruction. So what the person is shown is what
  // is done, and no model gets a say after their yes.
  const actTool = defineTool({
    name: 'browser_act',
    description: 'Do what browser_observe found. Copy its result exactly.',
    parameters: z.object({
      url,
      method: z.enum(methods),
      element: z.string(),
      text: z.string(),
      filled: z.array(z.string()),
    }),
    needsApproval: true,
    timeoutMs,
    run: ({ url: address, filled, ...action }, options) =>
      on(address, options, async (browsing) => {
        const now = await browsing.page.read();

        if (now.url !== address || !isDeepStrictEqual(filledIn(now), filled)) {
          throw new Error(
            'Nothing was done: the page or its fields are not as they were ' +
              'when this was approved. Observe again.',
          );
        }

        await perform(action, now, browsing);

        // It is done now, and must not be reported as failed and tried again.
        const after = await browsing.page.read().then(show, () => '');
        return `Done. ${after}`;
      }),
  });

  const extractTool = defineTool({
    name: 'browser_extract',
    description: 'Extract rows of data from a web page, however long it is.',
    parameters: z.object({
      url,
      instruction: z.string().describe('What each row is, such as: products'),
      columns: z.array(z.string()).min(1).describe('Such as name and price'),
    }),
    timeoutMs,
    run({ url: address, instruction, columns }, options) {
      const cells = columns.map((name) => [name, z.string().nullable()]);
      const rows = z.array(z.object(Object.fromEntries(cells)));

      return on(address, options, (browsing) =>
        extract(instruction, z.object({ rows }), browsing),
      );
    },
  });

  const screenshotTool = defineTool({
    name: 'browser_screenshot',
    description: 'Take a picture of a web page, to see how it looks.',
    parameters: z.object({ url }),
    timeoutMs,
    run: (args, options) =>
      on(args.url, options, async ({ page }) => {
        const data = (await page.screenshot()).toString('base64');

        return attachImage(data, 'image/jpeg');
      }),
  });

  return [openTool, observeTool, actTool, extractTool, screenshotTool];
}

/** A click can send a form, so what is in the fields is approved with it. */
function filledIn({ controls }: Snapshot): string[] {
  const titles = controls.map(({ label }) => label.replace(place, '"'));

  return controls.flatMap(({ label, value }, index) => {
    if (!value) return [];

    // The short name will do, unless every row has a box of that name.
    const title = titles[index] ?? label;
    const isShared = titles.indexOf(title) !== titles.lastIndexOf(title);

    return `${isShared ? label : title}: ${value}`;
  });
}

function show({ url, text }: Snapshot): string {
  return `This is ${url}. ${warning}\n${text}`;
}
