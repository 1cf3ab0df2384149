// A fight's events as sentences.
import { count, listInWords } from '../../text/words.js';
import { PLAIN_MOVE } from '../simple/party.js';
import type { Ability } from './rules/effects.js';
import type { DeathSaveResult, FightEvent, Taken } from './rules/events.js';

export const ABILITY_NAMES: Record<Ability, string> = {
  str: 'Strength',
  dex: 'Dexterity',
  con: 'Constitution',
  int: 'Intelligence',
  wis: 'Wisdom',
  cha: 'Charisma',
};

type EventOf<Kind extends FightEvent['kind']> = FightEvent & { kind: Kind };

export interface Names {
  actor: string;
  target: string;
}

export function writeTaken({ damage, defence }: Taken): string {
  return `${damage} damage${defence ? ` (${defence})` : ''}`;
}

export function writeAnswer({ answer }: EventOf<'attack'>): string {
  return answer ? `, after ${answer}` : '';
}

function narrateAttack(event: EventOf<'attack'>, { actor, target }: Names): string {
  const { source, roll, armorClass, edge, extras } = event;
  const damage = `${writeTaken(event)}${extras ? `, with ${listInWords(extras)}` : ''}`;
  const result = {
    'natural 1': 'misses with a natural 1',
    miss: 'misses',
    hit: `hits for ${damage}`,
    'critical hit': `lands a critical hit for ${damage}`,
  }[event.result];
  const what = source === PLAIN_MOVE ? 'attacks' : `uses ${source} on`;
  return `${actor} ${what} ${target} (roll ${roll}${edge ? ` with ${edge}` : ''} against armor class ${armorClass}), and ${result}${writeAnswer(event)}.`;
}

function narrateUse({ how, source, slot, damage }: EventOf<'uses'>, actor: string): string {
  const opening = {
    spell: `${actor} casts ${source}${slot ? ` at level ${slot}` : ''}`,
    'lasting spell': `${actor}'s ${source} strikes again`,
    legendary: `${actor} takes a legendary action: ${source}`,
    area: `${actor} uses ${source}`,
    feature: `${actor} uses ${source}`,
  }[how];
  return `${opening}${damage === undefined ? '' : `, for ${damage} damage`}.`;
}

/** `against` names the cause, for a sentence that is read without those before it. */
function narrateSave(
  { ability, roll, dc, isSaved, damage, defence }: EventOf<'save'>,
  target: string,
  against: string,
): string {
  const isTurned = roll === undefined || roll < dc;
  const outcome = isSaved
    ? `${isTurned ? 'still ' : ''}saves`
    : `fails the ${ability ? `${ABILITY_NAMES[ability]} ` : ''}save`;
  const dice = roll === undefined ? 'without a roll' : `roll ${roll} against DC ${dc}`;
  return `${target} ${outcome}${against} (${dice})${damage === undefined ? '' : `, and takes ${writeTaken({ damage, defence })}`}.`;
}

const DEATH_SAVE_WORDS: Record<DeathSaveResult, string> = {
  success: 'succeeds',
  failure: 'fails',
  stable: 'is stable',
  dies: 'dies',
  'gets up': 'gets back up with 1 hit point',
};

export function writeDeathSave({ roll, result }: EventOf<'death save'>): string {
  return roll === 1 && result === 'failure' ? 'fails twice' : DEATH_SAVE_WORDS[result];
}

export function narrateTrait({ does, source }: EventOf<'trait'>, { actor, target }: Names): string {
  return {
    saves: `${actor} uses ${source} to turn a failed save`,
    'stays up': `${actor} stays up, through ${source}`,
    counters: `${actor} stops ${target}'s spell with ${source}`,
    'fails to counter': `${actor} tries ${source} as ${target} starts a spell, and fails`,
  }[does];
}

/** In the log, a save follows the line that says what it is against. Anywhere else, `standsAlone` has it say that itself. */
export function narrateFightEvent(event: FightEvent, names: Names, standsAlone: boolean): string {
  const { actor, target } = names;
  const { source, targetHp } = event;
  switch (event.kind) {
    case 'uses':
      return narrateUse(event, actor);
    case 'attack':
      return narrateAttack(event, names);
    case 'save':
      return narrateSave(event, target, standsAlone || event.ability ? ` against ${actor}'s ${source}` : '');
    case 'damage':
      return `${target} takes ${writeTaken(event)} from ${actor}'s ${source}.`;
    case 'drops':
      return `${actor}'s ${source} takes ${target} to 0 hit points.`;
    case 'heals':
      return event.getsUp
        ? `${actor} uses ${source}, and ${target} gets back up with ${count(targetHp, 'hit point')}.`
        : `${target} regains ${count(event.amount, 'hit point')} through ${source}.`;
    case 'regenerates':
      return `${actor} regenerates ${count(event.amount, 'hit point')}.`;
    case 'recharges':
      return `${actor}'s ${source} recharges.`;
    case 'condition':
      return `${target} is ${listInWords(event.conditions)}, from ${event.actor === event.target ? source : `${actor}'s ${source}`}.`;
    case 'condition ends':
      return `${target} is no longer ${listInWords(event.conditions)} from ${source}.`;
    case 'loses turn':
      return `${actor} is ${event.condition}, and loses the turn.`;
    case 'trait':
      return `${narrateTrait(event, names)}.`;
    case 'loses concentration':
      return `${actor} loses concentration on ${source}.`;
    case 'death save':
      return `${actor} makes a death save (roll ${event.roll}), and ${writeDeathSave(event)}.`;
    case 'killed':
      return `${target} is killed outright by ${actor}'s ${source}.`;
  }
}
