import type { Dice } from '../dice.js';
import { MAX_BATTLE_ROUNDS } from '../limits.js';
import type { Pairing, Side } from './competitor.js';
import type { DuelEvent, DuelRound, DuelState, Outcome, SideState } from './events.js';
import { isStalemate } from './stalemate.js';
import { type Emit, enterBattle, type Fighter, flees, takeTurn } from './turn.js';

type End = Pick<Outcome, 'winner' | 'ending'>;

function stateOf({ hp, spellDamage, spellRounds }: SideState): SideState {
  return { hp, spellDamage, spellRounds };
}

function playRound(a: Fighter, b: Fighter, roll: Dice, emit: Emit): End | undefined {
  const aIsFirst = roll(2) === 1;
  const first = aIsFirst ? a : b;
  const second = aIsFirst ? b : a;

  takeTurn(first, second, roll, emit);
  if (second.hp < 1) return { winner: first.side, ending: 'knockout' };
  takeTurn(second, first, roll, emit);
  if (first.hp < 1) return { winner: second.side, ending: 'knockout' };

  const aFlees = flees(a, roll, emit);
  const bFlees = flees(b, roll, emit);
  if (aFlees && bFlees) return { winner: null, ending: 'both fled' };
  if (aFlees || bFlees) return { winner: aFlees ? b.side : a.side, ending: 'fled' };
  return undefined;
}

function playLoggedRound(a: Fighter, b: Fighter, roll: Dice, log: DuelRound[]): End | undefined {
  const before: DuelState = log.at(-1)?.after ?? [stateOf(a), stateOf(b)];
  const events: DuelEvent[] = [];
  const end = playRound(a, b, roll, (event) => events.push(event));
  log.push({ number: log.length + 1, before, events, after: [stateOf(a), stateOf(b)] });
  return end;
}

function outcome(
  a: Fighter,
  b: Fighter,
  winner: Side | null,
  ending: End['ending'],
  rounds: number,
): Outcome {
  return { winner, ending, rounds, attacks: [a.attacks, b.attacks], hits: [a.hits, b.hits] };
}

/** Plays one battle, adding each round to `log` if there is one. Without it, a round allocates nothing. */
export function playBattle(pairing: Pairing, roll: Dice, log?: DuelRound[]): Outcome {
  const a = enterBattle(pairing[0], 0);
  const b = enterBattle(pairing[1], 1);
  if (isStalemate(pairing)) return outcome(a, b, null, 'stalemate', 0);

  for (let round = 1; round <= MAX_BATTLE_ROUNDS; round++) {
    const end = log ? playLoggedRound(a, b, roll, log) : playRound(a, b, roll, undefined);
    if (end) return outcome(a, b, end.winner, end.ending, round);
  }
  return outcome(a, b, null, 'round cap', MAX_BATTLE_ROUNDS);
}
