import { serveJobs } from './background.js';
import { mount } from './mount.js';
import type { PageData } from './page-data.js';
import { useCopiesOfFiles } from './saved-copy.js';
import { SOLVERS } from './solvers.js';

function showPage(): void {
  const root = document.getElementById('replay');
  const { record, filesAt } = JSON.parse(document.getElementById('data')?.textContent ?? '') as PageData;
  const isAtHome = filesAt !== null && new URL(filesAt, location.href).pathname === `${location.pathname}/`;
  if (!isAtHome) useCopiesOfFiles(record);
  if (root) mount(root, record, isAtHome);
}

if (typeof document === 'undefined') serveJobs(SOLVERS);
else showPage();
