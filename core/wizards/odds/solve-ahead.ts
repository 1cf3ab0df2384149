import { type Competitor, type Pairing, type Side, SIDES } from '../duel/competitor.js';
import { Budget } from '../../sampling/budget.js';
import { everyPair } from '../tournament/formats/round-robin.js';
import { pairingAt } from '../tournament/tournament.js';
import { Experiments, type Stat, STATS, withStat } from './advice.js';
import { ODDS_WORK, workForSolving } from './every-pairing.js';
import {
  type KnownPairing,
  type KnownPairings,
  numbersOf,
  pairingKey,
  solveOrRecall,
} from './known-pairings.js';
import { isSmallTable } from './win-chances.js';

// Solves a roster's pairings on several threads, before the odds are asked for. The odds are then worked out as always, and find them
// among the known pairings. So the threads decide only how soon the answer comes.

/** A pairing to solve, or one of advice's searches on it. */
interface Task {
  pairing: Pairing;
  search?: { side: Side; stat: Stat };
}

export interface Batch {
  tasks: Task[];
  /** The most work for each task. */
  limit: number;
  known: KnownPairings;
}

export interface SolvedBatch {
  known: KnownPairings;
  work: number;
}

/** What a thread does. It makes only small tables, since many threads work at once. */
export function solveBatch({ tasks, limit, known }: Batch): SolvedBatch {
  let work = 0;
  for (const { pairing, search } of tasks) {
    const budget = new Budget(limit, isSmallTable);
    const now = solveOrRecall(pairing, budget, known);
    if (now && search) new Experiments(pairing, budget, known).search(search.side, search.stat, now);
    work += budget.spent;
  }
  return { known, work };
}

export interface AheadOptions {
  /** Each is given one batch at a time. */
  threads: ((batch: Batch) => Promise<SolvedBatch> | SolvedBatch)[];
  /** Pairings from earlier requests. Those that are solved now are added. */
  memory?: { get(key: string): KnownPairing | undefined; set(key: string, pairing: KnownPairing): unknown };
  progress?: (done: number) => void;
}

/** Small batches keep every thread busy to the end, and let other people's work in between. */
const BATCHES = { perThread: 12, mostTasks: 25 };
/** A pairing that takes more than this is left to the request itself, which knows how much it may have. */
const MOST_WORK = { shares: 10, pairing: 40e6, search: 100e6 };

async function runTasks(
  tasks: Task[],
  { limit, known, whole }: Omit<Batch, 'tasks'> & { whole: number },
  { threads, progress }: AheadOptions,
): Promise<KnownPairings> {
  const batches = Math.min(
    tasks.length,
    Math.max(BATCHES.perThread * threads.length, Math.ceil(tasks.length / BATCHES.mostTasks)),
  );
  const solved: KnownPairings = new Map();
  let started = 0;
  let done = 0;
  let work = 0;
  // Each batch is a fair sample of the tasks, so it soon shows if the request cannot afford them all.
  const isAffordable = (): boolean => work <= whole * (done / batches + 0.1);
  await Promise.all(
    threads.map(async (thread) => {
      while (started < batches && isAffordable()) {
        const own = started++;
        const result = await thread({
          tasks: tasks.filter((_, at) => at % batches === own),
          limit,
          known: new Map(known),
        });
        result.known.forEach((pairing, key) => solved.set(key, pairing));
        work += result.work;
        done++;
        progress?.(done / batches);
      }
    }),
  );
  return solved;
}

/** The pairings of a roster that are remembered or could be solved, for the `known` option of the odds. */
export async function solveAhead(competitors: Competitor[], options: AheadOptions): Promise<KnownPairings> {
  const { threads, memory } = options;
  const numbers = competitors.map(numbersOf);
  const order = everyPair(competitors.length);
  const known: KnownPairings = new Map();
  const open = new Map<string, Task>();
  for (const fixture of order) {
    const key = pairingKey(numbers[fixture.a], numbers[fixture.b]);
    const remembered = memory?.get(key);
    if (remembered) known.set(key, remembered);
    else open.set(key, { pairing: pairingAt(competitors, fixture) });
  }

  // Each batch is remembered at once, so that a request that is dropped half way was not in vain.
  const remembering = threads.map((thread) => async (batch: Batch) => {
    const result = await thread(batch);
    result.known.forEach((pairing, key) => memory?.set(key, pairing));
    return result;
  });
  const whole = workForSolving(order.length);
  const limit = Math.min(MOST_WORK.pairing, (MOST_WORK.shares * whole) / order.length);
  const solved = await runTasks(
    [...open.values()],
    { limit, whole, known: new Map() },
    { ...options, threads: remembering },
  );
  return new Map([...known, ...solved]);
}

/** As `solveAhead` for a roster of two, with all that advice on it will solve. */
export async function adviseAhead(pairing: Pairing, options: AheadOptions): Promise<KnownPairings> {
  const searches = STATS.toReversed().flatMap((stat) => SIDES.map((side) => ({ side, stat })));
  const withOneMore = searches.map(({ side, stat }) =>
    withStat(pairing, side, stat, pairing[side][stat] + 1),
  );
  const first = [pairing, ...withOneMore].map((one) => ({ pairing: one }));
  const whole = ODDS_WORK.whole;
  const known = await runTasks(first, { limit: MOST_WORK.pairing, whole, known: new Map() }, options);
  if (known.size === 0) return known;
  const tasks = searches.map((search) => ({ pairing, search }));
  return runTasks(tasks, { limit: MOST_WORK.search, whole, known }, options);
}
