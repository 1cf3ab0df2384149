import { bodyLimit } from 'hono/body-limit';
import { Hono } from 'hono/tiny';
import {
  type Created,
  NO_SUCH_RESULT,
  type OddsAnswer,
  type Offloadable,
  PUBLIC_URL_ROUTE,
} from '../../core/api/answers.js';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import { FILE_TOO_LARGE } from '../../core/text/decode.js';
import type { Reading, Refusal } from '../../core/text/problems.js';
import { explainError, problemResponse } from '../errors.js';
import { idsFromKey, isResultId, type RequestIds, withSeed } from '../ids.js';
import { deleteResult, saveResult } from '../store/results.js';
import type { Store } from '../store/store.js';
import { BadRequest, Form } from './form.js';
import type { Played, runJobs } from './jobs.js';

export interface RunOptions {
  store: Store;
  /** The base of result links. */
  publicUrl: string;
  jobs: Offloadable<typeof runJobs>;
  logError: (error: Error) => void;
}

/** Two files and the form around them. In base64, that is still under Lambda's 6 MB. */
const MAX_BODY_BYTES = 2 * MAX_FILE_BYTES + 64 * 1024;

function refused({ problems, notes }: Refusal): Response {
  return problemResponse({ status: 422, title: 'The file was refused', problems, notes });
}

function badRequest({ status, part, message }: BadRequest): Response {
  const title = status === 413 ? 'The upload is too large' : 'The request is malformed';
  return problemResponse({ status, title, problems: [{ file: part, line: null, message }] });
}

/** A short key could be guessed, and with it the result's link. */
const MIN_KEY_LENGTH = 16;

function idsFor({ headers }: Request): RequestIds {
  const key = headers.get('idempotency-key') ?? undefined;
  if (key !== undefined && key.length < MIN_KEY_LENGTH)
    throw new BadRequest(
      400,
      'Idempotency-Key',
      `The key is too short. Send at least ${MIN_KEY_LENGTH} random characters, such as a UUID.`,
    );
  return idsFromKey(key);
}

/** The private function: it plays a game, and stores the result. */
export function createRunApp({ store, publicUrl, jobs, logError }: RunOptions): Hono {
  const base = publicUrl.replace(/\/$/, '');

  async function publish(reading: Reading<Played>, { resultId }: RequestIds): Promise<Response> {
    if (!reading.ok) return refused(reading);
    const { seed, rules, files, record } = reading.value;
    const id = resultId(record);
    await saveResult(store, id, files, record);

    const url = `${base}/results/${id}`;
    const links = Object.fromEntries(Object.keys(files).map((name) => [name, `${url}/${name}`]));
    const created: Created = { id, url, files: links, seed, rules, notes: reading.notes };
    return Response.json(created, { status: 201, headers: { location: url } });
  }

  const app = new Hono();
  const limit = bodyLimit({
    maxSize: MAX_BODY_BYTES,
    onError: () => badRequest(new BadRequest(413, 'body', FILE_TOO_LARGE)),
  });

  app.post('/battles', limit, async ({ req }) => {
    const form = await Form.of(req.raw);
    const ids = idsFor(req.raw);
    const options = withSeed({ ...form.options('battle'), title: form.text('title') }, ids.seed);
    return publish(await jobs.runBattle(await form.file('roster'), options), ids);
  });

  app.post('/sessions', limit, async ({ req }) => {
    const form = await Form.of(req.raw);
    const files = { characters: await form.file('characters'), session: await form.optionalFile('session') };
    const ids = idsFor(req.raw);
    const options = withSeed(form.options('session'), ids.seed);
    return publish(await jobs.runSession(files, options), ids);
  });

  app.post('/odds', limit, async ({ req }) => {
    const form = await Form.of(req.raw);
    const reading = await jobs.runOdds(
      (await form.optionalFile('characters')) ?? (await form.file('roster')),
      form.options('odds'),
    );
    return reading.ok
      ? Response.json({ ...reading.value, notes: reading.notes } satisfies OddsAnswer)
      : refused(reading);
  });

  app.delete('/results/:id', async ({ req }) => {
    const id = req.param('id');
    const wasThere = isResultId(id) && (await deleteResult(store, id));
    return wasThere
      ? new Response(null, { status: 204 })
      : problemResponse({ status: 404, title: NO_SUCH_RESULT });
  });

  app.get(PUBLIC_URL_ROUTE, () => Response.json({ url: base }));

  app.notFound(() =>
    problemResponse({ status: 404, title: 'No such route', detail: 'POST to /battles, /sessions or /odds.' }),
  );
  app.onError((error) => {
    if (error instanceof BadRequest) return badRequest(error);
    logError(error);
    return problemResponse(explainError(error));
  });
  return app;
}
