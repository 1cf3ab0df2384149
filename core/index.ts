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

export type { BalancedRoster, PlayOptions, TournamentOptions } from './api/rosters.js';
export type { GivenCompetitor, RosterSource, SessionSource, Source } from './api/library.js';
export type { Competitor } from './wizards/duel/competitor.js';
export type { RosterOdds } from './wizards/odds/roster-odds.js';
export type { PartyOdds } from './dnd/odds.js';
export type { Creature, Encounter } from './dnd/fifth/rules/creature.js';
export type { EncounterOdds } from './dnd/fifth/odds.js';
export type { Attack, Character, Move, Party } from './dnd/simple/party.js';
export type { Note, Problem, Reading } from './text/problems.js';
export type { TitleOdds } from './wizards/odds/title.js';
export type { FormatName as TournamentFormat } from './wizards/tournament/formats/formats.js';
export type { OddsOptions, PartyOddsOptions, TitleOddsOptions } from './api/odds.js';
export type { SessionOptions } from './api/play.js';
export type { SessionFiles } from './api/read.js';
export type { FightRecord, GameRecord, SessionRecord, TournamentRecord } from './api/record.js';
export type { InputFile } from './text/decode.js';
