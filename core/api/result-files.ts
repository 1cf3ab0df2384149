// Which files a result has, and what is in them.
import { FIGHT_LOG_FILE, INPUT_FILES, SUMMARY_FILE } from './file-names.js';
import type { SessionFiles } from './read.js';
import { type GameRecord, wasRolled } from './record.js';
import { rulesetOf } from './rulesets.js';
import { summarise } from './summarise.js';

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

export function fileNamesOf(record: GameRecord): ResultFileName[] {
  if (record.game === 'battle') return possibleFileNames('battle');
  return [SUMMARY_FILE.session, 'characters.txt', rulesetOf(record.party).logFile.name];
}

/** Throws if the file is missing, which is a bug in the caller. */
export function fileNamed(files: ResultFiles, name: ResultFileName): Uint8Array {
  const bytes = files[name];
  if (!bytes) throw new Error(`The result has no ${name}.`);
  return bytes;
}

/** Those that `resultFiles` writes from the record alone. */
export function derivedFileNames(record: GameRecord): ResultFileName[] {
  const hasLog = record.game === 'session' && wasRolled(record);
  return [SUMMARY_FILE[record.game], ...(hasLog ? [rulesetOf(record.party).logFile.name] : [])];
}

/** The summary, with the inputs as they were uploaded. A rolled session has its log in place of an uploaded session.txt. */
export function resultFiles(record: GameRecord, uploads: ResultFiles): ResultFiles {
  const encoder = new TextEncoder();
  const files = { [SUMMARY_FILE[record.game]]: encoder.encode(summarise(record)), ...uploads };
  if (record.game === 'battle' || !wasRolled(record)) return files;
  const ruleset = rulesetOf(record.party);
  return { ...files, [ruleset.logFile.name]: encoder.encode(ruleset.writeLog(record)) };
}

export function sessionUploads({ characters, session }: SessionFiles): ResultFiles {
  return { 'characters.txt': characters.bytes, ...(session && { 'session.txt': session.bytes }) };
}
