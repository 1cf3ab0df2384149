import { balanceFile } from '../../core/api/balance.js';
import { check } from '../../core/api/check.js';
import { foesIn, withFoeCount } from '../../core/api/encounter.js';
import { fair } from '../../core/api/fair.js';
import { duelInStances } from '../../core/api/stances.js';
import type { Chart } from '../../core/chart/chart.js';
import type { InputFile } from '../../core/text/decode.js';
import type { ChanceBar } from '../../core/text/report.js';
import { battleChart } from '../../core/wizards/duel/chart.js';
import type { Competitor } from '../../core/wizards/duel/competitor.js';
import type { BattleReplay } from '../../core/wizards/duel/events.js';
import { matchChances } from '../../core/wizards/odds/title.js';
import { biggestUpset } from '../../core/wizards/odds/upset.js';
import { winChances } from '../../core/wizards/odds/win-chances.js';
import type { Tournament } from '../../core/wizards/tournament/tournament.js';
import { screenFile } from '../screening/files.js';
import { barsPicture, bracketPicture, chartPicture, looksPicture, portraitPicture } from './pictures.js';

/** The bot's work that can take over 50 ms, and so is done in a worker thread. A job needs only its line here. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- the table is its own type
export function botJobs(assets: URL) {
  return {
    check,
    screenFile,
    foesIn,
    withFoeCount,
    fair,
    balance: (roster: InputFile) => balanceFile(roster),
    duelInStances,
    winChances: (replay: BattleReplay) => winChances(replay),
    biggestUpset,
    matchChances,
    bracketPicture: (tournament: Tournament) => bracketPicture(tournament, assets),
    portraitPicture: (wizards: Competitor[]) => portraitPicture(wizards, assets),
    looksPicture: (wizards: Competitor[]) => looksPicture(wizards, assets),
    battlePicture: (replay: BattleReplay) => chartPicture(battleChart(replay), assets),
    barsPicture: (bars: ChanceBar[]) => barsPicture(bars, assets),
    chartPicture: (chart: Chart) => chartPicture(chart, assets),
  };
}

export type BotJobs = ReturnType<typeof botJobs>;
