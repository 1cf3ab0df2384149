import { type Attack, type Character, isAlive, lands, type Party } from './party.js';

export interface AttackEvent extends Attack {
  result: 'landed' | 'too low' | 'not the signature move';
  /** What it does if it lands. */
  damage: number;
  /** The target's hit points afterwards. */
  targetHp: number;
  kills: boolean;
  /** It counts all the same: the log is the record of what the table did. */
  oddity: 'by the dead' | 'on the dead' | 'on oneself' | null;
}

export interface Session {
  characters: Character[];
  /** The attacks, round by round. */
  rounds: AttackEvent[][];
  /** Everyone's hit points at the end. */
  hp: number[];
}

function oddityOf({ attacker, target }: Attack, hp: number[]): AttackEvent['oddity'] {
  if (!isAlive(hp[attacker])) return 'by the dead';
  if (!isAlive(hp[target])) return 'on the dead';
  return attacker === target ? 'on oneself' : null;
}

export function resultOf(
  { attacker, move, target, roll }: Attack,
  characters: Character[],
): AttackEvent['result'] {
  if (move !== characters[attacker].signatureMove.name) return 'not the signature move';
  return lands(roll, characters[target].armorClass) ? 'landed' : 'too low';
}

/** Applies one attack to `hp`. */
export function resolveAttack(attack: Attack, characters: Character[], hp: number[]): AttackEvent {
  const { attacker, move, target, roll } = attack;
  const oddity = oddityOf(attack, hp);
  const result = resultOf(attack, characters);
  const damage = attack.damage ?? characters[attacker].signatureMove.damage;
  const wasAlive = isAlive(hp[target]);
  if (result === 'landed') hp[target] -= damage;
  return {
    attacker,
    move,
    target,
    roll,
    damage,
    result,
    targetHp: hp[target],
    kills: wasAlive && !isAlive(hp[target]),
    oddity,
  };
}

export function startingHitPoints(characters: Character[]): number[] {
  return characters.map(({ hp }) => hp);
}

/** Plays the attacks in order. A round ends just before someone would attack a second time in it. */
export function replayAttacks({ characters }: Party, attacks: Attack[]): Session {
  const hp = startingHitPoints(characters);
  const rounds: AttackEvent[][] = [];
  const hasAttacked = new Set<number>();
  for (const attack of attacks) {
    if (rounds.length === 0 || hasAttacked.has(attack.attacker)) {
      rounds.push([]);
      hasAttacked.clear();
    }
    hasAttacked.add(attack.attacker);
    rounds[rounds.length - 1].push(resolveAttack(attack, characters, hp));
  }
  return { characters, rounds, hp };
}
