import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { odds } from '../../core/api/odds.js';
import { projectFile, ROOT, scratchFolder } from '../support/files.js';
import { figure, median, milliseconds, printTable, spread } from './report.js';

const TRIALS = 15;
const SAMPLED_BATTLES = 400_000;
/** What the baseline needs to pin a chance to ±0.01 points. */
const BATTLES_FOR_PRECISION = 96e6;

/** The native baseline, or undefined on a machine with no C++ compiler. */
function buildBaseline() {
  const program = join(scratchFolder(), 'duel');
  const { status } = spawnSync('c++', [
    '-O3',
    '-march=native',
    join(ROOT, 'test/bench/duel.cpp'),
    '-o',
    program,
  ]);
  if (status !== 0)
    console.log('c++ is missing or failed, so the odds are not compared with the native baseline.');
  return status === 0 ? program : undefined;
}

export async function benchOdds() {
  const baseline = buildBaseline();
  const rows = [];
  for (const name of ['plain.txt', 'every-field.txt']) {
    const path = `test/cases/odds/${name}`;
    const roster = projectFile(path);
    const solve = () => odds(roster, { advice: false });
    const sample = () => odds(roster, { sample: SAMPLED_BATTLES });
    for (const warm = performance.now() + 1000; performance.now() < warm;) solve();
    sample();

    // Each trial times all three one after another, so that a ratio holds when the machine's speed drifts.
    const trials = [];
    for (let trial = 0; trial < TRIALS; trial++) {
      const solveMs = await milliseconds(solve);
      const native =
        baseline &&
        JSON.parse(execFileSync(baseline, [join(ROOT, path), String(SAMPLED_BATTLES)], { encoding: 'utf8' }))
          .battlesPerSecond;
      trials.push({ solveMs, native, played: (1000 * SAMPLED_BATTLES) / (await milliseconds(sample)) });
    }
    rows.push({
      Roster: name,
      'Solved, ms': figure(median(trials.map(({ solveMs }) => solveMs))),
      'Silent battles a second': figure(median(trials.map(({ played }) => played))),
      ...(baseline && {
        "Baseline's": figure(median(trials.map(({ native }) => native))),
        "Baseline's time for ±0.01 points, over ours": spread(
          trials.map(({ solveMs, native }) => (1000 * BATTLES_FOR_PRECISION) / native / solveMs),
        ),
        "Playing: share of the baseline's speed": spread(trials.map(({ played, native }) => played / native)),
      }),
    });
  }
  printTable('Odds', rows);
}
