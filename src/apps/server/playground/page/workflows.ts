import type { JSONSchema } from '../../../../types.ts';
import type { GraphNode } from '../../../../workflow/graph.ts';
import { api, type ListedRun } from './api.ts';
import { badge, el, fill, hashOf, link, menu, set, timeOf } from './dom.ts';
import { contextEditor, readContext, schemaForm } from './forms.ts';
import { drawGraph } from './graph.ts';
import { openRun } from './run.ts';
import { openInspector } from './sent.ts';

interface Described {
  name: string;
  description: string;
  input: JSONSchema;
  graph: GraphNode;
}

export async function workflowsView(
  [chosen, runId]: string[],
  signal: AbortSignal,
): Promise<HTMLElement[]> {
  const all = await api<Described[]>('workflows');
  const flow = all.find(({ name }) => name === chosen) ?? all[0];
  if (!flow) return [el('p.empty', 'This server has no workflows.')];

  const here = ['workflows', flow.name];
  const graph = drawGraph(flow.graph);
  const inspector = openInspector();

  const start = schemaForm('Start', flow.name, flow.input, async (input) => {
    const request = { workflow: flow.name, input, context: readContext() };
    const { id } = await api<ListedRun>('runs', request);

    location.assign(hashOf([...here, id]));
  });

  const status = el('span');
  const title = set(el('h2', 'Run'), { tabIndex: -1 });
  const panel = el('section.beside', el('h2', 'New run'), start);

  if (runId) {
    const { input } = await api<ListedRun>(`runs/${encodeURIComponent(runId)}`);
    const run = openRun(runId, {
      signal,
      inspector,
      home: title,
      onStep: graph.onStep,
      onStatus: (state) => fill(status, badge(state.status)),
    });

    inspector.element.className = 'reply';
    fill(
      panel,
      title,
      el('code', JSON.stringify(input)),
      run.element,
      inspector.element,
    );
    panel.prepend(link(here, 'Start another run'));
    void run.play();
  }

  const runs = (await api<ListedRun[]>('runs'))
    .filter(({ workflow }) => workflow === flow.name)
    .map((run) =>
      link(
        [...here, run.id],
        timeOf(run.createdAt),
        ' ',
        run.id === runId ? status : badge(run.status),
      ),
    );
  const names = all.map(({ name }) => link(['workflows', name], name));

  return [
    el(
      'aside',
      el('h2', 'Workflows'),
      menu('Workflows', names, here),
      contextEditor(),
      runs.length > 0 && el('h3', 'Runs'),
      menu('Runs', runs, [...here, runId ?? '']),
    ),
    el('section.wide', el('p.empty', flow.description), graph.element),
    panel,
  ];
}
