// A result's files have fixed names, never a user's.
import { writeAttacks } from '../party/roll-session.js';
import type { SessionFiles } from './read.js';
import { type GameRecord, wasRolled } from './record.js';
import { summarise } from './summarise.js';

export const RECORD_FILE = 'record.json';
export const SUMMARY_FILE = { battle: 'summary.txt', session: 'alive.txt' } as const;
export const INPUT_FILES = { battle: ['roster.txt'], session: ['characters.txt', 'session.txt'] } as const;

type Game = GameRecord['game'];
export type ResultFileName = (typeof SUMMARY_FILE)[Game] | (typeof INPUT_FILES)[Game][number];

/** Some of a result's files, by name. */
export type ResultFiles = Partial<Record<ResultFileName, Uint8Array>>;

export function fileNamesOf(game: Game): ResultFileName[] {
  return [SUMMARY_FILE[game], ...INPUT_FILES[game]];
}

/** Throws if the file is missing, which is a bug in the caller. */
export function fileNamed(files: ResultFiles, name: ResultFileName): Uint8Array {
  const bytes = files[name];
  if (!bytes) throw new Error(`The result has no ${name}.`);
  return bytes;
}

/** Those that `resultFiles` writes from the record alone. */
export function derivedFileNames(record: GameRecord): ResultFileName[] {
  return [
    SUMMARY_FILE[record.game],
    ...(record.game === 'session' && wasRolled(record) ? (['session.txt'] as const) : []),
  ];
}

/** The summary, with the inputs as they were uploaded. A rolled session.txt stands in for the missing upload. */
export function resultFiles(record: GameRecord, uploads: ResultFiles): ResultFiles {
  const encoder = new TextEncoder();
  const files = { [SUMMARY_FILE[record.game]]: encoder.encode(summarise(record)), ...uploads };
  return record.game === 'session' && wasRolled(record)
    ? { ...files, 'session.txt': encoder.encode(writeAttacks(record.party, record.attacks)) }
    : files;
}

export function sessionUploads({ characters, session }: SessionFiles): ResultFiles {
  return { 'characters.txt': characters.bytes, ...(session && { 'session.txt': session.bytes }) };
}
