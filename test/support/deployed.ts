import { join } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import { remoteTransports } from '../../bot/games/results/remote-transports.js';
import { bundleOf } from '../../infra/paths.js';
import { newBucket } from './buckets.js';
import { formOf } from './form.js';
import { functionUrl } from './function-url.js';

const s3 = inject('s3');
export const bundle = (name) => join(bundleOf(name), 'index.mjs');

/** Both bundles behind Function URLs, on a new bucket. */
export async function deploy({ endpoint = s3, runEndpoint = endpoint, resultsEndpoint = endpoint } = {}) {
  const bucket = await newBucket(endpoint);
  const env = { SPELLBRAWL_BUCKET: bucket, AWS_ENDPOINT_URL: endpoint };
  const results = await functionUrl(bundle('results'), { ...env, AWS_ENDPOINT_URL: resultsEndpoint });
  const run = await functionUrl(
    bundle('run'),
    { ...env, AWS_ENDPOINT_URL: runEndpoint, SPELLBRAWL_PUBLIC_URL: results.url },
    { iam: true },
  );
  onTestFinished(() => [run, results].forEach((front) => front.close()));
  const post = (route, parts) =>
    remoteTransports(run.url, 'us-east-1').run(
      new Request(`http://run.invalid${route}`, { method: 'POST', body: formOf(parts) }),
    );
  return {
    bucket,
    env,
    run,
    results,
    post,
    create: async (route, parts) => (await post(route, parts)).json(),
  };
}
