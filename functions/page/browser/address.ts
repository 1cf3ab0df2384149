/** What the page's address points at. Both count from 1. */
export interface Address {
  battle?: number;
  round?: number;
}

export function hashOf({ battle, round }: Address): string {
  return `#${[battle && `battle=${battle}`, round && `round=${round}`].filter(Boolean).join('&')}`;
}

function currentAddress(): Address {
  const parts = new URLSearchParams(location.hash.slice(1));
  const whole = (name: string): number | undefined =>
    /^[1-9]\d*$/.test(parts.get(name) ?? '') ? Number(parts.get(name)) : undefined;
  return { battle: whole('battle'), round: whole('round') };
}

let pendingUpdate: ReturnType<typeof setTimeout> | undefined;
let lastUpdateAt = -Infinity;

/** Safari refuses more than 100 changes of address in 10 seconds, which a held arrow key would make. */
const UPDATE_INTERVAL_MS = 120;

/** Steps replace the address, so that Back leaves the replay in one go. */
export function showAddress(address: Address): void {
  const update = (): void => {
    lastUpdateAt = performance.now();
    history.replaceState(null, '', hashOf(address));
  };
  clearTimeout(pendingUpdate);
  if (performance.now() - lastUpdateAt > UPDATE_INTERVAL_MS) update();
  else pendingUpdate = setTimeout(update, UPDATE_INTERVAL_MS);
}

/** Calls `open` with the address now, and whenever a link or Back changes it, until `signal` says to stop. */
export function followAddress(open: (address: Address) => void, signal: AbortSignal): void {
  const follow = (): void => {
    clearTimeout(pendingUpdate);
    open(currentAddress());
  };
  addEventListener('hashchange', follow, { signal });
  signal.addEventListener('abort', () => clearTimeout(pendingUpdate));
  open(currentAddress());
}
