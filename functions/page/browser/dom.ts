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
  return element('section', { 'aria-label': title }, element('h2', {}, title), ...children);
}

/** A box that scrolls by itself, and that a keyboard can reach. */
export function scrollBox(label: string, className: string, ...children: Child[]): HTMLElement {
  return element(
    'div',
    { class: `scroll ${className}`, tabindex: '0', role: 'group', 'aria-label': label },
    children,
  );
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

/** The first cell of each row is its heading. */
export function table(label: string, headings: string[], rows: Child[][], className = ''): HTMLElement {
  const head = headings.map((text, column) =>
    element('th', { scope: 'col', class: column === 0 ? 'left' : '' }, text),
  );
  const body = rows.map(([name, ...cells]) =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, name),
      cells.map((cell) => element('td', {}, cell)),
    ),
  );
  const node = element(
    'table',
    { class: className },
    element('thead', {}, element('tr', {}, head)),
    element('tbody', {}, body),
  );
  return scrollBox(label, '', node);
}

export function card(title: string, stats: string, details: string[] = []): HTMLElement {
  const list =
    details.length > 0
      ? element(
          'ul',
          {},
          details.map((line) => element('li', {}, line)),
        )
      : undefined;
  return element('li', {}, element('h3', {}, title), element('p', {}, stats), list);
}
