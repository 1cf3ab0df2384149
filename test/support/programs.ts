import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

export const WEED = onPath('weed');
/** The shell has no windows to draw, and takes half the time. */
export const CHROMIUM = onPath('chromium-headless-shell') ?? onPath('chromium');
export const COMPOSE = onPath('docker-compose');
export const SYSTEMD_ANALYZE = onPath('systemd-analyze');
/** Set by .ci/run, where none of those may be missing, and the slow tests run in full. */
export const EVERYTHING = Boolean(process.env.SPELLBRAWL_TEST_EVERYTHING);
