import { render } from 'preact';
import { serveJobs } from '../browser/background.js';
import { WORKSHOP_JOBS } from './jobs.js';
import { Workshop, type WorkshopData } from './workshop.js';

if (typeof document === 'undefined') {
  serveJobs(WORKSHOP_JOBS);
} else {
  const root = document.getElementById('workshop');
  root?.replaceChildren();
  const data = JSON.parse(document.getElementById('data')?.textContent ?? '') as WorkshopData;
  if (root) render(<Workshop {...data} />, root);
}
