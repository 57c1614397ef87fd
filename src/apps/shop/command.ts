import { parseArgs } from 'node:util';
import { openBrowser } from '../../browser/browser.ts';
import { shopCases } from '../../browser/shop/cases.ts';
import { startShop } from '../../browser/shop/server.ts';
import { type ShopTrial, tryShopCase } from '../../browser/shop/trial.ts';
import { readSite } from '../../browser/sites.ts';
import { AgentError, messageOf, UsageError } from '../../errors.ts';
import { llmFor } from '../../llmFor.ts';
import { configuredModel } from '../../model/providers.ts';
import { visibleJson } from '../../text/plain.ts';
import { table } from '../../text/table.ts';
import { exitStatus, warn } from '../command.ts';
import { labelOf, share } from '../eval/outcome.ts';
import { withProgress } from '../eval/progress.ts';
import { readPort } from '../port.ts';
import { untilStopped } from '../stop.ts';

const help = `A small shop on this machine, for the browser to practise on.

  npm run shop            serve it until Ctrl-C
    --port N              on this port (4025)
    --redesign            with its products reordered and its buttons renamed

  npm run shop -- eval    score a model on ${shopCases.length} errands in it
    --model NAME          by default, the configured one
    --json                print the results as one JSON object`;

/** Does what `npm run shop -- ARGS` asks. Gives the exit status. */
export async function shopCommand(args: string[]): Promise<number> {
  if (args.includes('--help') || args.includes('-h')) {
    console.log(help);
    return exitStatus.done;
  }

  return args[0] === 'eval' ? evaluate(args.slice(1)) : serve(args);
}

async function serve(args: string[]): Promise<number> {
  const { port, redesign } = parseArgs({
    args,
    options: {
      port: { type: 'string', default: '4025' },
      redesign: { type: 'boolean', default: false },
    },
  }).values;

  const shop = await startShop(readPort(port)).catch((error: unknown) => {
    throw new AgentError(`${messageOf(error)}. Choose another --port.`);
  });
  shop.state.redesigned = redesign;

  console.log(`The shop is at ${shop.url}. To let the assistant in, set`);
  console.log(`AGENT_BROWSER_SITES=${new URL(shop.url).host}`);

  return untilStopped();
}

async function evaluate(args: string[]): Promise<number> {
  const { model = configuredModel(), json } = parseArgs({
    args,
    options: { model: { type: 'string' }, json: { type: 'boolean' } },
  }).values;

  // A fallback would be scored under the first model's name.
  if (!/^[^,]+$/.test(model)) throw new UsageError('Give one --model.');

  const trials = await runCases(model);
  const scored = trials.filter(({ outcome }) => outcome !== 'error');
  const passed = scored.filter(({ outcome }) => outcome === 'pass');

  if (json) console.log(visibleJson({ model: labelOf(model), trials }));
  else {
    const rows = trials.map((each) => [
      each.id,
      each.outcome,
      each.reason ?? '',
    ]);

    console.log(table([['case', 'result', 'why'], ...rows]));
    console.log(`\n${labelOf(model)}: ${share(passed.length, scored.length)}`);
  }

  if (scored.length > 0) return exitStatus.done;

  warn(`Nothing was scored. ${trials[0]?.reason}`);
  return exitStatus.failed;
}

async function runCases(model: string): Promise<ShopTrial[]> {
  const llm = llmFor(model);
  const shop = await startShop();
  const page = await openBrowser(readSite(shop.url));

  return withProgress(model, shopCases.length, async (tick) => {
    const trials: ShopTrial[] = [];

    for (const each of shopCases) {
      trials.push(await tryShopCase(each, { shop, page, llm }));
      tick();
    }
    return trials;
  }).finally(() => page.close().finally(shop.close));
}
