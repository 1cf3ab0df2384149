import { battleChart } from '../../../core/duel/chart.js';
import { SIDES } from '../../../core/duel/competitor.js';
import type { BattleReplay } from '../../../core/duel/events.js';
import { BATTLE_RULES_CHANGED, narrateEvents, narrateOutcome, versus } from '../../../core/duel/narrate.js';
import { winChanceChart } from '../../../core/odds/chart.js';
import type { WinChances } from '../../../core/odds/win-chances.js';
import { percent } from '../../../core/text/words.js';
import { narrateBattleAt, narrateSequel } from '../../../core/tournament/narrate.js';
import { pairingAt, replayBattle, type Tournament } from '../../../core/tournament/tournament.js';
import { type Address, followAddress, hashOf } from './address.js';
import { button, element, section } from './dom.js';
import { Player, type Reel, stepWithArrowKeys } from './player.js';
import { saveText } from './saved-copy.js';
import { solveInBackground } from './solver-worker.js';

/** A longer list is slow to open and no use to read. The table of who beat whom leads to the rest. */
const MAX_LISTED_BATTLES = 300;

function reelOf(
  replay: BattleReplay,
  battle: number,
  sequel: string[],
  chances: () => WinChances | undefined,
): Reel {
  const { pairing, rounds, outcome } = replay;
  return {
    battle,
    rounds: rounds.length,
    chart: battleChart(replay),
    chartHeight: 250,
    linesOf: (round) => [
      ...narrateEvents(rounds[round - 1], pairing),
      ...(round === rounds.length ? [narrateOutcome(outcome, pairing), ...sequel] : []),
    ],
    gaugesAfter: (round) =>
      SIDES.map((side) => {
        const { name, hp: full } = pairing[side];
        const hp = Math.max(0, rounds[round - 1].after[side].hp);
        const chance = chances()?.[round][side];
        return {
          name,
          fill: hp / full,
          facts: [`${hp} of ${full} HP`, ...(chance === undefined ? [] : [`${percent(chance)} to win`])],
        };
      }),
  };
}

/** The section in which any battle of a tournament can be replayed. */
export class BattleView {
  readonly node: HTMLElement;
  private readonly picker = element('select', { 'aria-label': 'Battle' });
  private readonly stage = element('div');
  private player: Player | undefined;
  private stopSolving: (() => void) | undefined;
  private battle = 0;

  constructor(private readonly tournament: Tournament) {
    this.picker.addEventListener(
      'change',
      () => (location.hash = hashOf({ battle: Number(this.picker.value) })),
    );
    this.node = section('Replay', element('div', { class: 'controls' }, this.picker), this.stage);
  }

  /** Call once the section is on the page. */
  start(signal: AbortSignal): void {
    stepWithArrowKeys(() => this.player, signal);
    followAddress((address) => this.open(address), signal);
    signal.addEventListener('abort', () => this.unload());
  }

  private unload(): void {
    this.stopSolving?.();
    this.player?.dispose();
    this.player = undefined;
  }

  private open({ battle: wanted, round = 1 }: Address): void {
    const battle = Math.min(wanted ?? 1, this.tournament.battles.length);
    const isNew = battle !== this.battle;
    this.player?.pause();
    if (isNew) this.load(battle);
    this.player?.show(round);
    if (wanted !== undefined && (isNew || round === 1)) this.node.scrollIntoView();
  }

  private load(battle: number): void {
    this.unload();
    this.battle = battle;
    this.listBattlesAround(battle);
    const replay = replayBattle(this.tournament, battle - 1);
    const sequel = [narrateSequel(this.tournament, battle - 1) ?? []].flat();
    const save = button("Save this battle's log", () =>
      saveText(`battle-${battle}.txt`, narrateBattleAt(this.tournament, battle - 1).join('')),
    );
    if (replay.rounds.length === 0) {
      const lines = [
        ...(replay.rulesChanged ? [BATTLE_RULES_CHANGED] : []),
        narrateOutcome(replay.outcome, replay.pairing),
        ...sequel,
      ];
      return this.stage.replaceChildren(...lines.map((line) => element('p', {}, line)));
    }

    let chances: WinChances | undefined;
    const player = (this.player = new Player(reelOf(replay, battle, sequel, () => chances)));
    const status = element('p', { class: 'quiet' }, 'Working out the win chances…');
    this.stage.replaceChildren(player.node, status, save);
    this.stopSolving = solveInBackground(replay, (solved) => {
      chances = solved;
      status.textContent = solved
        ? 'A win chance is exact for that moment, and knows nothing of the dice to come. The arrow keys step too.'
        : 'This pairing is too large for exact win chances. The arrow keys step too.';
      if (solved) player.addChart(winChanceChart(solved), 180);
      player.show();
    });
  }

  private listBattlesAround(battle: number): void {
    const { battles, competitors } = this.tournament;
    const first = Math.max(0, Math.min(battle - MAX_LISTED_BATTLES / 2, battles.length - MAX_LISTED_BATTLES));
    const options = battles.slice(first, first + MAX_LISTED_BATTLES).map((listed, index) => {
      const number = first + index + 1;
      return element(
        'option',
        { value: String(number) },
        `Battle ${number}: ${versus(pairingAt(competitors, listed))}`,
      );
    });
    this.picker.replaceChildren(...options);
    this.picker.value = String(battle);
  }
}
