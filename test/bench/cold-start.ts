import { statSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { LAMBDA } from '../../build/options.js';
import { bundleOf } from '../../infra/paths.js';
import { newBucket } from '../support/buckets.js';
import { projectFile, scratchFolder } from '../support/files.js';
import { formOf } from '../support/form.js';
import { startBundle, urlEvent } from '../support/function-url.js';
import { WEED } from '../support/programs.js';
import { startS3 } from '../support/s3-server.js';
import { figure, median, printTable, spread } from './report.js';

const TRIALS = 41;

async function coldStart(bundle, env, event) {
  const lambda = startBundle(bundle, env);
  const result = await lambda.invoke(event);
  const ms = performance.now() - lambda.startedAt;
  lambda.kill();
  if (result.statusCode >= 300) throw new Error(JSON.stringify(result));
  return { ms, result };
}

export async function benchColdStarts() {
  if (!WEED) return console.log('\nNo "weed" (SeaweedFS) on PATH, so cold starts were not measured.');
  const s3 = await startS3();
  try {
    const env = {
      SPELLBRAWL_BUCKET: await newBucket(s3.endpoint),
      AWS_ENDPOINT_URL: s3.endpoint,
      SPELLBRAWL_PUBLIC_URL: 'https://brawl.example',
    };
    const [bare, run, results] = [scratchFolder(), bundleOf('run'), bundleOf('results')].map((folder) =>
      join(folder, 'index.mjs'),
    );
    await build({ ...LAMBDA, entryPoints: [join(import.meta.dirname, 'bare-handler.ts')], outfile: bare });

    const form = new Response(formOf({ roster: projectFile('examples/wizards.txt') }));
    const headers = { host: 'brawl.example', 'content-type': form.headers.get('content-type') };
    const post = urlEvent(
      { method: 'POST', url: '/battles', headers },
      Buffer.from(await form.arrayBuffer()),
    );
    const { id } = JSON.parse((await coldStart(run, env, post)).result.body);
    const get = (path) =>
      urlEvent(
        { method: 'GET', url: `/results/${id}${path}`, headers: { host: headers.host } },
        Buffer.alloc(0),
      );

    const cases = [
      { name: 'One S3 call with the SDK', bundle: bare, event: {}, times: [] },
      { name: 'run: POST /battles', bundle: run, event: post, times: [] },
      { name: 'results: summary.txt', bundle: results, event: get('/summary.txt'), times: [] },
      { name: 'results: the page', bundle: results, event: get(''), times: [] },
    ];
    for (let trial = 0; trial < TRIALS; trial++) {
      for (const { bundle, event, times } of cases) times.push((await coldStart(bundle, env, event)).ms);
    }
    printTable(
      'Cold start: process start to first answer',
      cases.map(({ name, bundle, times }) => ({
        Handler: name,
        'Bundle, kB': figure(statSync(bundle).size / 1000),
        ms: figure(median(times)),
        "Time over the bare handler's": spread(times.map((ms, trial) => ms / cases[0].times[trial])),
      })),
    );
  } finally {
    await s3.kill();
  }
}
