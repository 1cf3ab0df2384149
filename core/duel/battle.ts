import type { Dice } from '../dice.js';
import { MAX_BATTLE_ROUNDS } from '../limits.js';
import type { Pairing } from './competitor.js';
import type { DuelEvent, DuelRound, DuelState, Outcome } from './events.js';
import { type Fighter, newFighter, refresh } from './fighter.js';
import { isStalemate } from './stalemate.js';
import { type Events, flees, takeTurn } from './turn.js';

type End = Pick<Outcome, 'winner' | 'ending'>;

function endByFlight(aFlees: boolean, bFlees: boolean): End {
  return aFlees && bFlees
    ? { winner: null, ending: 'both fled' }
    : { winner: aFlees ? 1 : 0, ending: 'fled' };
}

function playRound(fighters: readonly Fighter[], dice: Dice, events: Events): End | undefined {
  const first = dice.roll(2) - 1;
  for (let turn = 0; turn < 2; turn++) {
    const caster = fighters[first ^ turn];
    const foe = fighters[first ^ turn ^ 1];
    takeTurn(caster, foe, dice, events);
    if (foe.hp < 1) return { winner: caster.side, ending: 'knockout' };
  }

  const a = fighters[0];
  const b = fighters[1];
  const aFlees = a.hp < a.waversBelow && flees(a, dice, events);
  const bFlees = b.hp < b.waversBelow && flees(b, dice, events);
  return aFlees || bFlees ? endByFlight(aFlees, bFlees) : undefined;
}

/** A pairing, set up once for any number of battles. */
export class Arena {
  private readonly fighters: readonly [Fighter, Fighter];
  private readonly stalemate: boolean;

  constructor(pairing: Pairing) {
    this.fighters = [newFighter(pairing[0], 0), newFighter(pairing[1], 1)];
    this.stalemate = isStalemate(pairing);
  }

  /** Plays one battle, adding each round to `log` if there is one. Without it, a round allocates nothing. */
  play(dice: Dice, log?: DuelRound[]): Outcome {
    this.fighters.forEach(refresh);
    if (this.stalemate) return this.outcome({ winner: null, ending: 'stalemate' }, 0);

    for (let round = 1; round <= MAX_BATTLE_ROUNDS; round++) {
      const end = log ? this.playLoggedRound(dice, log) : playRound(this.fighters, dice, undefined);
      if (end) return this.outcome(end, round);
    }
    return this.outcome({ winner: null, ending: 'round cap' }, MAX_BATTLE_ROUNDS);
  }

  private playLoggedRound(dice: Dice, log: DuelRound[]): End | undefined {
    const before = log.at(-1)?.after ?? this.state();
    const events: DuelEvent[] = [];
    const end = playRound(this.fighters, dice, events);
    log.push({ number: log.length + 1, before, events, after: this.state() });
    return end;
  }

  private state(): DuelState {
    const [a, b] = this.fighters.map(({ hp, spellDamage, spellRounds }) => ({
      hp,
      spellDamage,
      spellRounds,
    }));
    return [a, b];
  }

  private outcome({ winner, ending }: End, rounds: number): Outcome {
    const a = this.fighters[0];
    const b = this.fighters[1];
    return { winner, ending, rounds, attacks: [a.attacks, b.attacks], hits: [a.hits, b.hits] };
  }
}
