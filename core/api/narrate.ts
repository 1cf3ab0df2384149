import { NO_ATTACKS, SESSION_RULES_CHANGED } from '../dnd/replay.js';
import { narrateTournament } from '../wizards/tournament/log.js';
import { type GameRecord, upgraded } from './record.js';
import { replayParty } from './rulesets.js';

/** A game's plain log, derived lazily, in one piece of text a round. */
export function* narrate(given: GameRecord): Generator<string> {
  // A program may pass a record.json that it has parsed itself.
  const record = upgraded(given);
  if (record.game === 'battle') {
    yield* narrateTournament(record);
    return;
  }
  const session = replayParty(record);
  if (session.rounds.length === 0) yield `${session.rulesChanged ? SESSION_RULES_CHANGED : NO_ATTACKS}\n`;
  yield* session.log();
}
