// The package's public API. Whatever is exported here must keep working in every later release.

export {
  balanceFrom as balance,
  fairFrom as fair,
  oddsFrom as odds,
  partyOddsFrom as partyOdds,
  playSessionFrom as playSession,
  playTournamentFrom as playTournament,
  readRosterFrom as readRoster,
  readSessionFrom as readSession,
  rosterTextOf as writeRoster,
} from './api/library.js';
export { narrate } from './api/narrate.js';
export { summarise } from './api/summarise.js';

export type { BalancedRoster } from './api/balance.js';
export type { GivenCompetitor, RosterSource, SessionSource, Source } from './api/library.js';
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
