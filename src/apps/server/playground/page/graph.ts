import type { StepEvent } from '../../../../workflow/flow.ts';
import type { GraphNode } from '../../../../workflow/graph.ts';
import { badge, el, fill } from './dom.ts';

export interface Graph {
  element: HTMLElement;
  onStep(event: StepEvent): void;
}

const captions: Partial<Record<GraphNode['kind'], string>> = {
  branch: 'one of',
  parallel: 'all at once',
  forEach: 'for each item',
  doUntil: 'repeats until done',
};

// While any round of a loop is in one of these, that is what its box shows.
const unsettled = ['failed', 'retrying', 'running', 'paused'];

/** Flows nest, so boxes nest too, and CSS does the layout and the arrows. */
export function drawGraph(root: GraphNode): Graph {
  const boxes = new Map<string, HTMLElement>();
  const rounds = new Map<string, Map<string, StepEvent>>();

  function draw({ id, kind, name, children }: GraphNode): HTMLElement {
    if (kind === 'map') return el('div.node.map', 'map');

    if (kind === 'step' || kind === 'ask') {
      const status = el('div', kind === 'ask' && el('small', 'asks you'));
      boxes.set(id, status);

      return el(`div.node.${kind}`, el('code', name), status);
    }

    const caption = captions[kind];
    const parts = children.map((child) =>
      caption ? el('div', el('small', child.key), draw(child)) : draw(child),
    );

    return el(
      `div.group.${kind}`,
      el('div', el('code', name), caption && el('small', ` ${caption}`)),
      el(caption ? 'div.lanes' : 'div.sequence', ...parts),
    );
  }

  function onStep(event: StepEvent): void {
    const box = boxes.get(event.id);
    if (!box) return;

    const byPath = rounds.get(event.id) ?? new Map<string, StepEvent>();
    rounds.set(event.id, byPath.set(event.path, event));

    const { status, error } =
      [...byPath.values()].find((each) => unsettled.includes(each.status)) ??
      event;
    const count = byPath.size > 1 ? ` ×${byPath.size}` : '';

    fill(box, badge(status, status + count), error && el('small', error));
  }

  return { element: el('div.graph', draw(root)), onStep };
}
