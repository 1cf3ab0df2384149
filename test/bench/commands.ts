import { statSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import { read, scratchFolder } from '../support/files.js';
import { HOSTILE_FILES } from '../support/hostile-files.js';
import { runCli } from '../support/processes.js';
import { rosterText, spacedParty } from '../support/rosters.js';
import { fieldOf100 } from './field.js';
import { figure, median, milliseconds, printTable, spread } from './report.js';

/** The whole process: its median seconds and peak memory. */
async function measure(line, files, runs = 3) {
  const env = { NODE_OPTIONS: `--import ${join(import.meta.dirname, 'peak-memory.mjs')}` };
  const [seconds, peaks] = [[], []];
  for (let run = 0; run < runs; run++) {
    const cwd = scratchFolder(files);
    seconds.push(
      (await milliseconds(async () =>
        peaks.push(/VmHWM:\s+(\d+)/.exec((await runCli(line.split(' '), { cwd, env })).stderr)[1] / 1024),
      )) / 1000,
    );
  }
  return { seconds: median(seconds), megabytes: median(peaks) };
}

const row = (Input, { seconds, megabytes }) => ({
  Input,
  Seconds: figure(seconds),
  'Peak MB': figure(megabytes),
});

/** The builds take turns, so that a slow moment hits both. */
export async function benchStart(builds) {
  const cwd = scratchFolder({ roster: read('examples/duel.txt') });
  const times = Object.fromEntries(Object.keys(builds).map((build) => [build, []]));
  const sizes = {};
  for (let run = 0; run < 21; run++)
    for (const [build, cli] of Object.entries(builds))
      times[build].push(await milliseconds(() => runCli(['battle', 'roster', '--quiet'], { cwd, cli })));
  for (const [build, cli] of Object.entries(builds)) {
    await runCli(['battle', 'roster', '--quiet', '--seed', '1', '--html', 'page.html'], { cwd, cli });
    sizes[build] = statSync(join(cwd, 'page.html')).size;
  }
  const rows = Object.keys(builds).map((Build) => ({
    Build,
    ms: spread(times[Build]),
    'Its page, kB': figure(sizes[Build] / 1000),
  }));
  printTable('spellbrawl battle on a duel', rows);
}

export async function benchSessions() {
  const rows = [];
  for (const [size, attacks] of [
    [2, 2],
    [100, 2000],
    [1000, 20_000],
  ]) {
    const { characters, session } = spacedParty(size, attacks);
    rows.push(
      row(
        `${figure(size)} characters, ${figure(attacks)} attacks`,
        await measure('session', { 'characters.txt': characters, 'session.txt': session }, 5),
      ),
    );
  }
  printTable('spellbrawl session, separated by spaces, with every round printed', rows);
}

export async function benchHostileFiles() {
  const rows = [];
  for (const [kind, make] of Object.entries(HOSTILE_FILES)) {
    const files = { file: make(MAX_FILE_BYTES), party: read('test/cases/party/characters.txt') };
    const [slowest] = [
      await measure('check file', files, 1),
      await measure('check party file', files, 1),
    ].sort((x, y) => y.seconds - x.seconds);
    rows.push(row(kind, slowest));
  }
  printTable('spellbrawl check on 2 MiB of each, the slower of alone and as a session', rows);
}

export async function benchLargeOdds() {
  const everyField =
    'POW: 18\nDEF: 21\nHP: 100\nATT: 30 14 a\nHEAL_SPELL: 25 12 30\nENVIRONMENTAL: 6 4 3 b\nWIMPY_CHANCE: 10 12';
  const rosters = {
    'every-field.txt': read('test/cases/odds/every-field.txt'),
    '100 plain competitors': rosterText(100),
    '100 competitors with every field': rosterText(100, everyField),
    '100 fair wizards': fieldOf100(),
    'Four with 1,000 hit points': rosterText(4, 'POW: 12\nDEF: 15\nHP: 1000'),
  };
  const rows = [];
  for (const [name, roster] of Object.entries(rosters))
    rows.push(row(name, await measure('odds roster', { roster }, 1)));
  printTable('spellbrawl odds, with advice', rows);
}
