import { type Address, addressIn, hashOf } from './address.js';

/** Shows an address. Returns the element that it points at, if that is not the top of the page. */
export type Show = (address: Address) => HTMLElement | undefined;

/** Safari refuses more than 100 changes of address in 10 seconds, which a held arrow key would make. */
const UPDATE_INTERVAL_MS = 120;

/** Keeps the address, the history and the scroll position in step with what is shown. */
export class PageNavigation {
  private show: Show = () => undefined;
  private pendingHash: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener('abort', () => clearTimeout(this.timer));
  }

  /** Shows the address now, and whenever a link inside `root`, or Back, changes it. */
  start(root: HTMLElement, show: Show): void {
    const { signal } = this;
    this.show = show;
    // The browser would restore a position from before the script had filled the page.
    history.scrollRestoration = 'manual';
    root.addEventListener('click', (event) => this.followLink(event), { signal });
    addEventListener(
      'popstate',
      ({ state }: PopStateEvent) => this.arrive((state as { scrollY?: number } | null)?.scrollY),
      { signal },
    );
    this.arrive();
  }

  /** Goes to a new place, from which Back returns to this one, as far down as it was. */
  go(address: Address): void {
    history.replaceState({ scrollY }, '', this.pendingHash ?? location.href);
    history.pushState(null, '', hashOf(address));
    this.arrive();
  }

  /** Changes the address and nothing else, so that Back leaves a replay in one go, however many steps were taken. */
  note(address: Address): void {
    this.pendingHash = hashOf(address);
    if (this.timer === undefined) this.flush();
  }

  private flush(): void {
    this.timer = undefined;
    if (this.pendingHash === undefined) return;
    history.replaceState(null, '', this.pendingHash);
    this.pendingHash = undefined;
    this.timer = setTimeout(() => this.flush(), UPDATE_INTERVAL_MS);
  }

  private followLink(event: MouseEvent): void {
    const href =
      event.target instanceof Element ? event.target.closest('a')?.getAttribute('href') : undefined;
    if (!href?.startsWith('#') || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.go(addressIn(href));
  }

  private arrive(scrolledTo?: number): void {
    this.pendingHash = undefined;
    const target = this.show(addressIn(location.hash));
    if (scrolledTo !== undefined || !target) return scrollTo(0, scrolledTo ?? 0);
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  }
}
