// Tournaments and sessions have a script each, so that neither page carries the other's rules.
import type { JobTable } from '../../threads/thread-pool.js';
import { serveJobs } from './background.js';
import { type GamePage, mount } from './mount.js';
import type { PageData } from './page-data.js';
import { offerArchive, useCopiesOfFiles } from './saved-copy.js';

/** Shows the page's record, or serves `jobs` where the script runs as a worker. */
export function startPage<Record>(jobs: JobTable, pageOf: (record: Record) => GamePage): void {
  if (typeof document === 'undefined') return serveJobs(jobs);
  const root = document.getElementById('replay');
  const data = JSON.parse(document.getElementById('data')?.textContent ?? '') as PageData<Record>;
  const { record, filesAt } = data;
  const page = pageOf(record);
  const isAtHome = filesAt !== null && new URL(filesAt, location.href).pathname === `${location.pathname}/`;
  if (!isAtHome) {
    offerArchive(page.derivedFiles, page.tournament);
    useCopiesOfFiles(page.derivedFiles);
  }
  if (root) mount(root, page, isAtHome);
}
