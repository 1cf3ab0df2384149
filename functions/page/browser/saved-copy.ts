import { zipOf } from '../../../core/api/archive.js';
import { ARCHIVE_FILE, RECORD_FILE } from '../../../core/api/file-names.js';
import type { Tournament } from '../../../core/wizards/tournament/tournament.js';

/** The files that can be written from the record alone, by name. */
export type DerivedFiles = Partial<Record<string, () => string>>;

export function saveText(name: string, text: string | Uint8Array, type = 'text/plain;charset=utf-8'): void {
  const href = URL.createObjectURL(
    new Blob([typeof text === 'string' ? text : new Uint8Array(text)], { type }),
  );
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

function saveButton(name: string, save: () => void): HTMLButtonElement {
  return Object.assign(document.createElement('button'), { textContent: name, onclick: save });
}

/** Undefined if the page neither carries the file nor can write it. */
function bytesBehind(
  { dataset, href, download }: HTMLAnchorElement,
  derivedFiles: DerivedFiles,
): Uint8Array | undefined {
  const base64 = (dataset.copy ?? href).split(';base64,').at(1);
  if (base64 !== undefined) return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const text = derivedFiles[download]?.();
  return text === undefined ? undefined : new TextEncoder().encode(text);
}

/** Call this before the links to the files are changed. */
export function offerArchive(derivedFiles: DerivedFiles, tournament: Tournament | undefined): void {
  const anchors = [...document.querySelectorAll<HTMLAnchorElement>('.files a')];
  const own = anchors.filter(({ download }) => download !== ARCHIVE_FILE && download !== RECORD_FILE);
  const save = (): void => {
    const files = Object.fromEntries(
      own.map((anchor) => [anchor.download, bytesBehind(anchor, derivedFiles)]),
    );
    saveText(ARCHIVE_FILE, zipOf(files, tournament), 'application/zip');
  };
  document.querySelector('[data-archive]')?.replaceChildren(saveButton(ARCHIVE_FILE, save));
}

/** Away from its server, a hosted page's links lead nowhere. It offers the copies that it carries, or writes a file anew. */
export function useCopiesOfFiles(derivedFiles: DerivedFiles): void {
  for (const hosted of document.querySelectorAll('[data-hosted]')) hosted.remove();
  document.querySelector('[data-home]')?.removeAttribute('href');
  for (const anchor of document.querySelectorAll<HTMLAnchorElement>('a[data-copy]')) {
    const name = anchor.download;
    const write = derivedFiles[name];
    if (anchor.dataset.copy) anchor.href = anchor.dataset.copy;
    else if (write) anchor.replaceWith(saveButton(name, () => saveText(name, write())));
    else {
      anchor.href = anchor.dataset.online ?? '';
      anchor.after(' It is too large for this copy, so this link fetches it from the result online.');
    }
  }
}
