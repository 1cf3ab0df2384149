import { NO_ATTACKS, SESSION_RULES_CHANGED } from '../party/narrate.js';
import { battleTitles } from '../tournament/bracket.js';
import { narrateBattleAt } from '../tournament/narrate.js';
import { replayParty } from './party-replay.js';
import type { GameRecord } from './record.js';

/** A game's plain log, derived lazily, in one piece of text a round. */
export function* narrate(record: GameRecord): Generator<string> {
  if (record.game === 'battle') {
    const titles = record.schedule === 'knockout' ? battleTitles(record) : [];
    for (const index of record.battles.keys()) {
      const pieces = narrateBattleAt(record, index);
      if (titles[index]) pieces[0] = `${titles[index]}\n${pieces[0]}`;
      if (index > 0) pieces[0] = `\n${pieces[0]}`;
      yield* pieces;
    }
    return;
  }
  const session = replayParty(record);
  if (session.rounds.length === 0) yield `${session.rulesChanged ? SESSION_RULES_CHANGED : NO_ATTACKS}\n`;
  yield* session.log();
}
