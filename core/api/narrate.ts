import { narrateBattle } from '../duel/narrate.js';
import { narrateRounds, NO_ATTACKS, SESSION_RULES_CHANGED } from '../party/narrate.js';
import { replayBattle } from '../tournament/tournament.js';
import { type GameRecord, replaySession } from './record.js';

/** A game's plain log, derived lazily, in one piece of text a round. */
export function* narrate(record: GameRecord): Generator<string> {
  if (record.game === 'battle') {
    for (const index of record.battles.keys()) {
      const pieces = narrateBattle(replayBattle(record, index));
      if (index > 0) pieces[0] = `\n${pieces[0]}`;
      yield* pieces;
    }
    return;
  }
  const session = replaySession(record);
  if (session.rounds.length === 0) yield `${session.rulesChanged ? SESSION_RULES_CHANGED : NO_ATTACKS}\n`;
  yield* narrateRounds(session);
}
