import { seededDice } from '../../dice.js';
import { count } from '../../text/words.js';
import type { PartyOdds } from '../odds.js';
import type { CreatureData, Ruleset } from '../ruleset.js';
import { writeDamage } from '../sheet/damage.js';
import { describePartyOdds } from './narrate-odds.js';
import { describeCharacter } from './narrate.js';
import { samplePartyOdds } from './odds.js';
import { type Attack, type Character, isAlive, type Party } from './party.js';
import { type PlayedSimpleSession, replaySimpleSession } from './replay.js';
import { rollAttacks, writeAttacks } from './roll-session.js';
import { replayAttacks } from './session.js';

export interface SimpleInput {
  party: Party;
  /** Undefined without a session file. */
  attacks?: Attack[];
}

const TARGETS_UNUSED = {
  file: 'targets',
  line: null,
  message: 'Under the simple rules, targets are not chosen by their hit points. Set rules to 5e for that.',
};

function characterData({ name, team, hp, armorClass, bonus = 0, signatureMove }: Character): CreatureData {
  const damage = writeDamage(signatureMove);
  return { name, team: team ?? null, hp, ac: armorClass, attacks: [{ bonus, damage }], area: null };
}

export const simple: Ruleset<SimpleInput, PlayedSimpleSession, PartyOdds> = {
  logFile: { name: 'session.txt', usualPath: 'rolled-session.txt' },
  isStanding: isAlive,

  describe({ party: { moves, characters, isEncounter }, attacks }) {
    const session = attacks ? `, and a session of ${count(attacks.length, 'attack')}` : '';
    const rules = isEncounter ? ', under the simple rules' : '';
    return {
      contents: `${count(moves.length, 'move')} and ${count(characters.length, 'character')}${session}${rules}`,
      lines: characters.map(describeCharacter),
      creatures: characters.map(characterData),
    };
  },

  play({ party, attacks }, { seed, strict, sort, targets }) {
    const session = attacks
      ? { seed: null, stop: null, attacks }
      : { seed, ...rollAttacks(party, seededDice(seed, 'session')) };
    const { hp } = replayAttacks(party, session.attacks);
    return {
      ok: true,
      notes: targets && targets !== 'random' ? [TARGETS_UNUSED] : [],
      value: {
        recordVersion: party.isEncounter ? 2 : 1,
        played: { options: { strict, sort }, party, ...session, hp },
      },
    };
  },

  replay: replaySimpleSession,
  writeLog: ({ party, attacks }) => writeAttacks(party, attacks),
  replayFlags: ({ party, seed }) => (seed !== null && party.isEncounter ? ['--rules simple'] : []),
  showsOdds: ({ isEncounter }) => isEncounter === true,
  odds: samplePartyOdds,
  describeOdds: describePartyOdds,
};
