import { MAX_BATTLE_ROUNDS } from '../../limits.js';
import { count } from '../../text/words.js';
import { type Competitor, otherSide, type Pairing } from './competitor.js';
import type { BattleReplay, DuelEvent, DuelRound, BattleOutcome } from './events.js';

export const BATTLE_RULES_CHANGED =
  'A rule has been corrected since this battle was played, so its rounds cannot be shown. The stored outcome stands.';

const points = (amount: number, kind = ''): string => `${amount} ${kind}${amount === 1 ? 'point' : 'points'}`;

function narrateEvent(event: DuelEvent, pairing: Pairing, opensRound: boolean): string {
  const { name } = pairing[event.by];
  const casts = (spell: string): string => `${name} casts ${spell}${opensRound ? ' first' : ''}`;
  switch (event.kind) {
    case 'hit':
      return `${casts(event.spell)}, and hits for ${points(event.damage)} of damage`;
    case 'miss':
      return `${casts(event.spell)}, and misses.`;
    case 'heal':
      return `${casts('a healing spell')}, and regains ${points(event.healed, 'hit ')}`;
    case 'environmental':
      return `${casts(event.spell)}.`;
    case 'strike':
      return `${name}'s ${event.spell} spell inflicts ${event.again ? 'another ' : ''}${points(event.damage)} of damage`;
    case 'flee':
      return `${name} flees the battle.`;
  }
}

function narrateEvents({ events }: DuelRound, pairing: Pairing): string[] {
  return events.map((event, index) => narrateEvent(event, pairing, index === 0));
}

export function versus([a, b]: Pairing): string {
  return `${a.name} vs. ${b.name}`;
}

/** How a battle ended, to follow the name of its winner or the word "draw". */
export function narrateHowItEnded({ ending, winner }: BattleOutcome, pairing: Pairing): string {
  switch (ending) {
    case 'knockout':
      return 'by knockout';
    case 'fled':
      return `${pairing[otherSide(winner ?? 0)].name} fled`;
    case 'both fled':
      return 'both fled';
    case 'stalemate':
      return 'neither can hurt the other, and neither will flee';
    case 'round cap':
      return `both still stand after ${count(MAX_BATTLE_ROUNDS, 'round')}`;
  }
}

export function narrateOutcome(outcome: BattleOutcome, pairing: Pairing): string {
  return outcome.winner === null
    ? `The battle is a draw: ${narrateHowItEnded(outcome, pairing)}`
    : `${pairing[outcome.winner].name} has won the battle`;
}

/** A battle's plain log, in one piece a round. The first also names the battle, and the last ends it. */
export function narrateBattle({ pairing, outcome, rounds, rulesChanged }: BattleReplay): string[] {
  const [a, b] = pairing;
  const pieces = rounds.map((round) => [
    `Round ${round.number}`,
    `Current Hit Points:   ${a.name}: ${round.before[0].hp}   ${b.name}: ${round.before[1].hp}`,
    ...narrateEvents(round, pairing),
  ]);
  if (pieces.length === 0) pieces.push(rulesChanged ? [BATTLE_RULES_CHANGED] : []);
  pieces[0].unshift(versus(pairing));
  pieces[pieces.length - 1].push(narrateOutcome(outcome, pairing));
  return pieces.map((lines) => `${lines.join('\n')}\n`);
}

export function describeStats({ pow, def, hp }: Competitor): string {
  return `POW ${pow}, DEF ${def}, HP ${hp}`;
}

export function describeSpells({ attacks, heals, environmentals, wimpyChances }: Competitor): string[] {
  return [
    ...attacks.map(
      (spell) => `Attack: ${spell.name}, ${spell.chance}% chance, up to ${spell.mostDamage} damage`,
    ),
    ...heals.map(
      (spell) => `Heal: ${spell.chance}% chance, up to ${spell.mostHealed}, below ${spell.threshold} HP`,
    ),
    ...environmentals.map(
      (spell) =>
        `Environmental: ${spell.name}, ${spell.chance}% chance, ${spell.damage} damage for ${count(spell.rounds, 'round')}`,
    ),
    ...wimpyChances.map((wimpy) => `Flee: ${wimpy.chance}% chance, below ${wimpy.threshold} HP`),
  ];
}
