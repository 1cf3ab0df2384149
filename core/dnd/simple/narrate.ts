import { MAX_ATTACKS, MAX_FILE_BYTES } from '../../limits.js';
import { count, listInWords } from '../../text/words.js';
import { type Survivor, survivors } from '../alive.js';
import type { SessionEnding } from '../replay.js';
import { writeDamage } from '../sheet/damage.js';
import { narrateTeams } from '../sheet/sides.js';
import { groupsOf } from '../sheet/teams.js';
import type { Stop } from './melee.js';
import { type Character, isAlive } from './party.js';
import { type AttackEvent, type Session, startingHitPoints } from './session.js';

const MAX_NAMED_LEADERS = 3;

const STOPS: Record<Stop, string[]> = {
  'one left': [],
  'nobody can hurt': ['The session ended because nobody living can hurt anybody.'],
  'attack limit': [`The session stopped at the limit of ${count(MAX_ATTACKS, 'attack')}.`],
  'size limit': [
    `The session stopped just before session.txt would pass the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`,
  ],
};

function narrateResult({ result, attacker, damage }: AttackEvent, characters: Character[]): string {
  const { signatureMove } = characters[attacker];
  switch (result) {
    case 'landed':
      return `hits for ${damage} damage`;
    case 'too low':
      return 'misses: the roll is too low';
    case 'not the signature move':
      return `does nothing: the signature move is ${signatureMove.name}`;
  }
}

export function narrateAttack(event: AttackEvent, characters: Character[]): string {
  const target = characters[event.target];
  const roll = `roll ${event.roll} against armor class ${target.armorClass}`;
  const oddity = event.oddity ? ` An attack ${event.oddity} still counts.` : '';
  return `${characters[event.attacker].name} uses ${event.move} on ${target.name} (${roll}), and ${narrateResult(event, characters)}.${oddity}`;
}

export function narrateDeath({ attacker, target }: AttackEvent, characters: Character[]): string {
  return `${characters[target].name} dies, killed by ${characters[attacker].name}`;
}

export function narrateAttacks(round: AttackEvent[], characters: Character[]): string[] {
  return round.flatMap((event) => [
    narrateAttack(event, characters),
    ...(event.kills ? [`${narrateDeath(event, characters)}.`] : []),
  ]);
}

export function describeHitPoints(hp: number): string {
  return isAlive(hp) ? String(hp) : `${hp} (dead)`;
}

/** Without `hp`, it leaves the hit points out. */
export function describeCharacter({
  className,
  hp,
  armorClass,
  signatureMove,
  bonus,
  team,
}: Omit<Character, 'hp'> & { hp?: number }): string {
  const toHit = bonus ? `${bonus > 0 ? '+' : ''}${bonus} to hit, ` : '';
  const move = `${signatureMove.name} (${toHit}${writeDamage(signatureMove)} damage)`;
  return [className, hp !== undefined && `HP ${hp}`, `AC ${armorClass}`, move, team && `team ${team}`]
    .filter(Boolean)
    .join(', ');
}

/** One round's plain log. `hp` is everyone's hit points after it. */
function narrateRound({ characters, rounds }: Session, index: number, hp: number[]): string {
  const entry = (position: number): string =>
    `${characters[position].name}: ${describeHitPoints(hp[position])}`;
  const lines = [
    `Round ${index + 1}`,
    ...narrateAttacks(rounds[index], characters),
    ...groupsOf(characters).map(
      ({ name, members }) => `Hit Points${name ? ` (${name})` : ''}:   ${members.map(entry).join('   ')}`,
    ),
  ];
  return `${lines.join('\n')}\n`;
}

/** A session's plain log, in one piece a round. It is lazy, since the whole can be far larger than the input. */
export function* narrateRounds(session: Session): Generator<string> {
  const hp = startingHitPoints(session.characters);
  for (const [index, round] of session.rounds.entries()) {
    for (const { target, targetHp } of round) hp[target] = targetHp;
    yield narrateRound(session, index, hp);
  }
}

function narrateTop(alive: Survivor[]): string {
  if (alive.length === 0) return 'Nobody survives.';
  const points = count(alive[0].hp, 'hit point');
  if (alive.length === 1) return `${alive[0].name} wins, the last one standing, with ${points}.`;
  const leaders = alive.filter(({ hp }) => hp === alive[0].hp).map(({ name }) => name);
  const who = leaders.length > MAX_NAMED_LEADERS ? count(leaders.length, 'character') : listInWords(leaders);
  return `${who} ${leaders.length === 1 ? 'comes' : 'come'} out on top of ${count(alive.length, 'survivor')}, with ${points}.`;
}

export function narrateSessionEnding(session: Session, stop: Stop | null): SessionEnding {
  const { characters, rounds, hp } = session;
  const teams = new Map(characters.map(({ name, team }) => [name, team ? ` (${team})` : '']));
  const alive = survivors(characters, hp, 'h', isAlive);
  const ofTeams = narrateTeams(characters, (position) => isAlive(hp[position]));
  return {
    verdict: [ofTeams?.verdict ?? narrateTop(alive), ...(stop ? STOPS[stop] : [])],
    hasWinner: ofTeams?.hasWinner ?? alive.length > 0,
    survivors: alive.map(
      (survivor) => `${survivor.name}${teams.get(survivor.name)}: ${count(survivor.hp, 'hit point')}`,
    ),
    deaths: rounds
      .flat()
      .filter(({ kills }) => kills)
      .map((event) => narrateDeath(event, characters)),
  };
}
