import { MAX_ATTACKS } from '../../limits.js';
import { refusal } from '../../text/problems.js';
import { count } from '../../text/words.js';
import { writeEnding } from '../replay.js';
import type { Ruleset } from '../ruleset.js';
import { creatureData, describeFully } from './describe.js';
import { describeEncounterOdds } from './narrate-odds.js';
import { type EncounterOdds, sampleEncounterOdds } from './odds.js';
import { defaultTargeting, playFight } from './play.js';
import { type PlayedEncounter, replayEncounter } from './replay.js';
import { type Encounter, isUp } from './rules/creature.js';

export interface EncounterInput {
  party: Encounter;
}

/** Odds from fewer fights would say nothing. */
const MIN_FIGHTS = 20;

const TOO_LONG = `This fight is over the limit of ${count(MAX_ATTACKS, 'attack')}, saves and other actions. Use fewer creatures, or fewer hit points.`;

export const FIGHT_RECORD_VERSION = 4;

export const fifth: Ruleset<EncounterInput, PlayedEncounter, EncounterOdds> = {
  logFile: { name: 'fight.txt', usualPath: 'fight.txt' },
  isStanding: isUp,

  describe: ({ party: { characters, statistics } }) => ({
    contents: `${count(characters.length, 'creature')}, under the fifth-edition rules (5e)`,
    lines: characters.map((creature) => describeFully(creature, statistics[creature.kind])),
    creatures: characters.map((creature) => creatureData(creature, statistics[creature.kind])),
  }),

  play({ party }, { fileName, seed, strict, sort, targets = defaultTargeting(party) }) {
    const fight = playFight(party, targets, seed);
    if (!fight) return refusal(fileName, TOO_LONG);
    const played = { options: { strict, sort, targets }, party, seed, hp: fight.hp };
    return { ok: true, notes: [], value: { recordVersion: FIGHT_RECORD_VERSION, played } };
  },

  replay: replayEncounter,

  writeLog(played) {
    const replay = replayEncounter(played, (people) => people);
    return [`${replay.rulesLines[0]} Seed: ${played.seed}\n`, ...replay.log(), writeEnding(replay)].join(
      '\n',
    );
  },

  replayFlags: ({ party, options: { targets } }) => [
    '--rules 5e',
    ...(targets === defaultTargeting(party) ? [] : [`--targets ${targets}`]),
  ],
  showsOdds: () => true,

  odds(party, options) {
    const odds = sampleEncounterOdds(party, options);
    return odds.samples < Math.min(MIN_FIGHTS, options.sample ?? Infinity) ? undefined : odds;
  },

  describeOdds: describeEncounterOdds,
};
