import { isUp } from '../encounter/creature.js';
import { type FightEvent, knocksDown } from '../encounter/events.js';
import {
  describeCreature,
  FIFTH_EDITION_RULES,
  lastFalls,
  narrateFall,
  narrateFightEnding,
  narrateFightEvent,
  narrateFightRounds,
} from '../encounter/narrate.js';
import { playFight } from '../encounter/play.js';
import { FIFTH_EDITION_EXISTS, SIMPLE_RULES } from '../party/narrate-odds.js';
import {
  describeCharacter,
  narrateAttacks,
  narrateRounds,
  narrateSessionEnding,
  type SessionEnding,
} from '../party/narrate.js';
import { type Character, isAlive } from '../party/party.js';
import type { AttackEvent } from '../party/session.js';
import { hasTeams } from '../sheet/teams.js';
import { type FightRecord, isFight, replaySession, type SessionRecord, wasRolled } from './record.js';

// A session under either set of rules, in the one shape that Discord, the page and the terminal show.

/** An event, with what every display needs to know of it. */
export interface PartyAction {
  event: AttackEvent | FightEvent;
  actor: number;
  target: number;
  /** The target's hit points afterwards. */
  targetHp: number;
  /** The target dies, or goes down. */
  falls: boolean;
  /** It falls, and does not get back up. */
  kills: boolean;
}

export interface PartyReplay {
  characters: Character[];
  rounds: PartyAction[][];
  /** Everyone's hit points at the end. */
  hp: number[];
  /** As in a `SessionReplay`. */
  rulesChanged: boolean;
  /** What someone who is not standing is called. */
  fallen: 'dead' | 'down';
  isStanding(this: void, hp: number): boolean;
  /** A character's numbers, without its hit points if `withHp` is false. */
  describe(position: number, withHp?: boolean): string;
  /** A sentence for the action, and one more if its target falls. */
  narrate(action: PartyAction): string[];
  ending: SessionEnding;
  /** The plain log, in one piece a round. */
  log(): Iterable<string>;
}

type Rename = <T extends { name: string }>(people: T[]) => T[];

function replayOfFight({ party, options, seed, hp }: FightRecord, rename: Rename): PartyReplay {
  const characters = rename(party.characters);
  const derived = playFight(characters, options.targets, seed);
  const rounds = derived?.hp.join() === hp.join() ? derived.rounds : undefined;
  const fight = { rounds: rounds ?? [], hp };
  const last = new Set(lastFalls(fight));
  return {
    characters,
    rounds: fight.rounds.map((events) =>
      events.map((event) => ({
        event,
        actor: event.actor,
        target: event.target,
        targetHp: event.targetHp,
        falls: knocksDown(event),
        kills: last.has(event),
      })),
    ),
    hp,
    rulesChanged: !rounds,
    fallen: 'down',
    isStanding: isUp,
    describe: (at, withHp = true) =>
      describeCreature({ ...characters[at], ...(!withHp && { hp: undefined }) }),
    narrate: (action) => [
      narrateFightEvent(action.event as FightEvent, characters),
      ...(action.falls ? [`${narrateFall(action, characters)}.`] : []),
    ],
    ending: narrateFightEnding(characters, fight),
    log: () => narrateFightRounds(characters, fight.rounds),
  };
}

/** `rename` gives the characters other names for the words, as the page does to turn them into links. */
export function replayParty(record: SessionRecord, rename: Rename = (people) => people): PartyReplay {
  if (isFight(record)) return replayOfFight(record, rename);
  const characters = rename(record.party.characters);
  const session = { ...replaySession(record), characters };
  return {
    ...session,
    rounds: session.rounds.map((events) =>
      events.map((event) => ({
        event,
        actor: event.attacker,
        target: event.target,
        targetHp: event.targetHp,
        falls: event.kills,
        kills: event.kills,
      })),
    ),
    fallen: 'dead',
    isStanding: isAlive,
    describe: (at, withHp = true) =>
      describeCharacter({ ...characters[at], ...(!withHp && { hp: undefined }) }),
    narrate: ({ event }) => narrateAttacks([event as AttackEvent], characters),
    ending: narrateSessionEnding(session, record.stop),
    log: () => narrateRounds(session),
  };
}

/** Which rules were used. The original exercise's files have only one set, and get no such line. */
export function rulesLines(record: SessionRecord): string[] {
  if (isFight(record))
    return [
      `${FIFTH_EDITION_RULES} ${record.options.targets === 'weakest' ? 'Everyone gangs up on the weakest foe.' : 'Attacks are spread at random.'}`,
    ];
  if (!record.party.isEncounter) return [];
  if (!wasRolled(record))
    return ['Simple rules: no critical hits, no spells or healing, and death below 0 HP.'];
  return [SIMPLE_RULES, ...(hasTeams(record.party.characters) ? [FIFTH_EDITION_EXISTS] : [])];
}
