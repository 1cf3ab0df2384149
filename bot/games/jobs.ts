import { type BalancedRoster, balanceFile } from '../../core/api/balance.js';
import { check } from '../../core/api/check.js';
import { fair } from '../../core/api/fair.js';
import type { Chart } from '../../core/chart/chart.js';
import { battleChart } from '../../core/duel/chart.js';
import type { Competitor, Pairing } from '../../core/duel/competitor.js';
import type { BattleReplay } from '../../core/duel/events.js';
import { matchUps } from '../../core/odds/match-ups.js';
import { type Chances, solvePairing } from '../../core/odds/solver/solve.js';
import { matchChances } from '../../core/odds/title.js';
import { biggestUpset } from '../../core/odds/upset.js';
import { type WinChances, winChances } from '../../core/odds/win-chances.js';
import { Budget } from '../../core/sampling/budget.js';
import type { InputFile } from '../../core/text/decode.js';
import type { Reading } from '../../core/text/problems.js';
import type { Tournament } from '../../core/tournament/tournament.js';
import { bracketPicture, type BracketPicture, chartPicture, portraitPicture } from './pictures.js';

/** The bot's work that can take over 50 ms, and so is done in a worker thread. */
export interface BotJobs {
  check: typeof check;
  fair: typeof fair;
  balance(roster: InputFile): Reading<BalancedRoster>;
  /** For two fair wizards, who are always small enough to solve. */
  duelOdds(pairing: Pairing): Chances | undefined;
  matchUps: typeof matchUps;
  winChances(replay: BattleReplay): WinChances | undefined;
  biggestUpset: typeof biggestUpset;
  matchChances: typeof matchChances;
  bracketPicture(tournament: Tournament): Promise<BracketPicture>;
  portraitPicture(wizards: Competitor[]): Promise<Uint8Array>;
  battlePicture(replay: BattleReplay): Promise<Uint8Array>;
  chartPicture(chart: Chart): Promise<Uint8Array>;
}

export function botJobs(assets: URL): BotJobs {
  return {
    check,
    fair,
    balance: balanceFile,
    duelOdds: (pairing) => solvePairing(pairing, new Budget(Infinity)),
    matchUps,
    winChances,
    biggestUpset,
    matchChances,
    bracketPicture: (tournament) => bracketPicture(tournament, assets),
    portraitPicture: (wizards) => portraitPicture(wizards, assets),
    battlePicture: (replay) => chartPicture(battleChart(replay), assets),
    chartPicture: (chart) => chartPicture(chart, assets),
  };
}
