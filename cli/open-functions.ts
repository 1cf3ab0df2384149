import type { Transports } from '../bot/games/results/functions-client.js';
import { createResultsApp } from '../functions/results/app.js';
import { createRunApp } from '../functions/run/app.js';
import type { Store } from '../functions/store/store.js';
import { listen } from './listen.js';
import type { Settings } from './settings.js';
import { ANONYMOUS, type workerJobs } from './workers.js';

export interface Functions {
  transports: Transports;
  /** Where links lead, if this process serves them. */
  publicUrl?: string;
  close?: () => Promise<void>;
}

interface Parts {
  store: Store;
  jobsFor: ReturnType<typeof workerJobs>;
  logError: (error: Error) => void;
}

async function embeddedFunctions(
  settings: Settings,
  { store, jobsFor, logError }: Parts,
): Promise<Functions> {
  const shared = { store, contact: settings.SPELLBRAWL_CONTACT, logError };
  const resultsFor = (userId: string): ReturnType<typeof createResultsApp> =>
    createResultsApp({ ...shared, jobs: jobsFor(userId) });
  const results = resultsFor(ANONYMOUS);
  // Only results is on the network. Run is called in this process alone.
  const server = await listen(settings.SPELLBRAWL_HOST, settings.SPELLBRAWL_PORT, (request) =>
    results.fetch(request),
  );
  const publicUrl = settings.SPELLBRAWL_PUBLIC_URL ?? server.url;
  // A public address may have a path of its own, which its proxy takes off.
  const withoutPrefix = (link: string): string => link.slice(link.lastIndexOf('/results/'));
  return {
    publicUrl,
    close: () => server.close(),
    transports: {
      run: (request, userId) => createRunApp({ ...shared, publicUrl, jobs: jobsFor(userId) }).fetch(request),
      results: (request, userId) => resultsFor(userId).request(withoutPrefix(request.url)),
    },
  };
}

/** The deployed functions if the settings name them, and otherwise both in this process. */
export async function openFunctions(settings: Settings, parts: Parts): Promise<Functions> {
  const { SPELLBRAWL_RUN_URL: runUrl, AWS_REGION: region } = settings;
  if (!runUrl) return embeddedFunctions(settings, parts);
  const { remoteTransports } = await import('../bot/games/results/remote-transports.js');
  return { transports: remoteTransports(runUrl, region) };
}
