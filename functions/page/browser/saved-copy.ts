import type { GameRecord } from '../../../core/api/record.js';
import {
  derivedFileNames,
  fileNamed,
  type ResultFileName,
  resultFiles,
} from '../../../core/api/result-files.js';

export function saveText(name: string, text: string | Uint8Array): void {
  const href = URL.createObjectURL(
    new Blob([typeof text === 'string' ? text : new Uint8Array(text)], { type: 'text/plain;charset=utf-8' }),
  );
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

/** Away from its server, a hosted page's links lead nowhere. It offers the copies that it carries, or writes a file anew. */
export function useCopiesOfFiles(record: GameRecord): void {
  for (const hosted of document.querySelectorAll('[data-hosted]')) hosted.remove();
  document.querySelector('[data-home]')?.removeAttribute('href');
  for (const anchor of document.querySelectorAll<HTMLAnchorElement>('a[data-copy]')) {
    const name = anchor.download as ResultFileName;
    if (anchor.dataset.copy) anchor.href = anchor.dataset.copy;
    else if (derivedFileNames(record).includes(name))
      anchor.replaceWith(
        Object.assign(document.createElement('button'), {
          textContent: name,
          onclick: () => saveText(name, fileNamed(resultFiles(record, {}), name)),
        }),
      );
    else anchor.replaceWith(`${name} is too large for this copy. The result's link has it.`);
  }
}
