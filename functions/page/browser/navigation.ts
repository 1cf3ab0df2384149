import { type Address, addressIn, hashOf } from './address.js';

/** What a history entry remembers, for Back and for a reload. */
interface Remembered {
  scrollY?: number;
  /** The entry before this one is the whole result. */
  followsResult?: boolean;
  /** What has been unfolded or chosen on the page, by a key of its own. */
  choices?: Record<string, unknown>;
}

/** Safari refuses more than 100 changes of address in 10 seconds, which a held arrow key would make. */
const UPDATE_INTERVAL_MS = 120;

/** Keeps the address, the history and the scroll position in step with what is shown. */
export class PageNavigation {
  address = addressIn(location.hash);
  readonly choices = { ...(history.state as Remembered | null)?.choices };
  private hash = location.hash;
  /** The link that last led away from the whole result, which gets the focus back. */
  private leftFrom: Element | null = null;
  private isUnsaved = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `draw` shows the present address at once. Whatever the address points at then has `data-target`. */
  constructor(
    private readonly root: HTMLElement,
    private readonly draw: () => void,
  ) {}

  start(signal: AbortSignal): void {
    // The browser would restore a position from before the script had filled the page.
    history.scrollRestoration = 'manual';
    this.root.addEventListener('click', (event) => this.followLink(event), { signal });
    addEventListener('popstate', () => this.arrive(), { signal });
    addEventListener('scroll', () => this.saveSoon(), { signal, passive: true });
    addEventListener('beforeunload', () => this.save(), { signal });
    signal.addEventListener('abort', () => clearTimeout(this.timer));
    this.arrive();
  }

  /** Goes to a new place, from which Back returns to this one, as far down as it was. */
  go(address: Address): void {
    this.save();
    const followsResult = (this.address.who ?? this.address.team) === undefined;
    if (followsResult) this.leftFrom = document.activeElement;
    history.pushState({ choices: this.choices, followsResult }, '', hashOf(address));
    this.arrive();
  }

  /** Shows another address in the same place, so that Back leaves a replay in one go, however many steps were taken. */
  replace(address: Address): void {
    this.address = address;
    this.hash = hashOf(address);
    this.draw();
    this.saveSoon();
  }

  remember(key: string, value: unknown): void {
    this.choices[key] = value;
    this.saveSoon();
  }

  private save(): void {
    this.isUnsaved = false;
    history.replaceState(
      { ...(history.state as Remembered | null), scrollY, choices: this.choices } satisfies Remembered,
      '',
      this.hash || location.href,
    );
  }

  private saveSoon(): void {
    this.isUnsaved = true;
    if (this.timer !== undefined) return;
    this.save();
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.isUnsaved) this.saveSoon();
    }, UPDATE_INTERVAL_MS);
  }

  private followLink(event: MouseEvent): void {
    const href =
      event.target instanceof Element ? event.target.closest('a')?.getAttribute('href') : undefined;
    if (!href?.startsWith('#') || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (href === '#' && (history.state as Remembered | null)?.followsResult) history.back();
    else this.go(addressIn(href));
  }

  private arrive(): void {
    const scrolledTo = (history.state as Remembered | null)?.scrollY;
    this.address = addressIn(location.hash);
    this.hash = location.hash;
    this.isUnsaved = false;
    this.draw();
    const target = this.root.querySelector<HTMLElement>('[data-target]');
    if (this.leftFrom instanceof HTMLElement) this.leftFrom.focus({ preventScroll: true });
    if (scrolledTo !== undefined || !target) return scrollTo(0, scrolledTo ?? 0);
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  }
}
