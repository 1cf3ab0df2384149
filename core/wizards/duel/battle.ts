import type { Dice } from '../../dice.js';
import { MAX_BATTLE_ROUNDS } from '../../limits.js';
import type { Pairing } from './competitor.js';
import type { DuelEvent, DuelRound, DuelState, BattleOutcome } from './events.js';
import { type Fighter, newFighter, refresh } from './fighter.js';
import { isStalemate } from './stalemate.js';
import { type Events, flees, takeTurn } from './turn.js';

type End = Pick<BattleOutcome, 'winner' | 'ending' | 'rounds'>;

function endByFlight(a: Fighter, b: Fighter, rounds: number, dice: Dice, events: Events): End | undefined {
  const aFlees = flees(a, dice, events);
  const bFlees = flees(b, dice, events);
  if (aFlees && bFlees) return { winner: null, ending: 'both fled', rounds };
  return aFlees || bFlees ? { winner: aFlees ? b.side : a.side, ending: 'fled', rounds } : undefined;
}

/** Plays rounds `from` to `to`. Undefined if the battle is not over by then. */
function playRounds(
  fighters: readonly Fighter[],
  from: number,
  to: number,
  dice: Dice,
  events: Events,
): End | undefined {
  const a = fighters[0];
  const b = fighters[1];
  for (let round = from; round <= to; round++) {
    const first = dice.roll(2) - 1;
    let caster = fighters[first];
    let foe = fighters[1 - first];
    for (let turn = 0; turn < 2; turn++) {
      takeTurn(caster, foe, dice, events);
      if (foe.hp < 1) return { winner: caster.side, ending: 'knockout', rounds: round };
      const next = foe;
      foe = caster;
      caster = next;
    }
    const end =
      a.hp < a.waversBelow || b.hp < b.waversBelow ? endByFlight(a, b, round, dice, events) : undefined;
    if (end) return end;
  }
  return undefined;
}

/** A pairing, set up once for any number of battles. */
export class Arena {
  private readonly fighters: readonly [Fighter, Fighter];
  private readonly stalemate: boolean;

  constructor(pairing: Pairing) {
    this.fighters = [newFighter(pairing, 0), newFighter(pairing, 1)];
    this.stalemate = isStalemate(pairing);
  }

  /** Plays one battle, adding each round to `log` if there is one. Without it, a round allocates nothing. */
  play(dice: Dice, log?: DuelRound[]): BattleOutcome {
    refresh(this.fighters[0]);
    refresh(this.fighters[1]);
    if (this.stalemate) return this.outcome({ winner: null, ending: 'stalemate', rounds: 0 });
    const end = log
      ? this.playLogged(dice, log)
      : playRounds(this.fighters, 1, MAX_BATTLE_ROUNDS, dice, undefined);
    return this.outcome(end ?? { winner: null, ending: 'round cap', rounds: MAX_BATTLE_ROUNDS });
  }

  /** The share of its hit points that each side had when the last battle ended. */
  sharesLeft(): number[] {
    return this.fighters.map(({ hp, competitor }) => Math.max(0, hp) / competitor.hp);
  }

  private playLogged(dice: Dice, log: DuelRound[]): End | undefined {
    let before = this.state();
    for (let number = 1; number <= MAX_BATTLE_ROUNDS; number++) {
      const events: DuelEvent[] = [];
      const end = playRounds(this.fighters, number, number, dice, events);
      const after = this.state();
      log.push({ number, before, events, after });
      if (end) return end;
      before = after;
    }
    return undefined;
  }

  private state(): DuelState {
    const [a, b] = this.fighters.map(({ hp, spellDamage, spellRounds }) => ({
      hp,
      spellDamage,
      spellRounds,
    }));
    return [a, b];
  }

  private outcome({ winner, ending, rounds }: End): BattleOutcome {
    const a = this.fighters[0];
    const b = this.fighters[1];
    return { winner, ending, rounds, attacks: [a.attacks, b.attacks], hits: [a.hits, b.hits] };
  }
}
