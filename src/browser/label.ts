// Names a control by what it is and what it belongs to, never by its position.

import type { AriaNode } from './tree.ts';

/** One of many, such as a product or a row. A control inside belongs to it. */
const item = /^(listitem|row|article|group|radiogroup|(alert)?dialog)$/;
/** A part of the page, which says nothing about any one control. */
const area = /^(main|banner|contentinfo|navigation|list|table|rowgroup)$/;

export const nearCharacters = 200;

/** A node, with what is known of those above and below it. */
export interface Branch {
  node: AriaNode;
  parent?: Branch;
  /** The start of all the words in it. What is typed in a field is left out. */
  words: string;
  hasHeading: boolean;
  /** How many controls of each title it holds. */
  titles: Map<string, number>;
  /** The last heading that came before it. */
  under: string;
}

/** Such as `button "Add"`. */
export function titleOf({ node, words }: Branch): string {
  const name = node.name ?? node.placeholder ?? words;

  return `${node.role} ${JSON.stringify(name)}`;
}

/** What tells one "Add" button from the next: the words round it. */
export function placeOf(control: Branch): string {
  const home = homeOf(control);

  const words = home.words.replace(control.words, '');
  const near = words.replace(/ +/g, ' ').trim();
  const under = home.hasHeading ? '' : control.under;

  return (
    (near ? ` near ${JSON.stringify(near)}` : '') +
    (under ? ` under ${JSON.stringify(under)}` : '')
  );
}

/** The part of the page that a control belongs to, such as a product's card. */
function homeOf(control: Branch): Branch {
  const title = titleOf(control);
  let home = control;
  let widest = control;

  for (let up = control.parent; up; up = up.parent) {
    // One step more would take in another control of the same title.
    if (up.titles.get(title) !== 1) return widest;
    if (area.test(up.node.role)) return home;
    if (item.test(up.node.role) && up.words !== control.words) return up;

    // A long text changes often, so it is used only if there is nothing else.
    const hasNothing = !control.under && home.words === control.words;
    if (up.words.length <= nearCharacters || hasNothing) home = up;
    widest = up;
  }

  return home;
}
