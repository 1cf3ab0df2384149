import { summarise } from '../../../core/api/summarise.js';
import type { GameRecord } from '../../../core/api/record.js';
import { element } from './dom.js';

export function saveText(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain;charset=utf-8' }));
  element('a', { href, download: name }).click();
}

/** A summary too long to be sent in the page is written from the record when it is opened. */
export function fillSummaryOnDemand(record: GameRecord): void {
  const text = document.querySelector('#summary pre');
  if (text?.textContent !== '') return;
  text.parentElement?.addEventListener('toggle', () => (text.textContent = summarise(record)), {
    once: true,
  });
}

/** Away from its server, a hosted page's links lead nowhere, so it offers the copies that it carries. */
export function useCopiesOfFiles(): void {
  for (const hosted of document.querySelectorAll('[data-hosted]')) hosted.remove();
  for (const link of document.querySelectorAll<HTMLAnchorElement>('a[data-copy]')) {
    link.download = link.textContent;
    if (link.dataset.copy) link.href = link.dataset.copy;
    else link.parentElement?.remove();
  }
}
