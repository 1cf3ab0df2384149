// npm run bench -- [path of the native baseline] [--released built/checkout] [--only odds,sessions,...]
import '../support/loopback-only.js';
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { scratchFolder } from '../support/files.js';
import { CLI } from '../support/processes.js';
import { benchBusy } from './busy.js';
import { benchColdStarts } from './cold-start.js';
import { benchHostileFiles, benchLargeOdds, benchSessions } from './commands.js';
import { benchBystander, benchMemory } from './crowding.js';
import { benchEncounters } from './encounters.js';
import { benchFair } from './fair.js';
import { benchField } from './field.js';
import { benchKnockouts } from './knockouts.js';
import { benchOdds } from './odds.js';
import { benchPlayback } from './playback.js';
import { benchRecords } from './records.js';
import { benchFirstJoin, benchRestart } from './restart.js';

const { values, positionals } = parseArgs({
  options: { only: { type: 'string' }, released: { type: 'string' } },
  allowPositionals: true,
});
const pathOf = (path) => path && resolve(process.env.INIT_CWD ?? '.', path);
const [baseline, released] = [positionals[0], values.released].map(pathOf);

const builds = { ...(released && { Released: join(released, 'dist/cli.js') }), Now: CLI };

const BENCHMARKS = {
  odds: () => benchOdds(baseline),
  field: () => benchField(released),
  'large-odds': benchLargeOdds,
  fair: benchFair,
  encounters: () => benchEncounters(released),
  sessions: benchSessions,
  'hostile-files': benchHostileFiles,
  'cold-start': benchColdStarts,
  playback: () => benchPlayback(builds),
  busy: () => benchBusy(builds),
  records: benchRecords,
  restart: () => benchRestart(builds),
  'first-join': () => benchFirstJoin(builds),
  knockouts: benchKnockouts,
  memory: benchMemory,
  bystander: benchBystander,
};

const scratch = (process.env.SPELLBRAWL_TEST_SCRATCH = scratchFolder());
console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0].model}`);
try {
  for (const name of values.only?.split(',') ?? Object.keys(BENCHMARKS)) await BENCHMARKS[name]();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
