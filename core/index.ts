// The package's public API. Whatever is exported here must keep working in every later release.
export { readCompetitors as readRoster, readSession } from './result/read.js';
export { playSession, playTournament } from './result/play.js';
export { narrate } from './result/narrate.js';
export { summarise } from './result/summarise.js';
export { odds } from './result/odds.js';

export type { Competitor } from './duel/competitor.js';
export type { RosterOdds } from './duel/odds/roster-odds.js';
export type { Attack, Character, Move, Party } from './party/party.js';
export type { Note, Problem, Reading } from './problems.js';
export type { OddsOptions } from './result/odds.js';
export type { PlayOptions, SessionOptions } from './result/play.js';
export type { SessionFiles } from './result/read.js';
export type { GameRecord, SessionRecord, TournamentRecord } from './result/record.js';
export type { InputFile } from './text/decode.js';
