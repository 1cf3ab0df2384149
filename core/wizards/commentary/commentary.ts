// A battle told for an audience. The wording has dice of its own, so every surface says the same, and no result depends on it.
import { percent, withCommas } from '../../text/words.js';
import { otherSide, type Side } from '../duel/competitor.js';
import type { BattleReplay } from '../duel/events.js';
import type { WinChances } from '../odds/win-chances.js';
import { battleDice, type Tournament } from '../tournament/tournament.js';
import { callOutsIn } from './call-outs.js';
import { type Happening, Watcher } from './happenings.js';
import type { PhraseKind } from './phrases.js';
import { fill, type Gaps, Wording } from './wording.js';

// oxfmt-ignore
const ICONS: Record<PhraseKind, string> = {
  'no damage': '✨', graze: '✨', hit: '💥', answer: '💥', 'hit at last': '💥', 'heavy hit': '☄️', 'most damage': '🎯',
  'nearly the last blow': '☄️', 'last blow': '💀', miss: '💨', 'misses in a row': '💨', 'missed chance': '💨',
  heal: '💚', 'heal in time': '💚', 'wasted heal': '💚', 'lasting spell': '🌩️', strike: '🔥', 'wears off': '🔥', 'last strike': '💀',
  flee: '🏃', 'takes the lead': '📣', swing: '📣', 'last hit points': '📣',
};

export interface Comment {
  by: Side;
  /** With its icon. */
  text: string;
}

/** Makes a name or a spell's name fit where it is shown. */
type Fit = (text: string) => string;

const AS_IT_IS: Fit = (text) => text;

export class Commentary {
  private readonly rounds: (Happening & { phrase: string })[][] = [];
  private readonly watcher: Watcher;
  private readonly wording: Wording;
  private callOuts: Map<number, { kind: PhraseKind; side: Side; phrase: string }> | undefined;

  /** `replay` is of the tournament's battle at `index`. */
  constructor(
    private readonly tournament: Tournament,
    private readonly index: number,
    private readonly replay: BattleReplay,
  ) {
    this.watcher = new Watcher(replay.pairing);
    this.wording = this.wordingFor('commentary');
  }

  /** `round` is from 1. */
  lines(round: number, fit = AS_IT_IS): Comment[] {
    while (this.rounds.length < round) {
      const happenings = this.watcher.watch(this.replay.rounds[this.rounds.length]);
      this.rounds.push(happenings.map((one) => ({ ...one, phrase: this.wording.next(one.kind) })));
    }
    return this.rounds[round - 1].map(({ kind, by, phrase, spell, amount, left, own, times }) => {
      const numbers = {
        amount: withCommas(amount),
        left: withCommas(left),
        own: withCommas(own),
        times: withCommas(times),
      };
      const gaps = { ...this.namesFor(by, fit), ...numbers, spell: fit(spell) };
      return { by, text: `${ICONS[kind]} ${fill(phrase, gaps)}` };
    });
  }

  /** Most rounds have none, and none has one without the chances. */
  callOut(round: number, chances: WinChances | undefined, fit = AS_IT_IS): string | undefined {
    if (!chances) return undefined;
    const wording = this.callOuts ? undefined : this.wordingFor('call-outs');
    if (wording) {
      const moments = [...callOutsIn(this.replay, chances)];
      this.callOuts = new Map(
        moments.map(([at, moment]) => [at, { ...moment, phrase: wording.next(moment.kind) }]),
      );
    }
    const found = this.callOuts?.get(round);
    if (!found) return undefined;
    const { kind, side, phrase } = found;
    const figures = {
      chance: percent(chances[round][side]),
      before: percent(chances[round - 1][side]),
      own: withCommas(this.replay.rounds[round - 1].after[side].hp),
    };
    return `${ICONS[kind]} ${fill(phrase, { ...this.namesFor(side, fit), ...figures })}`;
  }

  private wordingFor(stream: string): Wording {
    return new Wording(battleDice(this.tournament.seed, this.tournament.battles[this.index], stream));
  }

  private namesFor(side: Side, fit: Fit): Gaps {
    const { pairing } = this.replay;
    return { who: fit(pairing[side].name), foe: fit(pairing[otherSide(side)].name) };
  }
}
