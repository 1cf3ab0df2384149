import { randomUUID } from 'node:crypto';
import { PUBLIC_URL_ROUTE } from '../../core/api/answers.js';
import { createResultsApp } from '../../functions/results/app.js';
import { createRunApp } from '../../functions/run/app.js';
import { listen, LOOPBACK } from '../listen.js';
import { openStore } from '../open-store.js';
import { loadSettings } from '../settings.js';
import { stopOnSignal } from '../shutdown.js';
import { print, remark } from '../terminal.js';
import { ANONYMOUS, workerJobs } from '../workers.js';

const THREADS = 2;

function isForRun({ method, url }: Request): boolean {
  return !['GET', 'HEAD'].includes(method) || new URL(url).pathname === PUBLIC_URL_ROUTE;
}

export async function serve(flags: { port?: number }): Promise<void> {
  const settings = loadSettings();
  const shared = {
    store: await openStore(settings),
    contact: settings.SPELLBRAWL_CONTACT,
    logError: (error: Error): void => remark(error.message, 'red'),
  };
  const jobsFor = workerJobs(THREADS);
  const results = createResultsApp({ ...shared, jobs: jobsFor(ANONYMOUS) });
  // Each request takes a turn of its own, so that one heavy request does not hold up the rest.
  const run = (request: Request): Response | Promise<Response> =>
    createRunApp({
      ...shared,
      jobs: jobsFor(randomUUID()),
      publicUrl: settings.SPELLBRAWL_PUBLIC_URL ?? server.url,
    }).fetch(request);
  // Always on loopback, whatever SPELLBRAWL_HOST says: here nothing guards the run function.
  const server = await listen(LOOPBACK, flags.port ?? settings.SPELLBRAWL_PORT, (request) =>
    isForRun(request) ? run(request) : results.fetch(request),
  );
  stopOnSignal(() => server.close());
  await print(`Serving on ${server.url}\n`);
}
