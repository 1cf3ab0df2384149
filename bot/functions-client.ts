import type { Created, OddsAnswer, ProblemDetails } from '../core/api/answers.js';
import type { InputFile } from '../core/text/decode.js';
import type { Refusal } from '../core/text/problems.js';
import { Outage, ResultGone } from './errors.js';

export type Transport = (request: Request) => Response | Promise<Response>;

/** How each of the two functions is reached: over HTTP, or inside this process. */
export interface Transports {
  run: Transport;
  results: Transport;
}

type Parts = Record<string, InputFile | string | boolean | undefined>;
type Answer<T> = { ok: true; value: T } | Refusal;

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
  transport: Transport,
  request: Request,
): Promise<{ status: number; bytes: Uint8Array }> {
  try {
    const response = await transport(request);
    return { status: response.status, bytes: new Uint8Array(await response.arrayBuffer()) };
  } catch (error) {
    throw new Outage(`The ${what} function did not answer`, error);
  }
}

function failure(what: string, status: number): Error {
  // 501 is a record from a later release, which no wait will mend.
  const passes = status === 429 || (status >= 500 && status !== 501);
  return passes
    ? new Outage(`The ${what} function failed`, `status ${status}`)
    : new Error(`The ${what} function answered ${status}.`);
}

export class FunctionsClient {
  constructor(private readonly transports: Transports) {}

  play(route: '/battles' | '/sessions', parts: Parts): Promise<Answer<Created>> {
    return this.run(route, parts);
  }

  odds(parts: Parts): Promise<Answer<OddsAnswer>> {
    return this.run('/odds', parts);
  }

  /** One of a result's files, or with no name its page. */
  async read(resultUrl: string, name?: string): Promise<Uint8Array> {
    const request = new Request(name ? `${resultUrl}/${name}` : resultUrl);
    const { status, bytes } = await exchange('results', this.transports.results, request);
    if (status === 404) throw new ResultGone('The result has been deleted.');
    if (status !== 200) throw failure('results', status);
    return bytes;
  }

  private async run<T>(route: string, parts: Parts): Promise<Answer<T>> {
    // The transport knows where the function is, and reads only the path.
    const request = new Request(`http://run.invalid${route}`, { method: 'POST', body: toForm(parts) });
    const { status, bytes } = await exchange('run', this.transports.run, request);
    const json = (): unknown => JSON.parse(new TextDecoder().decode(bytes));
    if (status === 200 || status === 201) return { ok: true, value: json() as T };
    if (status !== 422) throw failure('run', status);
    const { problems, notes = [] } = json() as ProblemDetails;
    return { ok: false, problems, notes };
  }
}
