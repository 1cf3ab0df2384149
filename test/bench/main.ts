// npm run bench -- [--released built/checkout] [--only odds,sessions,...]
import '../support/loopback-only.js';
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT, scratchFolder } from '../support/files.js';
import { CLI } from '../support/processes.js';
import { benchAge } from './age.js';
import { benchBestiary } from './bestiary.js';
import { benchBusy } from './busy.js';
import { benchColdStarts } from './cold-start.js';
import { benchHostileFiles, benchLargeOdds, benchSessions, benchStart } from './commands.js';
import { benchBystander, benchMemory } from './crowding.js';
import { benchEncounters } from './encounters.js';
import { benchFair } from './fair.js';
import { benchField } from './field.js';
import { benchFriday, benchRealFriday } from './friday.js';
import { benchKnockouts } from './knockouts.js';
import { benchOdds } from './odds.js';
import { benchPlayback } from './playback.js';
import { benchFirstJoin, benchRestart } from './restart.js';
import { benchSlow } from './slow.js';
import { benchWorkshop } from './workshop.js';

const { values } = parseArgs({
  options: { only: { type: 'string' }, released: { type: 'string' } },
});
const pathOf = (path) => path && resolve(process.env.INIT_CWD ?? '.', path);
const released = pathOf(values.released);

const builds = { ...(released && { 'Earlier build': join(released, 'dist/cli.js') }), Now: CLI };
const checkouts = { ...(released && { 'Earlier build': released }), Now: ROOT };

const BENCHMARKS = {
  odds: benchOdds,
  field: () => benchField(released),
  workshop: benchWorkshop,
  'large-odds': benchLargeOdds,
  fair: benchFair,
  encounters: () => benchEncounters(released),
  bestiary: () => benchBestiary(released),
  start: () => benchStart(builds),
  sessions: benchSessions,
  'hostile-files': benchHostileFiles,
  'cold-start': benchColdStarts,
  playback: () => benchPlayback(builds),
  busy: () => benchBusy(builds),
  slow: () => benchSlow(builds),
  age: () => benchAge(checkouts),
  friday: () => benchFriday(checkouts),
  restart: () => benchRestart(builds),
  'first-join': () => benchFirstJoin(builds),
  knockouts: benchKnockouts,
  memory: benchMemory,
  bystander: benchBystander,
  'real-friday': benchRealFriday,
};

const scratch = (process.env.SPELLBRAWL_TEST_SCRATCH = scratchFolder());
console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0].model}`);
try {
  for (const name of values.only?.split(',') ?? Object.keys(BENCHMARKS)) await BENCHMARKS[name]();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
