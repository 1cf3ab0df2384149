import type { Competitor } from '../duel/competitor.js';
import { Budget, type TableRule } from '../sampling/budget.js';
import { everyPair } from '../tournament/round-robin.js';
import { pairingAt } from '../tournament/tournament.js';
import { advise, type PairAdvice } from './advice.js';
import { type IdleLine, idleLines } from './idle-lines.js';
import { type PairingsRequest, type PairOdds, type Progress, sampleAt, solveWithin } from './pair-odds.js';
import type { Chances } from './solver/solve.js';

export interface Advice {
  /** The most lopsided exact pairings first, for as long as the budget lasted. */
  pairs: PairAdvice[];
  idleLines: IdleLine[];
  /** How many more there were than are listed. */
  unlistedIdleLines: number;
}

export interface RosterOdds {
  /** In tournament order. */
  pairs: PairOdds[];
  ranking: { name: string; expectedWins: number }[];
  advice?: Advice;
}

export interface RosterOddsOptions {
  /** Play this many battles a pairing, in place of solving. It gives no advice. */
  sample?: number;
  advice?: boolean;
  /** For sampled pairings. */
  seed?: string;
  progress?: Progress;
}

/** A request's budget, in the solver's units. Advice gets what solving and sampling leave of the whole. */
const WORK = { whole: 500e6, solving: 300e6, sampling: 150e6, refusal: 750e6 };
const MAX_ADVISED_PAIRINGS = 45;
const MAX_IDLE_LINES = 100;
const FIXED_SEED = 'odds';

function completeBySampling(
  request: PairingsRequest,
  solved: (Chances | undefined)[],
  battles: number | undefined,
): { pairs: PairOdds[]; work: number } | undefined {
  const { competitors, order, progress } = request;
  const open = solved.filter((chances) => !chances).length;
  const limits = battles ? { battles } : { work: WORK.sampling / open };
  const pairs: PairOdds[] = [];
  let [sampled, work] = [0, 0];

  for (const [index, { a, b }] of order.entries()) {
    const names = { a: competitors[a].name, b: competitors[b].name };
    const exact = solved[index];
    if (exact) {
      pairs.push({ ...names, ...exact, method: 'exact' });
      continue;
    }
    const report = (done: number): void => progress?.('sampling', (sampled + done) / open);
    const played = sampleAt(request, index, limits, report);
    pairs.push({ ...names, ...played.sample, method: 'sampled' });
    report(1);
    sampled++;
    work += played.work;
    // Every pairing plays one battle at least, and thousands of endless ones cannot be afforded.
    if (!battles && work > WORK.refusal) return undefined;
  }
  return { pairs, work };
}

function adviseRoster(
  { competitors, order, progress }: PairingsRequest,
  pairs: PairOdds[],
  budget: Budget,
): Advice {
  const lead = (index: number): number => Math.abs(pairs[index].winA - pairs[index].winB);
  const chosen = [...pairs.keys()]
    .filter((index) => pairs[index].method === 'exact')
    .sort((x, y) => lead(y) - lead(x))
    .slice(0, MAX_ADVISED_PAIRINGS);
  const advised = chosen.flatMap((index, done) => {
    progress?.('advising', done / chosen.length);
    // Full advice on a few pairings is worth more than none on many.
    const share = budget.left / Math.min(2, chosen.length - done);
    return budget.lend(share, (own) => advise(pairingAt(competitors, order[index]), pairs[index], own)) ?? [];
  });
  const idle = idleLines(competitors);
  return {
    pairs: advised,
    idleLines: idle.slice(0, MAX_IDLE_LINES),
    unlistedIdleLines: Math.max(0, idle.length - MAX_IDLE_LINES),
  };
}

/** The odds of every pairing. Undefined if even one battle for each would cost more than a request may. */
export function rosterOdds(
  competitors: Competitor[],
  options: RosterOddsOptions = {},
  allowsTable?: TableRule,
): RosterOdds | undefined {
  const { sample, advice = true, seed = FIXED_SEED, progress } = options;
  const order = everyPair(competitors.length);
  const request = { competitors, order, seed, progress };

  const solving = new Budget(WORK.solving, allowsTable);
  const completed = completeBySampling(
    request,
    sample ? order.map(() => undefined) : solveWithin(request, solving),
    sample,
  );
  if (!completed) return undefined;
  const { pairs, work } = completed;

  const ranking = competitors.map(({ name }) => ({ name, expectedWins: 0 }));
  order.forEach(({ a, b }, index) => {
    ranking[a].expectedWins += pairs[index].winA;
    ranking[b].expectedWins += pairs[index].winB;
  });
  // Rounded, so that twins keep their file order whatever the last digits say.
  ranking.sort((x, y) => Math.round((y.expectedWins - x.expectedWins) * 1e7));

  if (sample || !advice) return { pairs, ranking };
  return {
    pairs,
    ranking,
    advice: adviseRoster(request, pairs, new Budget(WORK.whole - solving.spent - work, allowsTable)),
  };
}
