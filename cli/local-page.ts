// The page on which a newcomer plays a file with the real functions. It has a port of its own, since the results' port may be behind a public proxy.
import { problemResponse } from '../functions/errors.js';
import { localWorkshopBundle, renderWorkshop } from '../functions/page/workshop-page.js';
import { isFromOwnPage, isLocalAddress, listen, LOOPBACK } from './listen.js';
import { openFunctions } from './open-functions.js';
import { openStore } from './open-store.js';
import type { Settings } from './settings.js';
import { remark } from './terminal.js';
import { workerJobs } from './workers.js';

const THREADS = 2;
const GAME_ROUTES = new Set(['/battles', '/sessions']);
const LAST_PORT = 65_535;

/** The page's port is the same at every start, since a browser keeps its drafts by address. Port 0 is any free one. */
function portBeside(resultsPort: number): number {
  if (resultsPort === 0) return 0;
  return resultsPort === LAST_PORT ? resultsPort - 1 : resultsPort + 1;
}

function workshop(): Response {
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': `${localWorkshopBundle().policy}; frame-ancestors 'none'`,
  };
  return new Response(renderWorkshop('local'), { headers });
}

/** Resolves with its address. */
export async function serveLocalPage(settings: Settings): Promise<string> {
  const logError = (error: Error): void => remark(error.message, 'red');
  const parts = { store: await openStore(settings), jobsFor: workerJobs(THREADS), logError };
  const { transports, close } = await openFunctions({ ...settings, SPELLBRAWL_HOST: LOOPBACK }, parts);

  async function answer(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    if (request.method === 'GET' && pathname === '/' && isLocalAddress(request)) return workshop();
    if (request.method !== 'POST' || !GAME_ROUTES.has(pathname))
      return problemResponse({ status: 404, title: 'No such route' });
    if (!isFromOwnPage(request))
      return problemResponse({ status: 403, title: 'Only the page at this address may start a game' });
    try {
      return await transports.run(request, 'local page');
    } catch (error) {
      return problemResponse({
        status: 503,
        title: 'The run function cannot be reached',
        detail: (error as Error).message,
      });
    }
  }
  try {
    return (await listen(LOOPBACK, portBeside(settings.SPELLBRAWL_PORT), answer)).url;
  } catch (error) {
    await close?.();
    throw error;
  }
}
