// A page's one script is also its worker, so that solving never freezes the page and nothing is loaded.

const ownSource = typeof document === 'undefined' ? '' : (document.currentScript?.textContent ?? '');
let sourceUrl: string | undefined;

export function startWorker(): Worker {
  sourceUrl ??= URL.createObjectURL(new Blob([ownSource], { type: 'text/javascript' }));
  return new Worker(sourceUrl);
}
