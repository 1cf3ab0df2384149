// A result's files have fixed names, never a user's.
import { writeEnding } from '../party/narrate.js';
import { writeAttacks } from '../party/roll-session.js';
import { replayParty, rulesLines } from './party-replay.js';
import type { SessionFiles } from './read.js';
import { type GameRecord, isFight, wasRolled } from './record.js';
import { summarise } from './summarise.js';

export const RECORD_FILE = 'record.json';
export const SUMMARY_FILE = { battle: 'summary.txt', session: 'alive.txt' } as const;
export const INPUT_FILES = { battle: ['roster.txt'], session: ['characters.txt', 'session.txt'] } as const;

export const FIGHT_LOG_FILE = 'fight.txt';

type Game = GameRecord['game'];
export type ResultFileName =
  | (typeof SUMMARY_FILE)[Game]
  | (typeof INPUT_FILES)[Game][number]
  | typeof FIGHT_LOG_FILE;

/** Some of a result's files, by name. */
export type ResultFiles = Partial<Record<ResultFileName, Uint8Array>>;

/** Every file that a result of that game may have. */
export function possibleFileNames(game: Game): ResultFileName[] {
  return [
    SUMMARY_FILE[game],
    ...INPUT_FILES[game],
    ...(game === 'session' ? ([FIGHT_LOG_FILE] as const) : []),
  ];
}

/** A fight has its log in place of a session.txt, whose four columns cannot hold it. */
export function fileNamesOf(record: GameRecord): ResultFileName[] {
  return possibleFileNames(record.game).filter(
    (name) => name !== (isFight(record) ? 'session.txt' : FIGHT_LOG_FILE),
  );
}

/** Throws if the file is missing, which is a bug in the caller. */
export function fileNamed(files: ResultFiles, name: ResultFileName): Uint8Array {
  const bytes = files[name];
  if (!bytes) throw new Error(`The result has no ${name}.`);
  return bytes;
}

/** Those that `resultFiles` writes from the record alone. */
export function derivedFileNames(record: GameRecord): ResultFileName[] {
  if (isFight(record)) return [SUMMARY_FILE.session, FIGHT_LOG_FILE];
  return [
    SUMMARY_FILE[record.game],
    ...(record.game === 'session' && wasRolled(record) ? (['session.txt'] as const) : []),
  ];
}

/** The summary, with the inputs as they were uploaded. A rolled session.txt stands in for the missing upload. */
export function resultFiles(record: GameRecord, uploads: ResultFiles): ResultFiles {
  const encoder = new TextEncoder();
  const files = { [SUMMARY_FILE[record.game]]: encoder.encode(summarise(record)), ...uploads };
  if (isFight(record)) {
    const fight = replayParty(record);
    const log = [
      `${rulesLines(record)[0]} Seed: ${record.seed}\n`,
      ...fight.log(),
      writeEnding(fight.ending, fight.fallen),
    ];
    return { ...files, [FIGHT_LOG_FILE]: encoder.encode(log.join('\n')) };
  }
  return record.game === 'session' && wasRolled(record)
    ? { ...files, 'session.txt': encoder.encode(writeAttacks(record.party, record.attacks)) }
    : files;
}

export function sessionUploads({ characters, session }: SessionFiles): ResultFiles {
  return { 'characters.txt': characters.bytes, ...(session && { 'session.txt': session.bytes }) };
}
