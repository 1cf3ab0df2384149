import type { PageData } from '../page-data.js';
import { fillSummaryOnDemand, useCopiesOfFiles } from './saved-copy.js';
import { showSession } from './session-view.js';
import { serveAsWorker } from './solver-worker.js';
import { showTournament } from './tournament-view.js';

function showPage(): void {
  const root = document.getElementById('replay');
  const { record, filesAt } = JSON.parse(document.getElementById('data')?.textContent ?? '') as PageData;
  const isAtHome = filesAt !== null && new URL(filesAt, location.href).pathname === `${location.pathname}/`;
  if (!isAtHome) useCopiesOfFiles();
  fillSummaryOnDemand(record);
  if (root && record.game === 'battle') showTournament(root, record);
  if (root && record.game === 'session') showSession(root, record);
}

if (typeof document === 'undefined') serveAsWorker();
else showPage();
