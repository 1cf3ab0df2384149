// A result's files have fixed names, never a user's.

export const RECORD_FILE = 'record.json';
export const SUMMARY_FILE = { battle: 'summary.txt', session: 'alive.txt' } as const;
export const INPUT_FILES = { battle: ['roster.txt'], session: ['characters.txt', 'session.txt'] } as const;
export const ARCHIVE_FILE = 'all.zip';
export const FIGHT_LOG_FILE = 'fight.txt';
