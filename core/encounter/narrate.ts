import { writeDamage } from '../damage.js';
import type { SessionEnding } from '../party/narrate.js';
import { PLAIN_MOVE } from '../party/party.js';
import { narrateTeams } from '../sheet/sides.js';
import { groupsOf } from '../sheet/teams.js';
import { count } from '../text/words.js';
import { type Creature, isUp, type Strike } from './creature.js';
import { type FightEvent, knocksDown } from './events.js';
import { MAX_FIGHT_ROUNDS } from './fight.js';
import type { PlayedFight } from './play.js';

export const FIFTH_EDITION_RULES = 'Fifth-edition rules (5e).';

const signed = (bonus: number): string => (bonus < 0 ? String(bonus) : `+${bonus}`);

function describeStrikes(attacks: Strike[]): string {
  const texts = attacks.map(
    (strike) => `${strike.name} (${signed(strike.bonus)} to hit, ${writeDamage(strike)} damage)`,
  );
  return [...new Set(texts)]
    .map((text) => ({ text, times: texts.filter((other) => other === text).length }))
    .map(({ text, times }) => (times > 1 ? `${times} × ${text}` : text))
    .join(' and ');
}

/** Without `hp`, it leaves the hit points out. */
export function describeCreature(creature: Omit<Creature, 'hp'> & { hp?: number }): string {
  const { className, hp, armorClass, initiative, save, attacks, area, heal, regeneration, team } = creature;
  const uses = area?.recharge
    ? `recharge ${area.recharge}${area.recharge < 6 ? '-6' : ''}`
    : `${area?.uses}/day`;
  return [
    className,
    hp !== undefined && `HP ${hp}`,
    `AC ${armorClass}`,
    `initiative ${signed(initiative)}`,
    `saves ${signed(save)}`,
    describeStrikes(attacks),
    area &&
      `${area.name} (${writeDamage(area)} damage, DC ${area.dc}, ${count(area.targets, 'target')}, ${uses})`,
    heal && `${heal.name} (heals ${writeDamage(heal.amount)}, ${heal.uses}/day)`,
    regeneration > 0 && `regenerates ${regeneration}`,
    team && `team ${team}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function narrateStrike({ result, damage }: FightEvent & { kind: 'attack' }): string {
  switch (result) {
    case 'natural 1':
      return 'misses with a natural 1';
    case 'miss':
      return 'misses';
    case 'hit':
      return `hits for ${damage} damage`;
    case 'critical hit':
      return `lands a critical hit for ${damage} damage`;
  }
}

export function narrateFightEvent(event: FightEvent, creatures: Creature[]): string {
  const [actor, target] = [creatures[event.actor], creatures[event.target]];
  switch (event.kind) {
    case 'regenerates':
      return `${actor.name} regenerates ${count(event.amount, 'hit point')}.`;
    case 'heals':
      return `${actor.name} uses ${actor.heal?.name}, and ${target.name} gets back up with ${count(event.targetHp, 'hit point')}.`;
    case 'recharges':
      return `${actor.name}'s ${actor.area?.name} recharges.`;
    case 'uses area':
      return `${actor.name} uses ${actor.area?.name}, for ${event.damage} damage.`;
    case 'save':
      return `${target.name} ${event.isSaved ? 'saves' : 'fails the save'} (roll ${event.roll} against DC ${actor.area?.dc}), and takes ${event.damage} damage.`;
    case 'attack': {
      const { name } = actor.attacks[event.strike];
      const what = name === PLAIN_MOVE ? 'attacks' : `uses ${name} on`;
      return `${actor.name} ${what} ${target.name} (roll ${event.roll} against armor class ${target.armorClass}), and ${narrateStrike(event)}.`;
    }
  }
}

export function narrateFall(
  { actor, target }: Pick<FightEvent, 'actor' | 'target'>,
  creatures: Creature[],
): string {
  return `${creatures[target].name} goes down, dropped by ${creatures[actor].name}`;
}

/** The fight's plain log, in one piece a round. */
export function* narrateFightRounds(creatures: Creature[], rounds: FightEvent[][]): Generator<string> {
  const hp = creatures.map((creature) => creature.hp);
  const groups = groupsOf(creatures);
  for (const [index, events] of rounds.entries()) {
    const lines = events.flatMap((event) => {
      hp[event.target] = event.targetHp;
      return [
        narrateFightEvent(event, creatures),
        ...(knocksDown(event) ? [`${narrateFall(event, creatures)}.`] : []),
      ];
    });
    const standing = groups.map(({ name, members }) => {
      const up = members.filter((at) => isUp(hp[at])).map((at) => `${creatures[at].name}: ${hp[at]}`);
      return `Hit Points${name ? ` (${name})` : ''}:   ${up.join('   ') || 'all down'}`;
    });
    yield `${[`Round ${index + 1}`, ...lines, ...standing].join('\n')}\n`;
  }
}

/** The blows that dropped those who are down at the end, in order. */
export function lastFalls({ rounds, hp }: PlayedFight): FightEvent[] {
  const falls = rounds.flat().filter((event) => knocksDown(event) && !isUp(hp[event.target]));
  const lastOf = new Map(falls.map((event) => [event.target, event]));
  return falls.filter((event) => lastOf.get(event.target) === event);
}

export function narrateFightEnding(creatures: Creature[], fight: PlayedFight): SessionEnding {
  const { hp } = fight;
  const up = [...creatures.keys()].filter((at) => isUp(hp[at])).sort((x, y) => hp[y] - hp[x]);
  const alone =
    up.length === 1
      ? {
          verdict: `${creatures[up[0]].name} wins, the last one standing, with ${count(hp[up[0]], 'hit point')}.`,
          hasWinner: true,
        }
      : { verdict: `Nobody has won, and ${up.length} are still standing.`, hasWinner: false };
  const { verdict, hasWinner } = narrateTeams(creatures, (at) => isUp(hp[at])) ?? alone;
  return {
    verdict: [verdict, ...(hasWinner ? [] : [`The fight stopped after ${MAX_FIGHT_ROUNDS} rounds.`])],
    hasWinner,
    survivors: up.map(
      (at) =>
        `${creatures[at].name}${creatures[at].team ? ` (${creatures[at].team})` : ''}: ${count(hp[at], 'hit point')}`,
    ),
    deaths: lastFalls(fight).map((event) => narrateFall(event, creatures)),
  };
}
