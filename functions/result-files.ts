import { writeAttacks } from '../core/party/roll-session.js';
import type { GameRecord } from '../core/result/record.js';
import { summarise, SUMMARY_FILE } from '../core/result/summarise.js';

/** Files have fixed names, never a user's. */
export const RECORD_FILE = 'record.json';
export const INPUT_FILES = { battle: ['roster.txt'], session: ['characters.txt', 'session.txt'] } as const;

export interface ResultFile {
  name: string;
  bytes: Uint8Array;
}

export function fileNamesOf(game: GameRecord['game']): string[] {
  return [SUMMARY_FILE[game], ...INPUT_FILES[game]];
}

/** The summary, then the inputs as they were uploaded. A rolled session.txt stands in for the missing upload. */
export function resultFiles(record: GameRecord, uploads: Uint8Array[]): ResultFile[] {
  const encoder = new TextEncoder();
  const rolled =
    record.game === 'session' && record.seed !== null
      ? [encoder.encode(writeAttacks(record.party, record.attacks))]
      : [];
  const contents = [encoder.encode(summarise(record)), ...uploads, ...rolled];
  return fileNamesOf(record.game).map((name, index) => ({ name, bytes: contents[index] }));
}
