import type { Competitor } from '../duel/competitor.js';
import { Budget, type TableRule } from '../../sampling/budget.js';
import { pairingAt } from '../tournament/tournament.js';
import { advise, type PairAdvice } from './advice.js';
import { type Balance, balanceField } from './balance.js';
import { everyPairing, type PairingsOptions } from './every-pairing.js';
import { fieldScores, scoreOfA } from './field-scores.js';
import { type IdleLine, idleLines } from './idle-lines.js';
import type { PairingsRequest, PairOdds } from './pair-odds.js';

export interface Advice {
  /** The most lopsided exact pairings first, for as long as the budget lasted. */
  pairs: PairAdvice[];
  idleLines: IdleLine[];
  /** How many more there were than are listed. */
  unlistedIdleLines: number;
  /** For three or more, if it could be found quickly. */
  balance?: Balance;
}

export interface RosterOdds {
  /** In tournament order. */
  pairs: PairOdds[];
  /** `score` is the field score. */
  ranking: { name: string; expectedWins: number; score: number }[];
  advice?: Advice;
}

export interface RosterOddsOptions extends PairingsOptions {
  advice?: boolean;
  /** False leaves out the advice on each pairing of a field, which only the JSON shows. */
  pairAdvice?: boolean;
}

const MAX_ADVISED_PAIRINGS = 45;
const MAX_IDLE_LINES = 100;
/** Advice balances a field only if that is quick. */
const QUICK_BALANCE = { competitors: 12, work: 100e6 };

function advisePairs(
  { competitors, order, known, progress }: PairingsRequest,
  pairs: PairOdds[],
  budget: Budget,
): PairAdvice[] {
  const lead = (index: number): number => Math.abs(pairs[index].winA - pairs[index].winB);
  const chosen = [...pairs.keys()]
    .filter((index) => pairs[index].method === 'exact')
    .sort((x, y) => lead(y) - lead(x))
    .slice(0, MAX_ADVISED_PAIRINGS);
  return chosen.flatMap((index, done) => {
    progress?.('advising', done / chosen.length);
    // Full advice on a few pairings is worth more than none on many.
    const share = budget.left / Math.min(2, chosen.length - done);
    return (
      budget.lend(share, (own) => advise(pairingAt(competitors, order[index]), pairs[index], own, known)) ??
      []
    );
  });
}

export function listIdleLines(competitors: Competitor[]): Pick<Advice, 'idleLines' | 'unlistedIdleLines'> {
  const idle = idleLines(competitors);
  return {
    idleLines: idle.slice(0, MAX_IDLE_LINES),
    unlistedIdleLines: Math.max(0, idle.length - MAX_IDLE_LINES),
  };
}

/** Only a search that ran to its end is told, so that advice never differs from what `balance` gives. */
function quickBalance(competitors: Competitor[], pairs: PairOdds[]): Balance | undefined {
  const isSmall = competitors.length > 2 && competitors.length <= QUICK_BALANCE.competitors;
  if (!isSmall || pairs.some(({ method }) => method === 'sampled')) return undefined;
  const balance = balanceField(competitors, { work: QUICK_BALANCE.work });
  return balance?.complete ? balance : undefined;
}

/** The odds of every pairing. Undefined if even one battle for each would cost more than a request may. */
export function rosterOdds(
  competitors: Competitor[],
  options: RosterOddsOptions = {},
  allowsTable?: TableRule,
): RosterOdds | undefined {
  const { sample, advice = true, pairAdvice = true } = options;
  const completed = everyPairing(competitors, options, allowsTable);
  if (!completed) return undefined;
  const { request, pairs, budgetLeft } = completed;

  const scores = fieldScores(competitors.length, request.order, (index) => scoreOfA(pairs[index]));
  const ranking = competitors.map(({ name }, at) => ({ name, expectedWins: 0, score: scores[at] }));
  request.order.forEach(({ a, b }, index) => {
    ranking[a].expectedWins += pairs[index].winA;
    ranking[b].expectedWins += pairs[index].winB;
  });
  // Rounded, so that twins keep their file order whatever the last digits say.
  ranking.sort((x, y) => Math.round((y.expectedWins - x.expectedWins) * 1e7));

  if (sample || !advice) return { pairs, ranking };
  const balance = quickBalance(competitors, pairs);
  return {
    pairs,
    ranking,
    advice: {
      pairs: pairAdvice || pairs.length === 1 ? advisePairs(request, pairs, budgetLeft) : [],
      ...listIdleLines(competitors),
      ...(balance && { balance }),
    },
  };
}
