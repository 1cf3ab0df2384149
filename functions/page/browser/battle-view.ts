import { logFileName } from '../../../core/api/battle-logs.js';
import { battleChart } from '../../../core/duel/chart.js';
import { SIDES } from '../../../core/duel/competitor.js';
import type { BattleReplay } from '../../../core/duel/events.js';
import { BATTLE_RULES_CHANGED, narrateEvents, narrateOutcome, versus } from '../../../core/duel/narrate.js';
import { winChanceChart } from '../../../core/odds/chart.js';
import type { WinChances } from '../../../core/odds/win-chances.js';
import { percent, withCommas } from '../../../core/text/words.js';
import { narrateBattleAt, narrateSequel } from '../../../core/tournament/narrate.js';
import type { Fixture } from '../../../core/tournament/schedule.js';
import { replayBattle, type Tournament } from '../../../core/tournament/tournament.js';
import type { Address } from './address.js';
import { battlePicker, type BattlePicker } from './battle-picker.js';
import { button, element, paragraph, quietLine, section } from './dom.js';
import type { PageTools } from './game-page.js';
import { ReplayPlayer, type Reel, type RoundLine, stepWithArrowKeys } from './player.js';
import { saveText } from './saved-copy.js';
import { solveInBackground } from './solver-worker.js';

/** A smaller chance of a draw would show as under 1%. */
const NOTABLE_DRAW = 0.005;

function reelOf(
  replay: BattleReplay,
  { a, b }: Fixture,
  ending: RoundLine[],
  chances: () => WinChances | undefined,
): Reel {
  const { pairing, rounds, outcome } = replay;
  const isOver = (round: number): boolean => round === rounds.length;
  return {
    rounds: rounds.length,
    chart: battleChart(replay),
    chartHeight: 250,
    linesOf: (round) => [
      ...narrateEvents(rounds[round - 1], pairing).map((text) => ({ text })),
      ...(isOver(round) ? ending : []),
    ],
    gaugesAfter: (round) =>
      SIDES.map((side) => {
        const full = pairing[side].hp;
        const hp = round === 0 ? full : Math.max(0, rounds[round - 1].after[side].hp);
        const chance = chances()?.[round][side];
        const fate = outcome.winner === null ? 'drew' : outcome.winner === side ? 'won' : 'lost';
        const prospect = isOver(round) ? [fate] : chance === undefined ? [] : [`${percent(chance)} to win`];
        return {
          position: [a, b][side],
          paint: side,
          fill: hp / full,
          facts: [`${withCommas(hp)} of ${withCommas(full)} HP`, ...prospect],
        };
      }),
    remarkAfter(round) {
      const [winA, winB] = chances()?.[round] ?? [1, 0];
      return !isOver(round) && 1 - winA - winB >= NOTABLE_DRAW
        ? `${percent(1 - winA - winB)} to be a draw`
        : undefined;
    },
  };
}

/** The section in which any battle of a tournament can be replayed. */
export class BattleView {
  readonly node: HTMLElement;
  private readonly picker: BattlePicker;
  private readonly notice = element('p', { role: 'status' });
  private readonly stage = element('div');
  private player: ReplayPlayer | undefined;
  private stopSolving: (() => void) | undefined;
  private battle = 0;

  /** `marked` is the tournament with marks for names. */
  constructor(
    private readonly tournament: Tournament,
    private readonly marked: Tournament,
    private readonly tools: PageTools,
  ) {
    this.picker = battlePicker(tournament, (battle) => tools.navigation.go({ battle }));
    this.node = section(
      'Replay',
      this.notice,
      element('div', { class: 'controls' }, this.picker.nodes),
      this.stage,
    );
    stepWithArrowKeys(() => this.player, tools.signal);
    tools.signal.addEventListener('abort', () => this.unload());
  }

  /** An address with no battle leaves the replay where it is. One past the end is put right, with a word. */
  open({ battle: wanted, round }: Address): void {
    const { length } = this.tournament.battles;
    const battle = Math.max(1, Math.min(wanted ?? (round === undefined ? this.battle : 1), length));
    this.player?.pause();
    if (battle !== this.battle) this.load(battle);
    const isAsked = wanted !== undefined || round !== undefined;
    const shown = this.player?.show(isAsked ? (round ?? 0) : undefined);
    const isMissing = wanted !== undefined && wanted !== battle;
    this.notice.textContent = isMissing
      ? `There is no battle ${wanted}. This is battle ${battle} of ${withCommas(length)}.`
      : '';
    if (isMissing || (round !== undefined && shown !== round))
      this.tools.navigation.note({ battle, round: round === undefined ? undefined : shown });
  }

  private unload(): void {
    this.stopSolving?.();
    this.player?.dispose();
    this.player = undefined;
  }

  private load(battle: number): void {
    const { tournament, marked, tools } = this;
    this.unload();
    this.battle = battle;
    this.picker.show(battle);
    const replay = replayBattle(marked, battle - 1);
    const ending = [narrateOutcome(replay.outcome, replay.pairing), narrateSequel(marked, battle - 1) ?? []]
      .flat()
      .map((text) => ({ text, standsOut: true }));
    if (replay.rounds.length === 0) {
      const lines = [
        versus(replay.pairing),
        ...(replay.rulesChanged ? [BATTLE_RULES_CHANGED] : []),
        ...ending.map(({ text }) => text),
      ];
      return this.stage.replaceChildren(...lines.map((line) => paragraph(tools.names.linked(line))));
    }

    let chances: WinChances | undefined;
    const reel = { ...reelOf(replay, tournament.battles[battle - 1], ending, () => chances), battle };
    const player = (this.player = new ReplayPlayer(reel, tools.names, tools.navigation));
    const status = quietLine('Working out the win chances…');
    const save = button("Save this battle's log", () =>
      saveText(logFileName({ battle, part: 1 }), narrateBattleAt(tournament, battle - 1).join('')),
    );
    this.stage.replaceChildren(player.node, status, save);
    this.stopSolving = solveInBackground('winChances', replay, (solved) => {
      chances = solved;
      status.textContent = solved
        ? 'A win chance is exact for that moment, and knows nothing of the dice to come.'
        : 'This pairing is too large for exact win chances.';
      if (solved) player.addChart(winChanceChart(solved), 180);
      player.show();
    });
  }
}
