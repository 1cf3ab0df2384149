import { withCommas } from '../../../core/text/words.js';
import { type Address, hashOf } from './address.js';

export type Child = Node | string | number | undefined;

/** Strings become text nodes, never markup, so a name stays text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) {
    if (child !== undefined) node.append(typeof child === 'number' ? String(child) : child);
  }
  return node;
}

export function section(title: string, ...children: (Child | Child[])[]): HTMLElement {
  return element('section', { 'aria-label': title, tabindex: '-1' }, element('h2', {}, title), ...children);
}

export function button(
  label: string,
  onPress: () => void,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const node = element('button', { type: 'button', ...attributes }, label);
  node.addEventListener('click', onPress);
  return node;
}

export const paragraph = (...children: (Child | Child[])[]): HTMLElement => element('p', {}, ...children);
export const quietLine = (...children: (Child | Child[])[]): HTMLElement =>
  element('p', { class: 'quiet' }, ...children);

export function link(address: Address, ...children: Child[]): HTMLAnchorElement {
  return element('a', { href: hashOf(address) }, ...children);
}

export interface Portions {
  /** How many are shown at first. */
  first: number;
  /** Told how many are shown, whenever that grows. */
  onMore?: (shown: number) => void;
}

const MORE_AT_ONCE = 200;

/** Fills `list` with the first of some items. The button that it returns says how many more there are, and adds them. */
export function fillInPortions<T>(
  list: HTMLElement,
  items: T[],
  render: (item: T, index: number) => Node,
  { first, onMore }: Portions,
): HTMLElement {
  let shown = 0;
  const more = button('', () => {
    add(MORE_AT_ONCE);
    onMore?.(shown);
  });
  const add = (amount: number): void => {
    list.append(...items.slice(shown, shown + amount).map((item, index) => render(item, shown + index)));
    shown = Math.min(items.length, shown + amount);
    const left = items.length - shown;
    more.hidden = left === 0;
    more.textContent =
      left > MORE_AT_ONCE ? `Show ${MORE_AT_ONCE} more, of ${withCommas(left)}` : `Show ${left} more`;
  };
  add(first);
  return more;
}

/** A list that is part of the page, and so never cut off as a box that scrolls can be. A long one comes in portions. */
export function longList<T>(
  className: string,
  items: T[],
  render: (item: T, index: number) => Node,
  portions: Portions,
): HTMLElement[] {
  const node = element('ul', { class: className });
  return [node, fillInPortions(node, items, render, portions)];
}

/** The first cell of each row is its heading. */
export function table(
  headings: string[],
  rows: (Child | Child[])[][],
  portions: Portions,
  className = '',
): HTMLElement[] {
  const head = headings.map((text, column) =>
    element('th', { scope: 'col', class: column === 0 ? 'left' : '' }, text),
  );
  const body = element('tbody');
  const row = ([name, ...cells]: (Child | Child[])[]): Node =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, name),
      cells.map((cell) => element('td', {}, cell)),
    );
  const more = fillInPortions(body, rows, row, portions);
  return [element('table', { class: className }, element('thead', {}, element('tr', {}, head)), body), more];
}

export function card(title: Child, stats: Child[], details: string[] = [], className = ''): HTMLElement {
  const lines =
    details.length > 0
      ? element(
          'ul',
          {},
          details.map((line) => element('li', {}, line)),
        )
      : undefined;
  return element(
    'li',
    { class: className },
    element('h3', {}, title),
    stats.map((line) => paragraph(line)),
    lines,
  );
}

/** Folded until it is opened, and only then filled. */
export function folded(title: string, fill: () => Node[]): HTMLElement {
  const node = element('details', {}, element('summary', {}, title));
  node.addEventListener('toggle', () => node.append(...fill()), { once: true });
  return node;
}

/** A button that copies a link to somewhere on this page. Where the clipboard is barred, it shows the link to be copied by hand. */
export function copyLinkButton(label: string, address: () => Address): HTMLElement {
  const told = element('span', { role: 'status', class: 'quiet' });
  const copy = async (): Promise<void> => {
    const { href } = new URL(hashOf(address()), location.href);
    try {
      await navigator.clipboard.writeText(href);
      told.replaceChildren('Copied.');
    } catch {
      told.replaceChildren(element('code', {}, href));
    }
  };
  return element(
    'div',
    { class: 'controls' },
    button(label, () => void copy()),
    told,
  );
}
