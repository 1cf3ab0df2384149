import type { ComponentChildren, JSX, TargetedMouseEvent } from 'preact';
import { useContext, useEffect, useMemo, useState } from 'preact/hooks';
import { withCommas } from '../../../core/text/words.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { drawPortrait } from '../../../core/wizards/portrait/portrait.js';
import { type Address, hashOf } from './address.js';
import { Page, useRemembered } from './context.js';

// Small parts that every view is made of.

export function Panel({
  title,
  isTarget,
  children,
}: {
  title: string;
  isTarget?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section aria-label={title} tabIndex={-1} data-target={isTarget || undefined}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Link({
  to,
  label,
  children,
}: {
  to: Address;
  label?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <a href={hashOf(to)} aria-label={label}>
      {children}
    </a>
  );
}

/** It needs a label only where the name does not stand beside it. */
export function Portrait({
  of: wizard,
  label = '',
  sky,
}: {
  of: Competitor;
  label?: string;
  sky?: string;
}): JSX.Element {
  const source = useMemo(
    () => `data:image/svg+xml,${encodeURIComponent(drawPortrait(wizard, sky))}`,
    [wizard, sky],
  );
  return <img class="portrait" src={source} alt={label} />;
}

/** Makes a change, and scrolls so that what was tapped stays under the finger. */
export function keepingInPlace(tapped: Element | null, change: () => void): void {
  const top = tapped?.getBoundingClientRect().top ?? 0;
  change();
  requestAnimationFrame(() => {
    if (tapped?.isConnected) scrollBy(0, tapped.getBoundingClientRect().top - top);
  });
}

const MORE_AT_ONCE = 200;

/** How many of a long list are shown, and the button that adds more, or folds the list again once all of it shows. */
export function useShowMore(
  key: string,
  total: number,
  first: number,
): [shown: number, more: JSX.Element | false] {
  const [shown, setShown] = useRemembered(`shown ${key}`, first);
  const left = total - shown;
  const more =
    left > MORE_AT_ONCE ? `Show ${MORE_AT_ONCE} more (${withCommas(left)} hidden)` : `Show ${left} more`;
  const fold = ({ currentTarget }: TargetedMouseEvent<HTMLButtonElement>): void =>
    keepingInPlace(currentTarget.parentElement, () => setShown(first));
  return [
    shown,
    total > first && (
      <div class="more">
        <button type="button" onClick={left > 0 ? () => setShown(shown + MORE_AT_ONCE) : fold}>
          {left > 0 ? more : 'Show fewer'}
        </button>
        {left > 0 && shown > first && (
          <button type="button" onClick={fold}>
            Show fewer
          </button>
        )}
      </div>
    ),
  ];
}

interface ListProps<T> {
  /** Its class, and the key under which it remembers how much is shown. */
  kind: string;
  items: T[];
  first: number;
  children: (item: T, index: number) => JSX.Element;
}

/** A long list appears a part at a time, since a scroll bar inside the page is awkward on a phone. */
export function LongList<T>({ kind, items, first, children }: ListProps<T>): JSX.Element {
  const [shown, more] = useShowMore(kind, items.length, first);
  return (
    <>
      <ul class={kind}>{items.slice(0, shown).map(children)}</ul>
      {more}
    </>
  );
}

/** The first cell of each row is its heading. */
export function DataTable({
  kind,
  headings,
  rows,
  first,
}: {
  kind: string;
  headings: string[];
  rows: ComponentChildren[][];
  first: number;
}): JSX.Element {
  const [shown, more] = useShowMore(kind, rows.length, first);
  return (
    <>
      <table class={kind}>
        <thead>
          <tr>
            {headings.map((text, column) => (
              <th scope="col" class={column === 0 ? 'left' : ''}>
                {text}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map(([name, ...cells]) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

/** Its contents are made only once it is opened, or `isNeeded`. */
export function Folded({
  title,
  isNeeded,
  children,
}: {
  title: string;
  isNeeded?: boolean;
  children: () => ComponentChildren;
}): JSX.Element {
  const [wasOpened, setOpen] = useRemembered(`open ${title}`, false);
  const isOpen = wasOpened || isNeeded === true;
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children()}
    </details>
  );
}

/** Where the clipboard is barred, it shows the link to be copied by hand. A saved copy has no link that others could open. */
export function CopyLink({ label, to }: { label: string; to: Address }): JSX.Element | null {
  const [copied, setCopied] = useState<{ href: string; hasWorked: boolean }>();
  const { href } = new URL(hashOf(to), location.href);
  const isCurrent = copied?.href === href;
  useEffect(() => setCopied((last) => (last?.href === href ? last : undefined)), [href]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(href);
      setCopied({ href, hasWorked: true });
    } catch {
      setCopied({ href, hasWorked: false });
    }
  };
  if (!useContext(Page).isHosted) return null;
  return (
    <div class="controls">
      <button type="button" onClick={() => void copy()}>
        {label}
      </button>
      <span role="status" class="quiet">
        {isCurrent && (copied.hasWorked ? 'Copied.' : <code>{href}</code>)}
      </span>
    </div>
  );
}
