import { type Survivor, survivors, writeAlive } from '../dnd/alive.js';
import { summariseTournament } from '../wizards/tournament/summary.js';
import type { GameRecord, SessionRecord } from './record.js';
import { rulesetOf } from './rulesets.js';

/** Who is alive at the end, in the order that was asked for. */
export function aliveIn({ party, hp, options }: SessionRecord): Survivor[] {
  return survivors(party.characters, hp, options.sort, rulesetOf(party).isStanding);
}

/** The text of summary.txt or alive.txt. */
export function summarise(record: GameRecord): string {
  return record.game === 'battle' ? summariseTournament(record) : writeAlive(aliveIn(record));
}
