// The package's public API. Whatever is exported here must keep working in every later release.

export { readRoster, readSession } from './api/read.js';
export { playSession, playTournament } from './api/play.js';
export { narrate } from './api/narrate.js';
export { summarise } from './api/summarise.js';
export { fair } from './api/fair.js';
export { odds, partyOdds } from './api/odds.js';

export type { Competitor } from './duel/competitor.js';
export type { RosterOdds } from './odds/roster-odds.js';
export type { PartyOdds } from './party/odds.js';
export type { Creature, Encounter } from './encounter/creature.js';
export type { EncounterOdds } from './encounter/odds.js';
export type { Attack, Character, Move, Party } from './party/party.js';
export type { Note, Problem, Reading } from './text/problems.js';
export type { TitleOdds } from './odds/title.js';
export type { TournamentFormat } from './tournament/tournament.js';
export type { OddsOptions, PartyOddsOptions, TitleOddsOptions } from './api/odds.js';
export type { PlayOptions, SessionOptions, TournamentOptions } from './api/play.js';
export type { SessionFiles } from './api/read.js';
export type { FightRecord, GameRecord, SessionRecord, TournamentRecord } from './api/record.js';
export type { InputFile } from './text/decode.js';
