import { compress } from 'hono/compress';
import { Hono } from 'hono/tiny';
import { NO_SUCH_RESULT, type Offloadable } from '../../core/api/answers.js';
import { parseLogFileName } from '../../core/api/battle-logs.js';
import { ARCHIVE_FILE, INPUT_FILES, RECORD_FILE, SUMMARY_FILE } from '../../core/api/file-names.js';
import { possibleFileNames, type ResultFiles } from '../../core/api/result-files.js';
import { charsetOf } from '../../core/text/charset.js';
import { explainError, problemResponse } from '../errors.js';
import { isResultId } from '../ids.js';
import { renderNotice, RESULT_BUNDLES } from '../page/document.js';
import { renderHome } from '../page/home.js';
import { renderPrivacy } from '../page/privacy.js';
import { renderWorkshop, WORKSHOP_BUNDLE } from '../page/workshop-page.js';
import { resultKey } from '../store/results.js';
import type { Store } from '../store/store.js';
import { MAX_ANSWER_BYTES, type resultJobs } from './jobs.js';

export interface ResultsOptions {
  store: Store;
  jobs: Offloadable<typeof resultJobs>;
  logError: (error: Error) => void;
  /** How users reach the operator. */
  contact?: string;
}

const STORED_FILES = new Set<string>([
  RECORD_FILE,
  ...possibleFileNames('battle'),
  ...possibleFileNames('session'),
]);
const UPLOADS = new Set<string>(Object.values(INPUT_FILES).flat());
const HTML = 'text/html; charset=utf-8';
const NOT_FOUND = {
  status: 404,
  title: NO_SUCH_RESULT,
  detail:
    'The link may have been cut short, or the result may have been deleted. Check that you copied the whole link.',
};

const NO_SUCH_FILE = {
  status: 404,
  title: 'No such file',
  detail: 'A result has no file of that name. Its page lists those that it has.',
};
/** A result's id or a file's name, and then what a sentence or Discord's markdown left on the end of the link. */
const STRAY_ENDING = /^([0-9a-f]{32}|[a-z\d-]{1,30}\.(?:txt|json|zip))[^a-z\d]/i;

function answer(
  body: BodyInit | null,
  status: number,
  headers: Record<string, string>,
  { policy } = RESULT_BUNDLES.battle,
): Response {
  return new Response(body, {
    status,
    headers: {
      // A result that has been deleted must be gone at once, from the Back button too.
      'cache-control': 'no-store',
      'content-security-policy': `${policy}; frame-ancestors 'none'`,
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
      'x-robots-tag': 'noindex',
      ...headers,
    },
  });
}

/** A page for people, and problem details for programs. */
function failure(request: Request, details: typeof NOT_FOUND, resultLink?: string): Response {
  const { pathname } = new URL(request.url);
  const accept = request.headers.get('accept') ?? '';
  const wantsPage = accept.includes('text/html') || (!accept.includes('json') && !/\.\w+$/.test(pathname));
  return wantsPage
    ? answer(
        renderNotice({ ...details, resultLink, home: '../'.repeat(pathname.split('/').length - 2) || './' }),
        details.status,
        {
          'content-type': HTML,
        },
      )
    : problemResponse(details);
}

/** Behind a proxy that adds TLS, the request's own protocol is not the visitor's. */
function addressOf({ url, headers }: Request): string {
  const { protocol, host, pathname } = new URL(url);
  return `${headers.get('x-forwarded-proto') === 'https' ? 'https:' : protocol}//${host}${pathname}`;
}

function typeOf(file: string, bytes: Uint8Array): string {
  if (file === RECORD_FILE) return 'application/json; charset=utf-8';
  return `text/plain; charset=${UPLOADS.has(file) ? charsetOf(bytes) : 'utf-8'}`;
}

/** The public function: it only reads results. */
export function createResultsApp({ store, jobs, logError, contact }: ResultsOptions): Hono {
  /** The text of a result's record, and its other files. */
  async function readResult(id: string): Promise<{ record: string; files: ResultFiles } | undefined> {
    const read = async (name: string): Promise<Uint8Array | undefined> =>
      (await store.get(resultKey(id, name)))?.bytes;
    const [record, summary] = await Promise.all([read(RECORD_FILE), read(SUMMARY_FILE.battle)]);
    if (!record) return undefined;
    // Only a tournament has that summary, so the record need not be parsed here to learn its game.
    const files: ResultFiles = summary ? { [SUMMARY_FILE.battle]: summary } : {};
    const others = summary ? INPUT_FILES.battle : possibleFileNames('session');
    await Promise.all(others.map(async (name) => (files[name] = await read(name))));
    return { record: new TextDecoder().decode(record), files };
  }

  async function archive(id: string): Promise<Response | undefined> {
    const result = await readResult(id);
    const bytes = result && (await jobs.resultArchive(result.record, result.files));
    const headers = {
      'content-type': 'application/zip',
      'content-disposition': `attachment; filename="${ARCHIVE_FILE}"`,
    };
    return bytes && answer(bytes, 200, headers);
  }

  async function page(id: string, url: string): Promise<Response | undefined> {
    const result = await readResult(id);
    if (!result) return undefined;
    const html = await jobs.resultPage(result.record, { id, url }, result.files);
    const bundle = RESULT_BUNDLES[result.files[SUMMARY_FILE.battle] ? 'battle' : 'session'];
    return html === undefined ? undefined : answer(html, 200, { 'content-type': HTML }, bundle);
  }

  /** Undefined if there is no such result, and 'missing' if it has no such file. */
  async function file(id: string, name: string, isSaved: boolean): Promise<Response | 'missing' | undefined> {
    if (name === ARCHIVE_FILE) return archive(id);
    const log = parseLogFileName(name);
    if (!log && !STORED_FILES.has(name)) return 'missing';
    const record = await store.get(resultKey(id, RECORD_FILE));
    if (!record) return undefined;
    const disposition = `${isSaved ? 'attachment' : 'inline'}; filename="${name}"`;

    if (log) {
      const text = await jobs.resultLog(new TextDecoder().decode(record.bytes), log);
      return text === undefined
        ? 'missing'
        : answer(text, 200, {
            'content-type': 'text/plain; charset=utf-8',
            'content-disposition': disposition,
          });
    }
    const stored = name === RECORD_FILE ? record : await store.get(resultKey(id, name));
    if (!stored) return 'missing';
    const headers = { type: typeOf(name, stored.bytes), disposition };
    if (stored.bytes.length > MAX_ANSWER_BYTES && store.presign) {
      return answer(null, 302, { location: await store.presign(resultKey(id, name), headers) });
    }
    return answer(stored.bytes, 200, {
      'content-type': headers.type,
      'content-disposition': headers.disposition,
    });
  }

  const app = new Hono();
  app.get('/', () => answer(renderHome(), 200, { 'content-type': HTML }));
  // It holds the whole bestiary, and most who open it are on a phone.
  app.get('/workshop', compress(), () =>
    answer(renderWorkshop('public'), 200, { 'content-type': HTML }, WORKSHOP_BUNDLE),
  );
  app.get('/privacy', () => answer(renderPrivacy(contact), 200, { 'content-type': HTML }));
  app.get('/results/:id/:file?', async ({ req }) => {
    const { id, file: name } = req.param();
    const last = new URL(req.url).pathname.split('/').at(-1) ?? '';
    const bare = STRAY_ENDING.exec(last)?.[1] ?? last;
    if (bare !== last && isResultId(name ? id : bare)) return answer(null, 308, { location: `./${bare}` });
    if (!isResultId(id)) return failure(req.raw, NOT_FOUND);
    // The page's links are relative, so it has one address.
    if (!name && req.path.endsWith('/')) return answer(null, 308, { location: `../${id}` });
    const found = await (name
      ? file(id, name, req.query('download') !== undefined)
      : page(id, addressOf(req.raw)));
    return found === 'missing'
      ? failure(req.raw, NO_SUCH_FILE, `../${id}`)
      : (found ?? failure(req.raw, NOT_FOUND));
  });
  app.notFound(({ req }) => failure(req.raw, NOT_FOUND));
  app.onError((error, { req }) => {
    logError(error);
    return failure(req.raw, explainError(error));
  });
  return app;
}
