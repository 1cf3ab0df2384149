import type { Competitor } from '../duel/competitor.js';
import { Budget, type TableRule } from '../sampling/budget.js';
import { pairingAt } from '../tournament/tournament.js';
import { advise, type PairAdvice } from './advice.js';
import { everyPairing, type PairingsOptions } from './every-pairing.js';
import { type IdleLine, idleLines } from './idle-lines.js';
import type { PairingsRequest, PairOdds } from './pair-odds.js';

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

export interface RosterOddsOptions extends PairingsOptions {
  advice?: boolean;
}

const MAX_ADVISED_PAIRINGS = 45;
const MAX_IDLE_LINES = 100;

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
  const { sample, advice = true } = options;
  const completed = everyPairing(competitors, options, allowsTable);
  if (!completed) return undefined;
  const { request, pairs, budgetLeft } = completed;

  const ranking = competitors.map(({ name }) => ({ name, expectedWins: 0 }));
  request.order.forEach(({ a, b }, index) => {
    ranking[a].expectedWins += pairs[index].winA;
    ranking[b].expectedWins += pairs[index].winB;
  });
  // Rounded, so that twins keep their file order whatever the last digits say.
  ranking.sort((x, y) => Math.round((y.expectedWins - x.expectedWins) * 1e7));

  if (sample || !advice) return { pairs, ranking };
  return {
    pairs,
    ranking,
    advice: adviseRoster(request, pairs, budgetLeft),
  };
}
