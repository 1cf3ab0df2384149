// A fight's events in a few words each, and the look that each has.
import { listInWords } from '../../text/words.js';
import type { ActionLook, Phrase } from '../replay.js';
import { PLAIN_MOVE } from '../simple/party.js';
import { type Names, narrateTrait, writeAnswer, writeDeathSave, writeTaken } from './narrate-event.js';
import type { FightEvent } from './rules/events.js';

const USE_LOOKS = {
  spell: 'spell',
  'lasting spell': 'spell',
  legendary: 'legendary',
  area: 'area',
  feature: 'feature',
} as const;

export function lookOfEvent(event: FightEvent): ActionLook {
  switch (event.kind) {
    case 'uses':
      return USE_LOOKS[event.how];
    case 'attack':
      return event.result === 'natural 1' ? 'miss' : event.result;
    case 'heals':
      return event.getsUp ? 'gets up' : 'healing';
    case 'death save':
      if (event.result === 'dies') return 'death';
      return event.result === 'gets up' ? 'gets up' : 'death save';
    case 'save':
      return 'save';
    case 'damage':
    case 'drops':
      return 'damage';
    case 'regenerates':
      return 'healing';
    case 'recharges':
      return 'recharge';
    case 'condition':
    case 'loses turn':
      return 'condition';
    case 'condition ends':
    case 'loses concentration':
      return 'wears off';
    case 'trait':
      return 'reaction';
    case 'killed':
      return 'death';
  }
}

function briefAttack(event: FightEvent & { kind: 'attack' }, { actor, target }: Names): Phrase {
  const { source, roll, armorClass, extras } = event;
  const who = `${actor} → ${target}${source === PLAIN_MOVE ? '' : `, ${source}`}: `;
  const damage = `, ${writeTaken(event)}${extras ? ` with ${listInWords(extras)}` : ''}${writeAnswer(event)}`;
  switch (event.result) {
    case 'natural 1':
      return [`${who}natural 1`];
    case 'miss':
      return [`${who}${roll} vs AC ${armorClass}${writeAnswer(event)}`];
    case 'hit':
      return [`${who}${roll} vs AC ${armorClass}${damage}`];
    case 'critical hit':
      return [who, { stressed: 'critical hit' }, damage];
  }
}

function briefUse({ how, source, slot, dc }: FightEvent & { kind: 'uses' }, actor: string): Phrase {
  const verb = {
    spell: ' casts ',
    'lasting spell': "'s ",
    legendary: ', legendary: ',
    area: ' uses ',
    feature: ' uses ',
  }[how];
  const details = [slot && `level ${slot}`, dc && `DC ${dc}`].filter(Boolean).join(', ');
  return [
    actor + verb,
    { stressed: source },
    `${how === 'lasting spell' ? ' again' : ''}${details && ` (${details})`}`,
  ];
}

export function briefFightEvent(event: FightEvent, names: Names): Phrase {
  const { actor, target } = names;
  const { source } = event;
  switch (event.kind) {
    case 'uses':
      return briefUse(event, actor);
    case 'attack':
      return briefAttack(event, names);
    case 'save': {
      const { isSaved, roll, damage, defence } = event;
      const taken = damage === undefined ? '' : `, ${writeTaken({ damage, defence })}`;
      return [`${target} ${isSaved ? 'saves' : 'fails'}${roll === undefined ? '' : ` with ${roll}`}${taken}`];
    }
    case 'damage':
      return [`${target} takes ${writeTaken(event)} from ${source}`];
    case 'drops':
      return [`${source} drops ${target}`];
    case 'heals':
      return event.getsUp
        ? [`${actor} uses ${source}: `, { stressed: `${target} gets up` }, ` with ${event.targetHp} HP`]
        : [`${target} regains ${event.amount} with ${source}`];
    case 'regenerates':
      return [`${actor} regenerates ${event.amount}`];
    case 'recharges':
      return [`${actor}'s ${source} recharges`];
    case 'condition':
      return [`${target} is `, { stressed: listInWords(event.conditions) }, ` (${source})`];
    case 'condition ends':
      return [`${target} is no longer ${listInWords(event.conditions)} (${source})`];
    case 'loses turn':
      return [`${actor} is ${event.condition}, and loses the turn`];
    case 'trait':
      return [narrateTrait(event, names)];
    case 'loses concentration':
      return [`${actor}'s ${source} ends`];
    case 'death save': {
      const words = writeDeathSave(event);
      return [
        `${actor}'s death save, ${event.roll}: `,
        event.result === 'dies' || event.result === 'gets up' ? { stressed: words } : words,
      ];
    }
    case 'killed':
      return [{ stressed: `${target} is killed outright` }, ` by ${source}`];
  }
}
