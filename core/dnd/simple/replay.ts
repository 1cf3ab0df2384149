import { count } from '../../text/words.js';
import type { ActionLook, FallWords, PartyAction, PartyReplay, Rename } from '../replay.js';
import type { PlayedSession } from '../ruleset.js';
import { hasTeams } from '../sheet/teams.js';
import type { Stop } from './melee.js';
import { FIFTH_EDITION_EXISTS, SIMPLE_RULES } from './narrate-odds.js';
import { describeCharacter, narrateAttacks, narrateRounds, narrateSessionEnding } from './narrate.js';
import { type Attack, type Character, isAlive, type Party } from './party.js';
import { type AttackEvent, replayAttacks } from './session.js';

export interface PlayedSimpleSession extends PlayedSession {
  party: Party;
  attacks: Attack[];
  /** Null unless the session was rolled. */
  stop: Stop | null;
}

interface AttackAction extends PartyAction {
  event: AttackEvent;
}

const LOOKS: Record<AttackEvent['result'], ActionLook> = {
  landed: 'hit',
  'too low': 'miss',
  'not the signature move': 'no effect',
};

const WORDS: FallWords = {
  standing: 'alive',
  fallen: 'dead',
  falls: 'dies',
  fell: 'died',
  felled: 'killed',
  standingHeading: 'Survivors',
  fallenHeading: 'Deaths',
  fallenHeadingOnPage: 'Deaths',
  rule: 'At exactly 0 a character is alive. Death is below 0.',
  countFalls: (falls) => count(falls, 'death'),
};

function rulesLines({ party, seed }: PlayedSimpleSession): string[] {
  if (!party.isEncounter) return [];
  if (seed === null) return ['Simple rules: no critical hits, no spells or healing, and death below 0 HP.'];
  return [SIMPLE_RULES, ...(hasTeams(party.characters) ? [FIFTH_EDITION_EXISTS] : [])];
}

function briefly(event: AttackEvent, characters: Character[]): string {
  const target = characters[event.target];
  const against = `${event.roll} vs AC ${target.armorClass}`;
  const what = {
    landed: `${against}, ${event.damage} damage`,
    'too low': against,
    'not the signature move': `${event.move} does nothing`,
  }[event.result];
  return `${characters[event.attacker].name} → ${target.name}: ${what}${event.oddity ? ` (${event.oddity})` : ''}`;
}

function actionOf(event: AttackEvent): AttackAction {
  const { attacker: actor, target, targetHp, kills } = event;
  return { event, look: LOOKS[event.result], actor, target, targetHp, falls: kills, kills };
}

export function replaySimpleSession(played: PlayedSimpleSession, rename: Rename): PartyReplay<AttackAction> {
  const { party, attacks, hp } = played;
  const characters = rename(party.characters);
  const derived = replayAttacks(party, attacks);
  const rulesChanged = derived.hp.join() !== hp.join();
  const session = { characters, rounds: rulesChanged ? [] : derived.rounds, hp };
  return {
    characters,
    rounds: session.rounds.map((events) => events.map(actionOf)),
    hp,
    rulesChanged,
    words: WORDS,
    rulesLines: rulesLines(played),
    ending: narrateSessionEnding(session, played.stop),
    isStanding: isAlive,
    describe: (at, withHp = true) =>
      describeCharacter({ ...characters[at], ...(!withHp && { hp: undefined }) }),
    narrate: ({ event }) => narrateAttacks([event], characters),
    brief: ({ event }) => [briefly(event, characters)],
    log: () => narrateRounds(session),
  };
}
