import { defaultProvider } from '@aws-sdk/credential-provider-node';
import { Hash } from '@smithy/hash-node';
import { SignatureV4 } from '@smithy/signature-v4';
import { retryOutages } from '../../async/back-off.js';
import { FunctionsOutage } from '../../errors.js';
import { isOutageStatus, type Transports } from './functions-client.js';

const RETRIES = { attempts: 3, firstMs: 250 };
/** A little over the functions' own limit of 60 seconds. */
const TIMEOUT_MS = 65_000;

function fetchWithRetries(url: URL | string, init: RequestInit): Promise<Response> {
  return retryOutages(async (attempt) => {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
      (error: unknown) => {
        throw new FunctionsOutage('The request failed', error);
      },
    );
    if (!isOutageStatus(response.status) || attempt === RETRIES.attempts) return response;
    await response.body?.cancel();
    throw new FunctionsOutage('The request failed', `status ${response.status}`);
  }, RETRIES);
}

/** Reaches deployed functions: `run` with a SigV4 signature, and `results` by its public links. */
export function remoteTransports(runUrl: string, fallbackRegion = 'us-east-1'): Transports {
  const region = /\.lambda-url\.([\w-]+)\.on\.aws$/.exec(new URL(runUrl).hostname)?.[1] ?? fallbackRegion;
  const credentials = defaultProvider({ timeout: 2_000, maxRetries: 1 });
  const signer = new SignatureV4({
    service: 'lambda',
    region,
    credentials,
    sha256: Hash.bind(null, 'sha256'),
  });

  return {
    async run(request) {
      const url = new URL(runUrl.replace(/\/$/, '') + new URL(request.url).pathname);
      // The signature covers the body's hash, so the form becomes bytes once, and those are sent.
      const { method } = request;
      const body = request.body ? new Uint8Array(await request.arrayBuffer()) : undefined;
      const { protocol, hostname, host, pathname: path } = url;
      const unsigned = { ...Object.fromEntries(request.headers), host };
      const { headers } = await signer.sign({
        method,
        protocol,
        hostname,
        path,
        headers: unsigned,
        body,
      });
      return fetchWithRetries(url, { method, headers, body, redirect: 'error' });
    },
    results: (request) => fetchWithRetries(request.url, {}),
  };
}
