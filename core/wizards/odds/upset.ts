import { otherSide, type Side } from '../duel/competitor.js';
import { Budget } from '../../sampling/budget.js';
import { pairingAt, replayBattle, type Tournament } from '../tournament/tournament.js';
import { isSmallTable, type WinChances, winChances, WORK_FOR_A_BATTLE } from './win-chances.js';

/** The winner's worst moment in a battle, among those at which it was well behind. */
export interface LowPoint {
  chance: number;
  /** 0 for an upset, where the worst moment was before the battle. Later, it is a comeback. */
  afterRound: number;
}

/** A win from the lowest chance. */
export interface Upset extends LowPoint {
  /** From 0. */
  battle: number;
  winner: string;
  loser: string;
}

export interface UpsetSearch {
  upset: Upset | null;
  /** Of the battles that had a winner, how many were solved, and how many there were. */
  solved: number;
  decided: number;
}

/** Null if the winner was never well behind, and undefined if the battle is too large to tell. */
export type Finding = LowPoint | null | undefined;

const UPSET_CHANCE = 0.4;

const WORK_FOR_AN_UPSET = 160e6;
const WORK_FOR_A_REPLAYED_ROUND = 60;
/** Or rounding would make an upset of a duel between twins who often draw. */
const MARGIN = 1e-9;

export function lowPointOf(chances: WinChances | undefined, winner: Side): Finding {
  return chances?.reduce<LowPoint | null>((lowest, both, afterRound) => {
    const chance = both[winner];
    const isWellBehind = chance <= UPSET_CHANCE + MARGIN && chance < both[otherSide(winner)] - 2 * MARGIN;
    return isWellBehind && chance < (lowest?.chance ?? 1) ? { chance, afterRound } : lowest;
  }, null);
}

/** `known` has, by battle, what is known already, so that no pairing is solved twice. */
export function biggestUpset(tournament: Tournament, known = new Map<number, Finding>()): UpsetSearch {
  const budget = new Budget(WORK_FOR_AN_UPSET, isSmallTable);
  const solve = (battle: number, winner: Side): Finding => {
    if (!budget.spend(tournament.battles[battle].rounds * WORK_FOR_A_REPLAYED_ROUND)) return undefined;
    const replay = replayBattle(tournament, battle);
    return lowPointOf(
      budget.lend(WORK_FOR_A_BATTLE, (share) => winChances(replay, share)),
      winner,
    );
  };

  const search: UpsetSearch = { upset: null, solved: 0, decided: 0 };
  for (const [battle, { winner, ...fixture }] of tournament.battles.entries()) {
    if (winner === null) continue;
    search.decided++;
    const lowPoint = known.has(battle) ? known.get(battle) : solve(battle, winner);
    if (lowPoint !== undefined) search.solved++;
    if (!lowPoint || lowPoint.chance >= (search.upset?.chance ?? 1)) continue;
    const pairing = pairingAt(tournament.competitors, fixture);
    search.upset = {
      battle,
      winner: pairing[winner].name,
      loser: pairing[otherSide(winner)].name,
      ...lowPoint,
    };
  }
  return search;
}
