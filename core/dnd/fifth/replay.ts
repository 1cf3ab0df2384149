import type { FallWords, PartyReplay, Rename } from '../replay.js';
import type { PlayedSession, Targeting } from '../ruleset.js';
import { briefFightEvent, lookOfEvent } from './brief-event.js';
import { describeBriefly } from './describe.js';
import {
  FIFTH_EDITION_RULES,
  type FightAction,
  narrateFightAction,
  narrateFightEnding,
  narrateFightRounds,
} from './narrate.js';
import { playFight } from './play.js';
import { type Creature, type Encounter, isUp } from './rules/creature.js';
import type { FightEvent } from './rules/events.js';

/** Its rounds are derived from its seed. */
export interface PlayedEncounter extends PlayedSession {
  options: PlayedSession['options'] & { targets: Targeting };
  party: Encounter;
  seed: string;
}

const WORDS: FallWords = {
  standing: 'up',
  fallen: 'down',
  falls: 'goes down',
  fell: 'went down',
  felled: 'dropped',
  standingHeading: 'Still up',
  fallenHeading: 'Down',
  fallenHeadingOnPage: 'Who is down',
  rule: 'At 0 hit points a creature is down.',
  countFalls: (falls) => `${falls} went down`,
};

const TARGETING_LINES: Record<Targeting, string> = {
  random: 'Attacks are spread at random.',
  weakest: 'Everyone gangs up on the weakest foe.',
  usual: 'The party gangs up on the weakest foe, and its foes spread their attacks.',
};

/** Marks who falls at each event, and whose fall is their last. */
function actionsOf(rounds: FightEvent[][], characters: Creature[]): FightAction[][] {
  const hp = characters.map((creature) => creature.hp);
  const lastFalls = new Map<number, FightAction>();
  const actionOf = (event: FightEvent): FightAction => {
    const { actor, target, targetHp } = event;
    const falls = isUp(hp[target]) && !isUp(targetHp);
    const action = { event, look: lookOfEvent(event), actor, target, targetHp, falls, kills: false };
    hp[target] = targetHp;
    if (falls) lastFalls.set(target, action);
    return action;
  };
  const actions = rounds.map((events) => events.map(actionOf));
  for (const [target, fall] of lastFalls) fall.kills = !isUp(hp[target]);
  return actions;
}

export function replayEncounter(
  { party, options, seed, hp }: PlayedEncounter,
  rename: Rename,
): PartyReplay<FightAction> {
  const characters = rename(party.characters);
  const derived = playFight(party, options.targets, seed);
  const events = derived?.hp.join() === hp.join() ? derived.rounds : undefined;
  const rounds = actionsOf(events ?? [], characters);
  return {
    characters,
    rounds,
    hp,
    rulesChanged: !events,
    words: WORDS,
    rulesLines: [`${FIFTH_EDITION_RULES} ${TARGETING_LINES[options.targets]}`],
    ending: narrateFightEnding(characters, rounds, hp),
    isStanding: isUp,
    describe: (at, withHp) => describeBriefly(characters[at], party.statistics[characters[at].kind], withHp),
    narrate: (action) => narrateFightAction(action, characters, true),
    brief: ({ event, actor, target }) =>
      briefFightEvent(event, { actor: characters[actor].name, target: characters[target].name }),
    log: () => narrateFightRounds(characters, rounds),
  };
}
