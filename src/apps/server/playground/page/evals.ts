import * as z from 'zod/mini';
import type { EvalState } from '../evals.ts';
import { api, sleep } from './api.ts';
import { badge, bar, duration, el, fill, problem, set, table } from './dom.ts';
import { form, kept, labelled } from './forms.ts';

const tally = { passed: z.number(), scored: z.number() };
const score = z.object({ pass: z.boolean(), reason: z.string() });

const trial = z.object({
  id: z.string(),
  outcome: z.string(),
  scores: z.record(z.string(), score),
  error: z.optional(z.string()),
});

const modelRun = z.object({
  ...tally,
  model: z.string(),
  practice: z.boolean(),
  errors: z.number(),
  byScorer: z.record(z.string(), z.object(tally)),
  medianMs: z.nullable(z.number()),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number() }),
  cost: z.nullable(z.number()),
  trials: z.array(trial),
});

/** The part of `npm run eval -- --json` that is drawn. */
const results = z.object({ judge: z.string(), models: z.array(modelRun) });

type ModelRun = z.infer<typeof modelRun>;

export async function evalsView(
  _place: string[],
  signal: AbortSignal,
): Promise<HTMLElement[]> {
  const shown = el('section.wide');

  async function follow(): Promise<void> {
    while (!signal.aborted) {
      const state = await api<EvalState>('evals');

      if (state.status !== 'running') return void fill(shown, ...draw(state));
      fill(shown, el('p.empty', 'The cases are running…'));
      await sleep(500);
    }
  }

  const models = kept('eval models', el('input'));
  const run = form(
    'Run the cases',
    async () => {
      await api('evals', { models: models.value.match(/[^\s,]+/g) ?? [] });
      await follow();
    },
    labelled(
      'Models',
      models,
      'Blank for the one in use. A hosted model charges for each case.',
    ),
  );

  const file = set(el('input'), { type: 'file', accept: '.json' });
  file.onchange = () => load(file, shown);
  const hint = 'A file of the JSON that an eval prints.';

  follow().catch((error) => fill(shown, problem(error)));
  return [
    el(
      'aside',
      el('h2', 'Evals'),
      run,
      labelled('Or load results', file, hint),
    ),
    shown,
  ];
}

function load(file: HTMLInputElement, shown: HTMLElement): void {
  const [chosen] = file.files ?? [];
  if (!chosen) return;

  // Unlike `chosen.text()`, this reads the UTF-16 that PowerShell writes.
  const reader = new FileReader();
  reader.readAsText(chosen);

  reader.onloadend = () => {
    try {
      // npm prints the script's name before its output.
      const text = String(reader.result).replace(/^\s*(>.*\s+)*/, '');
      fill(shown, ...draw({ status: 'done', data: JSON.parse(text) }));
    } catch {
      const advice = 'Make a file with: npm run eval -- --json > results.json';
      fill(
        shown,
        problem(`${chosen.name} is not a data set's results. ${advice}`),
      );
    }
    file.value = '';
  };
}

function draw(state: EvalState): HTMLElement[] {
  if (state.status === 'failed') return [problem(state.reason)];
  if (state.status !== 'done') {
    return [el('p.empty', 'Run the cases, or load the results of a run.')];
  }

  const { judge, models } = results.parse(state.data);
  const heading = ['model', 'passed', 'errors', 'median', 'tokens', 'cost'];

  const caveats = [
    models.some(({ practice }) => practice) &&
      "The practice model follows fixed rules: its scores are not a real model's. ",
    /^practice\b/.test(judge) && 'As the judge, it fails every judged case.',
  ];

  return [
    el('h2', 'Results'),
    el('p.notice', ...caveats),
    table(heading, models.map(summaryRow)),
    el('h3', 'Share passed, by scorer'),
    el('div.charts', ...models.map(chart)),
    el('h3', 'Cases'),
    caseTable(models),
  ];
}

function labelOf({ model, practice }: ModelRun): string {
  return practice ? `${model} (not a real model)` : model;
}

function share(passed: number, scored: number): string {
  const percent = Math.round((passed / scored) * 100);

  return scored === 0 ? '-' : `${passed}/${scored} (${percent}%)`;
}

function summaryRow(run: ModelRun): string[] {
  return [
    labelOf(run),
    share(run.passed, run.scored),
    String(run.errors),
    duration(run.medianMs),
    `${run.usage.inputTokens} in, ${run.usage.outputTokens} out`,
    run.cost === null ? '-' : `$${run.cost.toFixed(4)}`,
  ];
}

function chart(run: ModelRun): HTMLElement {
  const rows = Object.entries({ all: run, ...run.byScorer }).flatMap(
    ([name, { passed, scored }]) => [
      el('span', name),
      bar(0, passed / scored || 0),
      el('span', share(passed, scored)),
    ],
  );

  return el('figure.card', el('figcaption', labelOf(run)), ...rows);
}

function caseTable(models: ModelRun[]): HTMLElement {
  const cells = models.map(({ trials }) => {
    const byId = new Map<string, HTMLElement>();

    for (const { id, outcome, scores, error } of trials) {
      const why = error ?? Object.values(scores).find((s) => !s.pass)?.reason;
      const cell = byId.get(id) ?? el('div');

      cell.append(el('div', badge(outcome), why && el('small', ` ${why}`)));
      byId.set(id, cell);
    }
    return byId;
  });
  const ids = new Set(cells.flatMap((byId) => [...byId.keys()]));

  return table(
    ['case', ...models.map(labelOf)],
    [...ids].map((id) => [el('code', id), ...cells.map((by) => by.get(id))]),
  );
}
