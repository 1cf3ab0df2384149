import { isEncounter, isUp } from '../encounter/creature.js';
import { type Survivor, survivors, writeAlive } from '../party/alive.js';
import { isAlive } from '../party/party.js';
import { summariseTournament } from '../tournament/summary.js';
import type { GameRecord, SessionRecord } from './record.js';

/** Who is alive at the end, in the order that was asked for. */
export function aliveIn({ party, hp, options }: SessionRecord): Survivor[] {
  return survivors(party.characters, hp, options.sort, isEncounter(party) ? isUp : isAlive);
}

/** The text of summary.txt or alive.txt. */
export function summarise(record: GameRecord): string {
  return record.game === 'battle' ? summariseTournament(record) : writeAlive(aliveIn(record));
}
