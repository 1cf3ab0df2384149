// The few moments of a battle that matter, by its exact chances.
import { percent } from '../../text/words.js';
import { otherSide, type Side, SIDES } from '../duel/competitor.js';
import type { BattleReplay } from '../duel/events.js';
import type { WinChances } from '../odds/win-chances.js';
import type { PhraseKind } from './phrases.js';

/** Whoever is less far ahead than this has no lead. */
const CLEAR_LEAD = 0.1;
const LARGE_SWING = 0.2;
/** As shares of full hit points. A wizard must get back above the second before it is called out again. */
const LOW = 0.12;
const RECOVERED = 0.5;
const ROUNDS_BETWEEN = 2;
/** A winner whose chance was never under this had no deficit to turn round. */
const CLEARLY_BEHIND = 0.45;

export interface CallOut {
  kind: PhraseKind;
  side: Side;
}

function leaderBy(chances: [number, number]): Side | undefined {
  return SIDES.find((side) => chances[side] - chances[otherSide(side)] >= CLEAR_LEAD);
}

/** By round, from 1. Each depends only on that round and those before it. The last round has its outcome, and no moment. */
export function callOutsIn({ pairing, rounds }: BattleReplay, chances: WinChances): Map<number, CallOut> {
  const callOuts = new Map<number, CallOut>();
  const isCalledLow = [false, false];
  let leader = leaderBy(chances[0]);
  let lastRound = -Infinity;
  for (const { number, after } of rounds.slice(0, -1)) {
    const share = (side: Side): number => after[side].hp / pairing[side].hp;
    for (const side of SIDES) isCalledLow[side] &&= share(side) < RECOVERED;
    const ahead = leaderBy(chances[number]);
    leader ??= ahead;
    const gainer = SIDES.find((side) => chances[number][side] - chances[number - 1][side] >= LARGE_SWING);
    const low = SIDES.find((side) => share(side) <= LOW && !isCalledLow[side]);
    if (number - lastRound <= ROUNDS_BETWEEN && gainer === undefined) continue;

    if (ahead !== undefined && ahead !== leader) {
      callOuts.set(number, { kind: 'takes the lead', side: ahead });
      leader = ahead;
    } else if (gainer !== undefined) callOuts.set(number, { kind: 'swing', side: gainer });
    else if (low !== undefined) {
      callOuts.set(number, { kind: 'last hit points', side: low });
      isCalledLow[low] = true;
    }
    if (callOuts.has(number)) lastRound = number;
  }
  return callOuts;
}

/** The round in which the winner took the lead for good, or in an even battle, gained most. Undefined for a draw. */
export function narrateTurningPoint(
  { pairing, rounds, outcome }: BattleReplay,
  chances: WinChances,
): string | undefined {
  const { winner } = outcome;
  if (winner === null) return undefined;
  const { name } = pairing[winner];
  const own = chances.map((both) => both[winner]);
  const gainIn = (round: number): number => own[round] - own[round - 1];
  const largestGain = rounds.reduce((best, { number }) => (gainIn(number) > gainIn(best) ? number : best), 1);
  const lowest = own.reduce((least, chance) => Math.min(least, chance));
  const round = lowest < CLEARLY_BEHIND ? 1 + own.findLastIndex((chance) => chance <= 0.5) : largestGain;
  if (lowest > 0.5)
    return `No turning point: ${name} was always the favourite, and never under ${percent(lowest)}.`;
  return round === rounds.length
    ? `The last round decided it: before that, ${name}'s chance was ${percent(own[round - 1])}.`
    : `The turning point was round ${round}: ${name}'s chance went from ${percent(own[round - 1])} to ${percent(own[round])}.`;
}
