// Title chances for a format whose tie-breaks cannot be solved, found by playing it many times.
import { seededDice } from '../../dice.js';
import { Arena } from '../duel/battle.js';
import { type Competitor, type Side, SIDES } from '../duel/competitor.js';
import type { TournamentFormat } from '../tournament/formats/format.js';
import { fight, pairingAt } from '../tournament/tournament.js';
import { ODDS_SEED, ODDS_WORK, type PairingsOptions } from './every-pairing.js';
import { workPerRound } from './sample.js';
import type { TitleOdds } from './title.js';

/** Enough for a margin of under half a point. */
const MAX_TOURNAMENTS = 40_000;
/** Fewer than this tell too little. */
const MIN_TOURNAMENTS = 100;
const WORK = 2 * ODDS_WORK.sampling;
/** Keeping a battle's result costs about as much as this many of its rounds. */
const ROUNDS_FOR_A_RESULT = 15;

/** Undefined if too few can be played within a request's work. */
export function playedTitleOdds(
  competitors: Competitor[],
  format: TournamentFormat,
  { sample, seed = ODDS_SEED, progress }: PairingsOptions,
): TitleOdds | undefined {
  const dice = seededDice(seed, 'title');
  const toss = (): Side => SIDES[dice.roll(2) - 1];
  const pairs = competitors.map((_, a) =>
    competitors.map((__, b) => {
      const pairing = pairingAt(competitors, { a, b });
      return a < b ? { arena: new Arena(pairing), cost: workPerRound(pairing) } : undefined;
    }),
  );
  const titles = competitors.map(() => 0);
  const maxWork = sample ? Infinity : WORK;
  const wanted = sample ?? MAX_TOURNAMENTS;
  let work = 0;
  let samples = 0;
  for (; samples < wanted && work < maxWork; samples++) {
    const fixtures = format.fixtures(competitors.length, toss);
    let next = fixtures.next();
    while (!next.done) {
      const pair = pairs[next.value.a][next.value.b];
      if (!pair) throw new Error('A fixture has the earlier competitor first.');
      const battle = fight(pair.arena, next.value, dice, format);
      work += (battle.rounds + ROUNDS_FOR_A_RESULT) * pair.cost;
      if (samples === 0 && work > maxWork / 10) return undefined;
      next = fixtures.next(battle);
    }
    titles[next.value.indexOf(1)]++;
    if (samples % 64 === 0) progress?.('sampling', Math.max(samples / wanted, work / maxWork));
  }
  if (samples < Math.min(wanted, MIN_TOURNAMENTS)) return undefined;
  return {
    title: competitors.map(({ name }, position) => ({ name, chance: titles[position] / samples })),
    method: 'sampled',
    sampledPairings: 0,
    samples,
  };
}
