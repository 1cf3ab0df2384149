// What kind of line each event deserves. It looks only at what has happened so far, so no line gives a later roll away.
import { otherSide, type Pairing, type Side } from '../duel/competitor.js';
import type { DuelEvent, DuelRound } from '../duel/events.js';
import { chanceToHit, missileDamages } from '../duel/rules.js';
import type { PhraseKind } from './phrases.js';

/** As shares of the target's full hit points. */
const GRAZE = 0.06;
const HEAVY = 0.25;
const NEARLY_DOWN = 0.06;
const MISSES_IN_A_ROW = 3;
/** A spell that can do less than this has no best worth telling. */
const LEAST_NOTABLE_MOST = 5;

export interface Happening {
  kind: PhraseKind;
  by: Side;
  spell: string;
  amount: number;
  /** The foe's hit points afterwards. */
  left: number;
  /** Its caster's hit points afterwards. */
  own: number;
  /** Its caster's misses in a row. */
  times: number;
}

type EventOf<Kind extends DuelEvent['kind']> = DuelEvent & { kind: Kind };

/** Follows one battle, a round at a time. */
export class Watcher {
  private readonly hp: number[];
  private readonly misses = [0, 0];

  constructor(private readonly pairing: Pairing) {
    this.hp = pairing.map(({ hp }) => hp);
  }

  /** The casting of a lasting spell is told with its first strike. */
  watch(round: DuelRound): Happening[] {
    const events = round.events.filter(({ kind }) => kind !== 'environmental');
    return events.map((event) => {
      const { by } = event;
      const foe = otherSide(by);
      const amount = 'damage' in event ? event.damage : event.kind === 'heal' ? event.healed : 0;
      if (event.kind === 'miss') this.misses[by]++;
      if (event.kind === 'heal') this.hp[by] += amount;
      else this.hp[foe] -= amount;
      const kind = this.kindOf(event, round);
      const times = this.misses[by];
      if (event.kind === 'hit') this.misses[by] = 0;
      return {
        kind,
        by,
        spell: 'spell' in event ? event.spell : '',
        amount,
        left: this.hp[foe],
        own: this.hp[by],
        times,
      };
    });
  }

  private kindOf(event: DuelEvent, round: DuelRound): PhraseKind {
    switch (event.kind) {
      case 'hit':
        return this.kindOfHit(event, round);
      case 'miss':
        return this.kindOfMiss(event);
      case 'heal':
        return this.kindOfHeal(event);
      case 'strike':
        return this.kindOfStrike(event, round);
      case 'environmental':
        return 'lasting spell';
      case 'flee':
        return 'flee';
    }
  }

  private kindOfHit({ by, spell, damage }: EventOf<'hit'>, { events, before }: DuelRound): PhraseKind {
    const foe = otherSide(by);
    const full = this.pairing[foe].hp;
    const named = this.pairing[by].attacks.filter(({ name }) => name === spell);
    const most = Math.max(0, ...named.map(({ mostDamage }) => mostDamage));
    if (this.hp[foe] < 1) return 'last blow';
    if (damage === 0) return 'no damage';
    if (this.hp[foe] <= NEARLY_DOWN * full && before[foe].hp > NEARLY_DOWN * full)
      return 'nearly the last blow';
    if (damage === most && most >= LEAST_NOTABLE_MOST) return 'most damage';
    if (damage >= HEAVY * full) return 'heavy hit';
    if (this.misses[by] >= MISSES_IN_A_ROW) return 'hit at last';
    if (damage <= GRAZE * full) return 'graze';
    return events[0].kind === 'hit' && events[0].by === foe && events[0].damage > 0 ? 'answer' : 'hit';
  }

  private kindOfMiss({ by, spell }: EventOf<'miss'>): PhraseKind {
    const isMissile = this.pairing[by].attacks.every(({ name }) => name !== spell);
    const least = isMissile ? missileDamages(this.pairing[by].pow)[0] : 1;
    if (this.canHit(by) && this.hp[otherSide(by)] <= least) return 'missed chance';
    return this.misses[by] >= MISSES_IN_A_ROW ? 'misses in a row' : 'miss';
  }

  private kindOfHeal({ by, healed }: EventOf<'heal'>): PhraseKind {
    if (healed === 0) return 'wasted heal';
    const danger = this.canHit(otherSide(by)) ? this.usualDamage(otherSide(by)) : 0;
    return this.hp[by] - healed <= danger && this.hp[by] > danger && healed > 1 ? 'heal in time' : 'heal';
  }

  private kindOfStrike({ by, again }: EventOf<'strike'>, { after }: DuelRound): PhraseKind {
    if (this.hp[otherSide(by)] < 1) return 'last strike';
    if (!again) return 'lasting spell';
    return after[by].spellRounds === 0 ? 'wears off' : 'strike';
  }

  private canHit(side: Side): boolean {
    return chanceToHit(this.pairing[side].pow, this.pairing[otherSide(side)].def) > 0;
  }

  /** What its best Magic Missile does. */
  private usualDamage(side: Side): number {
    return Math.max(...missileDamages(this.pairing[side].pow));
  }
}
