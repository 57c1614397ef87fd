import type { Flow, Kind } from './flow.ts';

/** A workflow's shape, as plain data. */
export interface GraphNode {
  /** The `id` that this step's events carry. */
  id: string;
  /** What its parent calls it, such as `yes` or `body`. */
  key: string;
  kind: Kind;
  name: string;
  children: GraphNode[];
}

export function graphOf(flow: Flow, key = flow.name, id = key): GraphNode {
  const children = Object.entries(flow.parts ?? {})
    .filter(([, part]) => part.kind !== 'condition')
    .map(([partKey, part]) => graphOf(part, partKey, `${id}/${partKey}`));

  return { id, key, kind: flow.kind, name: flow.name, children };
}

/** The graph as a tree, for a terminal. */
export function drawTree(node: GraphNode): string {
  return treeLines(node).join('\n');
}

function treeLines({ key, kind, name, children }: GraphNode): string[] {
  const role = key.split('#')[0] === name ? '' : `${key}: `;
  const kindNote = kind === 'step' || kind === 'map' ? '' : ` (${kind})`;

  const below = children.flatMap((child, index) => {
    const isLast = index === children.length - 1;
    const [first, rest] = isLast ? ['└─ ', '   '] : ['├─ ', '│  '];

    return treeLines(child).map((line, row) => (row ? rest : first) + line);
  });

  return [role + name + kindNote, ...below];
}

/** An arrow that has left a box, and has yet to reach the next one. */
interface Arrow {
  from: string;
  label?: string;
}

/** The graph as a Mermaid flowchart. */
export function drawMermaid(graph: GraphNode): string {
  const lines = ['flowchart TD'];

  function point(arrows: Arrow[], to: string): void {
    for (const { from, label } of arrows) {
      lines.push(`  ${from} -->${label ? `|"${label}"|` : ''} ${to}`);
    }
  }

  let boxes = 0;
  function box(arrows: Arrow[], shape: string): string {
    const id = `n${boxes++}`;
    lines.push(`  ${id}${shape}`);
    point(arrows, id);

    return id;
  }

  /** Draws a node at the end of some arrows. Gives the arrows that leave it. */
  function draw(arrows: Arrow[], node: GraphNode): Arrow[] {
    const { kind, name, children } = node;
    const fanOut = (from: string): Arrow[] =>
      children.flatMap((child) => draw([{ from, label: child.key }], child));

    switch (kind) {
      case 'workflow':
        return children.reduce(draw, [{ from: box(arrows, `(["${name}"])`) }]);

      case 'branch':
        return fanOut(box(arrows, `{"${name}"}`));

      case 'parallel':
      case 'forEach': {
        const ends = fanOut(box(arrows, `{{"${name} (${kind})"}}`));
        return [{ from: box(ends, '{{"join"}}') }];
      }

      case 'doUntil': {
        const top = box(arrows, `{{"${name} (${kind})"}}`);
        const test = box(fanOut(top), '{"done?"}');
        point([{ from: test, label: 'no' }], top);
        return [{ from: test, label: 'yes' }];
      }

      case 'ask':
        return [{ from: box(arrows, `[/"${name}"/]`) }];

      default:
        return [{ from: box(arrows, `["${name}"]`) }];
    }
  }

  box(draw([], graph), '(["done"])');
  return lines.join('\n');
}
