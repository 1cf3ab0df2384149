import { render } from 'preact';
import { serveJobs } from '../browser/background.js';
import { WORKSHOP_JOBS } from './jobs.js';
import { Workshop } from './workshop.js';

if (typeof document === 'undefined') {
  serveJobs(WORKSHOP_JOBS);
} else {
  const root = document.getElementById('workshop');
  root?.replaceChildren();
  const examples = JSON.parse(document.getElementById('data')?.textContent ?? '') as Record<string, string>;
  if (root) render(<Workshop examples={examples} />, root);
}
