import './loopback-only.js';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CHROMIUM, COMPOSE, EVERYTHING, SYSTEMD_ANALYZE, WEED } from './programs.js';
import { startS3 } from './s3-server.js';

export default async function setup(project) {
  const leftOut = [
    !WEED &&
      'No "weed" (SeaweedFS) on PATH. Left out: the store contract on S3, /battle with the S3 store, the Lambda bundles and the roles\' policies.',
    !CHROMIUM && 'No "chromium" on PATH. Left out: the result page in a browser.',
    !COMPOSE && 'No "docker-compose" on PATH. Left out: compose.yaml.',
    !SYSTEMD_ANALYZE && 'No "systemd-analyze" on PATH. Left out: the check of the systemd unit.',
    !EVERYTHING &&
      'Left to .ci/run: the slowest tests, and most cases of the slow random tests. CONTRIBUTING.md lists them.',
  ].filter(Boolean);
  if (EVERYTHING && leftOut.length > 0) throw new Error(leftOut.join('\n'));

  const scratch = mkdtempSync(join(tmpdir(), 'spellbrawl-test-'));
  process.env.SPELLBRAWL_TEST_SCRATCH = scratch;
  const s3 = WEED ? await startS3() : undefined;
  project.provide('s3', s3?.endpoint);
  return async () => {
    await s3?.kill();
    rmSync(scratch, { recursive: true, force: true });
    if (leftOut.length > 0) console.log(leftOut.join('\n'));
  };
}
