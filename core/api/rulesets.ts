import type { EncounterOdds } from '../dnd/fifth/odds.js';
import type { PlayedEncounter } from '../dnd/fifth/replay.js';
import { type EncounterInput, fifth } from '../dnd/fifth/ruleset.js';
import type { PartyOdds } from '../dnd/odds.js';
import type { PartyReplay, Rename } from '../dnd/replay.js';
import type { AnyParty, Ruleset, RulesetName } from '../dnd/ruleset.js';
import type { PlayedSimpleSession } from '../dnd/simple/replay.js';
import { simple, type SimpleInput } from '../dnd/simple/ruleset.js';

export type SessionInput = SimpleInput | EncounterInput;
export type AnyPlayedSession = PlayedSimpleSession | PlayedEncounter;
export type AnyPartyOdds = PartyOdds | EncounterOdds;
type AnyRuleset = Ruleset<SessionInput, AnyPlayedSession, AnyPartyOdds>;

const RULESETS: Record<RulesetName, AnyRuleset> = { simple, '5e': fifth };

/** A party names its ruleset, and so do its odds. */
type Tagged = Pick<AnyParty, 'rules'>;

export function rulesetNameOf({ rules = 'simple' }: Tagged): RulesetName {
  return rules;
}

/** The compiler would let the result take another ruleset's party, record or odds, so pass it only those that `tagged` came with. */
export function rulesetOf(tagged: Tagged): AnyRuleset {
  return RULESETS[rulesetNameOf(tagged)];
}

export function replayParty(played: AnyPlayedSession, rename: Rename = (people) => people): PartyReplay {
  return rulesetOf(played.party).replay(played, rename);
}
