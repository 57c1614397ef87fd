// Turns the accessibility tree into a snapshot: text to read, controls to use.

import { firstCharacters } from '../text/plain.ts';
import { type Branch, nearCharacters, placeOf, titleOf } from './label.ts';
import type { Control, Snapshot } from './page.ts';

/** A node as Playwright gives it. */
export interface AriaNode {
  role: string;
  name?: string;
  text?: string;
  children?: (AriaNode | string)[];
  ref?: string;
  url?: string;
  cursor?: string;
  placeholder?: string;
  checked?: boolean | 'mixed';
  selected?: boolean;
  disabled?: boolean;
}

const field = /^(textbox|searchbox|spinbutton|slider|combobox|listbox)$/;
const pressable =
  /^(button|link|checkbox|radio|switch|tab|option|treeitem|menuitem\w*)$/;

export function snapshotOf(url: string, nodes: AriaNode[]): Snapshot {
  const lines: string[] = [];
  const usable: Branch[] = [];
  let under = '';

  function visit(node: AriaNode, depth: number, parent?: Branch): Branch {
    const hasHeading = node.role === 'heading';
    const titles = new Map<string, number>();
    const branch = { node, parent, words: '', hasHeading, titles, under };

    // Layout is not worth the model's tokens.
    const isLayout = node.role === 'generic' && !node.name && !node.text;
    if (!isLayout) lines.push('  '.repeat(depth) + lineOf(node));
    if (isUsable(node)) usable.push(branch);

    const inside = childrenOf(node).map((child) =>
      visit(child, isLayout ? depth : depth + 1, branch),
    );
    branch.hasHeading ||= inside.some((child) => child.hasHeading);
    branch.words = wordsOf(node, inside);

    // A product's heading does not reach past its own row.
    if (hasHeading) under = branch.words;
    else if (/^(listitem|row)$/.test(node.role)) under = branch.under;

    return branch;
  }

  for (const node of nodes) visit(node, 0);

  for (const branch of usable) {
    const title = titleOf(branch);

    for (let up = branch.parent; up; up = up.parent) {
      up.titles.set(title, (up.titles.get(title) ?? 0) + 1);
    }
  }

  return { url, text: lines.join('\n'), controls: controlsOf(usable) };
}

function childrenOf({ children = [] }: AriaNode): AriaNode[] {
  return children.map((child) =>
    typeof child === 'string' ? { role: 'text', text: child } : child,
  );
}

function isUsable({ role, name, ref, cursor, disabled }: AriaNode): boolean {
  // Many a button is only a <div> with a hand for a cursor, or a <summary>.
  const actsAsButton = cursor === 'pointer' || (role === 'generic' && !!name);
  const isControl = field.test(role) || pressable.test(role) || actsAsButton;

  return isControl && ref !== undefined && !disabled;
}

function lineOf({ role, name, text, url, ...state }: AriaNode): string {
  const flags = (['checked', 'selected', 'disabled'] as const)
    .filter((flag) => state[flag])
    .map((flag) => ` [${flag}]`);
  const head = name ? `${role} ${JSON.stringify(name)}` : role;
  const tail = (url ? ` to ${url}` : '') + (text ? `: ${text}` : '');

  return `- ${head}${flags.join('')}${tail}`;
}

function wordsOf({ role, name, text }: AriaNode, inside: Branch[]): string {
  if (field.test(role)) return '';

  const parts = [name, text, ...inside.map(({ words }) => words)];
  const words = [...new Set(parts)].filter(Boolean).join(' ');

  return firstCharacters(words, nearCharacters + 1);
}

function controlsOf(usable: Branch[]): Control[] {
  const ends = new Map<string, Set<string | undefined>>();
  for (const branch of usable) {
    const title = titleOf(branch);
    ends.getOrInsert(title, new Set()).add(branch.node.url);
  }

  const links = new Set<string>();

  return usable.flatMap((branch) => {
    const { ref = '', url = '' } = branch.node;
    const title = titleOf(branch);

    if (!/^(?!#|javascript:)./.test(url)) {
      return { label: title + placeOf(branch), ref, ...stateOf(branch.node) };
    }

    // Where a link leads says enough, unless each row has its own "Edit".
    const place = ends.get(title)?.size === 1 ? '' : placeOf(branch);
    const label = `${title}${place} to ${url}`;
    if (links.has(label)) return [];

    links.add(label);
    return { label, ref };
  });
}

function stateOf(node: AriaNode): Pick<Control, 'value' | 'options'> {
  if (node.checked) return { value: 'checked' };
  if (!field.test(node.role)) return {};

  const choices = optionsIn(node);
  if (choices.length === 0) return { value: node.text };

  const names = (list: AriaNode[]): string[] =>
    list.map(({ name = '' }) => name);

  return {
    value: names(choices.filter(({ selected }) => selected)).join(', '),
    options: names(choices),
  };
}

function optionsIn(node: AriaNode): AriaNode[] {
  return node.role === 'option' ? [node] : childrenOf(node).flatMap(optionsIn);
}
