import type { PartyAction, PartyReplay } from '../../../core/api/party-replay.js';
import type { Creature } from '../../../core/encounter/creature.js';
import type { FightEvent } from '../../../core/encounter/events.js';
import type { Character } from '../../../core/party/party.js';
import type { AttackEvent } from '../../../core/party/session.js';
import { count } from '../../../core/text/words.js';
import { md, type MessageLine } from '../../format/markdown.js';

// What happened in a round, a short line each. The introduction has named everyone's attacks.

const ICONS: Record<AttackEvent['result'], string> = {
  landed: '💥',
  'too low': '🛡️',
  'not the signature move': '💨',
};

function attackLine(
  { attacker, target, move, roll, result, damage, oddity }: AttackEvent,
  characters: Character[],
): MessageLine {
  const against = `${roll} vs AC ${characters[target].armorClass}`;
  const what = {
    landed: `${against}, ${damage} damage`,
    'too low': against,
    'not the signature move': `${move} does nothing`,
  }[result];
  return md`${ICONS[result]} ${characters[attacker].name} → ${characters[target].name}: ${what}${oddity ? ` (${oddity})` : ''}`;
}

function strikeLine(
  { result, roll, damage }: FightEvent & { kind: 'attack' },
  actor: Creature,
  target: Creature,
): MessageLine {
  const who = md`${actor.name} → ${target.name}`;
  switch (result) {
    case 'natural 1':
      return md`🛡️ ${who}: natural 1`;
    case 'miss':
      return md`🛡️ ${who}: ${roll} vs AC ${target.armorClass}`;
    case 'hit':
      return md`💥 ${who}: ${roll} vs AC ${target.armorClass}, ${damage} damage`;
    case 'critical hit':
      return md`🎯 ${who}: **critical hit**, ${damage} damage`;
  }
}

function fightLine(event: FightEvent, creatures: Creature[]): MessageLine {
  const [actor, target] = [creatures[event.actor], creatures[event.target]];
  switch (event.kind) {
    case 'regenerates':
      return md`💚 ${actor.name} regenerates ${event.amount}`;
    case 'heals':
      return md`💚 ${actor.name} uses ${actor.heal?.name ?? ''}: **${target.name} gets up** with ${event.targetHp} HP`;
    case 'recharges':
      return md`🔄 ${actor.name}'s ${actor.area?.name ?? ''} recharges`;
    case 'uses area':
      return md`🔥 ${actor.name} uses **${actor.area?.name ?? ''}** (DC ${actor.area?.dc ?? 0})`;
    case 'save':
      return md`↳ ${target.name} ${event.isSaved ? 'saves' : 'fails'} with ${event.roll}, ${event.damage} damage`;
    case 'attack':
      return strikeLine(event, actor, target);
  }
}

export function actionLine({ event, falls }: PartyAction, { characters }: PartyReplay): MessageLine {
  return 'kind' in event
    ? md`${fightLine(event, characters as Creature[])}${falls ? md` 💀 **goes down**` : ''}`
    : md`${attackLine(event, characters)}${falls ? md` 💀 **dies**` : ''}`;
}

/** Several actions in a sentence. */
export function gistOf(
  actions: PartyAction[],
  hp: number[],
  { fallen, isStanding }: PartyReplay,
): MessageLine {
  const results = actions.flatMap(({ event }) => ('result' in event ? [event.result] : []));
  const landed = results.filter((result) => ['landed', 'hit', 'critical hit'].includes(result)).length;
  const ofKind = (kind: FightEvent['kind']): number =>
    actions.filter(({ event }) => 'kind' in event && event.kind === kind).length;
  const falls = actions.filter((action) => action.falls).length;
  const critical = results.filter((result) => result === 'critical hit').length;
  const parts = [
    count(results.length, 'attack'),
    `${landed} landed${critical > 0 ? ` (${critical} critical)` : ''}`,
    ...(ofKind('uses area') > 0 ? [count(ofKind('uses area'), 'area attack')] : []),
    fallen === 'dead' ? count(falls, 'death') : `${falls} went down`,
    ...(ofKind('heals') > 0 ? [`${ofKind('heals')} got up`] : []),
  ];
  return md`${parts.join(', ')}. ${count(hp.filter(isStanding).length, 'character')} still standing.`;
}
