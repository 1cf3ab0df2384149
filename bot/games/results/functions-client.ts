import { randomUUID } from 'node:crypto';
import {
  type Created,
  NO_SUCH_RESULT,
  type OddsAnswer,
  type ProblemDetails,
  PUBLIC_URL_ROUTE,
} from '../../../core/api/answers.js';
import type { InputFile } from '../../../core/text/decode.js';
import type { Refusal } from '../../../core/text/problems.js';
import { FunctionsOutage, ResultGone } from '../../errors.js';

/** A result's URL, and whose queue its jobs use. Only the id at the end of the URL is stable. */
export interface ResultRef {
  resultUrl: string;
  turnId: string;
}

export function resultIdIn(resultUrl: string): string {
  return resultUrl.slice(resultUrl.lastIndexOf('/') + 1);
}

export type Transport = (request: Request, userId: string) => Response | Promise<Response>;

/** How each of the two functions is reached: over HTTP, or inside this process. */
export interface Transports {
  run: Transport;
  results: Transport;
}

type Parts = Record<string, InputFile | string | boolean | undefined>;
export type Answer<T> = { ok: true; value: T } | Refusal;

function toForm(parts: Parts): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(parts)) {
    if (typeof value === 'object') form.set(name, new Blob([new Uint8Array(value.bytes)]), value.name);
    else if (value !== undefined) form.set(name, String(value));
  }
  return form;
}

async function exchange(
  what: string,
  send: () => ReturnType<Transport>,
): Promise<{ status: number; bytes: Uint8Array }> {
  try {
    const response = await send();
    return { status: response.status, bytes: new Uint8Array(await response.arrayBuffer()) };
  } catch (error) {
    throw new FunctionsOutage(`The ${what} function did not answer`, error);
  }
}

/** 501 is a record from a later release, which no wait will fix. */
export function isOutageStatus(status: number): boolean {
  return status === 429 || (status >= 500 && status !== 501);
}

function failure(what: string, status: number): Error {
  return isOutageStatus(status)
    ? new FunctionsOutage(`The ${what} function failed`, `status ${status}`)
    : new Error(`The ${what} function answered ${status}.`);
}

const jsonIn = (bytes: Uint8Array): unknown => JSON.parse(new TextDecoder().decode(bytes));

export class FunctionsClient {
  /** The base of result links, as the run function has it now. */
  private publicUrl: string | undefined;

  constructor(private readonly transports: Transports) {}

  /** However often it is called with one `key`, one result is stored. Whoever knows the key could find that result. */
  async play(
    route: '/battles' | '/sessions',
    parts: Parts,
    userId: string,
    key: string = randomUUID(),
  ): Promise<Answer<Created>> {
    const answer = await this.post<Created>(route, parts, userId, { 'idempotency-key': key });
    if (answer.ok) this.publicUrl = answer.value.url.slice(0, answer.value.url.lastIndexOf('/results/'));
    return answer;
  }

  odds(parts: Parts, userId: string): Promise<Answer<OddsAnswer>> {
    return this.post('/odds', parts, userId);
  }

  /** False if there was no such result. */
  async deleteResult(id: string, userId: string): Promise<boolean> {
    const { status, bytes } = await this.askRun(`/results/${id}`, { method: 'DELETE' }, userId);
    const isGone =
      status === 204 || (status === 404 && (jsonIn(bytes) as ProblemDetails).title === NO_SUCH_RESULT);
    if (!isGone) throw failure('run', status);
    return status === 204;
  }

  /** The base of public links. */
  async base(userId: string): Promise<string> {
    if (this.publicUrl === undefined) {
      const { status, bytes } = await this.askRun(PUBLIC_URL_ROUTE, {}, userId);
      if (status !== 200) throw failure('run', status);
      this.publicUrl = (jsonIn(bytes) as { url: string }).url;
    }
    return this.publicUrl;
  }

  /** Where a result is now. The operator may have changed the address since it was stored. */
  async linkTo(result: ResultRef): Promise<string> {
    await this.base(result.turnId);
    return this.lastKnownLinkTo(result);
  }

  lastKnownLinkTo({ resultUrl }: Pick<ResultRef, 'resultUrl'>): string {
    return this.publicUrl === undefined ? resultUrl : `${this.publicUrl}/results/${resultIdIn(resultUrl)}`;
  }

  /** One of a result's files, or with no name its page. */
  async read(result: ResultRef, name?: string): Promise<Uint8Array> {
    const link = await this.linkTo(result);
    const request = new Request(name ? `${link}/${name}` : link);
    const { status, bytes } = await exchange('results', () =>
      this.transports.results(request, result.turnId),
    );
    if (status === 404) throw new ResultGone('The result has been deleted.');
    if (status !== 200) throw failure('results', status);
    return bytes;
  }

  private async post<T>(route: string, parts: Parts, userId: string, headers = {}): Promise<Answer<T>> {
    const { status, bytes } = await this.askRun(
      route,
      { method: 'POST', headers, body: toForm(parts) },
      userId,
    );
    if (status === 200 || status === 201) return { ok: true, value: jsonIn(bytes) as T };
    if (status !== 422) throw failure('run', status);
    const { problems, notes = [] } = jsonIn(bytes) as ProblemDetails;
    return { ok: false, problems, notes };
  }

  private askRun(route: string, init: RequestInit, userId: string): ReturnType<typeof exchange> {
    // The transport knows where the function is, and reads only the path.
    return exchange('run', () =>
      this.transports.run(new Request(`http://run.invalid${route}`, init), userId),
    );
  }
}
