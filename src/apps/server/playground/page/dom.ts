// The page is made of nodes, never of HTML text. A string handed to these
// functions becomes a text node, so nothing that a model says can be markup.

export type Child = Node | string | false | null | undefined;
type Tags = HTMLElementTagNameMap;

/** An element. `el('p.note', 'Hi')` is `<p class="note">Hi</p>`. */
export function el<Tag extends keyof Tags>(
  name: Tag | `${Tag}.${string}`,
  ...children: Child[]
): Tags[Tag] {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag as Tag);

  if (classes.length > 0) element.className = classes.join(' ');
  return fill(element, ...children);
}

/** Replaces what an element holds. */
export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.flatMap((child) => child || []));

  return element;
}

/** Sets some of an element's properties. */
export function set<E extends Element>(element: E, properties: Partial<E>): E {
  return Object.assign(element, properties);
}

export function button(label: string, onclick: () => unknown): HTMLElement {
  return set(el('button', label), { type: 'button', onclick });
}

/** A link to another place in the playground. */
export function link(place: string[], ...children: Child[]): HTMLAnchorElement {
  return set(el('a', ...children), { href: hashOf(place) });
}

export function hashOf(place: string[]): string {
  return `#${place.map(encodeURIComponent).join('/')}`;
}

/** A list of places, with the one that is open marked. */
export function menu(
  label: string,
  links: HTMLAnchorElement[],
  open: string[],
): HTMLElement {
  for (const each of links) {
    if (each.hash === hashOf(open)) each.ariaCurrent = 'page';
  }
  return set(el('nav.menu', ...links), { ariaLabel: label });
}

/** A status in words. Colour only backs the word up. */
export function badge(status: string, label = status): HTMLElement {
  const element = el('span.badge', label);
  element.dataset.status = status;

  return element;
}

export function problem(error: unknown): HTMLElement {
  const text = error instanceof Error ? error.message : String(error);

  return set(el('p.problem', text), { role: 'alert' });
}

/** JSON that hides nothing: a person may be about to approve it. */
export function json(value: unknown): HTMLElement {
  const text = JSON.stringify(value, null, 2) ?? '';
  const spell = (unit: string): string =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

  const visible = text.replace(/[^\P{Cc}\n]|[\p{Cf}\p{Zl}\p{Zp}]/gu, (hidden) =>
    hidden.split('').map(spell).join(''),
  );
  return el('pre', visible);
}

/** Text as it is, or laid out if it is a JSON object or list. */
export function data(text: string): HTMLElement {
  try {
    return /^[[{]/.test(text) ? json(JSON.parse(text)) : el('pre', text);
  } catch {
    return el('pre', text);
  }
}

export function fold(title: Child, ...children: Child[]): HTMLDetailsElement {
  return el('details', el('summary', title), ...children);
}

export function table(heading: Child[], rows: Child[][]): HTMLElement {
  const row = (tag: 'th' | 'td', cells: Child[]): HTMLElement =>
    el('tr', ...cells.map((cell) => el(tag, cell)));

  return el(
    'table',
    el('thead', row('th', heading)),
    el('tbody', ...rows.map((cells) => row('td', cells))),
  );
}

/** A bar that covers part of its track. Both ends are from 0 to 1. */
export function bar(from: number, to: number): HTMLElement {
  const filled = el('span');
  filled.style.marginLeft = `${from * 100}%`;
  filled.style.width = `${(to - from) * 100}%`;

  return el('span.bar', filled);
}

export function duration(ms: number | null): string {
  if (ms === null) return '-';

  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function timeOf(when: string | number): string {
  const style = { dateStyle: 'short', timeStyle: 'short' } as const;

  return new Date(when).toLocaleString(undefined, style);
}
