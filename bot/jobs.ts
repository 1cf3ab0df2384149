import { battleChart, sessionChart } from '../core/chart/series.js';
import {
  biggestUpset,
  type UpsetSearch,
  type WinChances,
  winChances,
} from '../core/duel/odds/win-chances.js';
import type { BattleReplay, Tournament } from '../core/duel/tournament.js';
import type { Session } from '../core/party/session.js';
import { check } from '../core/result/check.js';
import { chartPicture } from './chart-picture.js';

/** The bot's work that can take over 50 ms, and so is done in a worker thread. */
export interface BotJobs {
  check: typeof check;
  winChances(replay: BattleReplay): WinChances | undefined;
  biggestUpset(tournament: Tournament): UpsetSearch;
  battlePicture(replay: BattleReplay): Promise<Uint8Array>;
  sessionPicture(session: Session): Promise<Uint8Array>;
}

export function botJobs(assets: URL): BotJobs {
  return {
    check,
    winChances,
    biggestUpset,
    battlePicture: (replay) => chartPicture(battleChart(replay), assets),
    sessionPicture: (session) => chartPicture(sessionChart(session), assets),
  };
}
