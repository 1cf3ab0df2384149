import type { PartyOdds } from '../dnd/odds.js';
import type { InputFile } from '../text/decode.js';
import { fileOfText } from '../text/file-text.js';
import type { Reading } from '../text/problems.js';
import { blankCompetitor, type Competitor } from '../wizards/duel/competitor.js';
import type { RosterOdds } from '../wizards/odds/roster-odds.js';
import type { TitleOdds } from '../wizards/odds/title.js';
import type { RosterOptions } from '../wizards/roster/roster.js';
import { writeRoster } from '../wizards/roster/write.js';
import { balanceFile } from './balance.js';
import { fair } from './fair.js';
import {
  type AnyOdds,
  type AnyOddsOptions,
  odds,
  type OddsOptions,
  partyOdds,
  type PartyOddsOptions,
  type TitleOddsOptions,
} from './odds.js';
import { playSession, playTournament, type SessionOptions } from './play.js';
import { readRoster, readSession, type SessionFiles, type SessionReadOptions } from './read.js';
import type { SessionRecord, TournamentRecord } from './record.js';
import type { BalancedRoster, TournamentOptions } from './rosters.js';
import type { SessionInput } from './rulesets.js';

// The package's own functions. They take whatever a program is likely to have, and hand a file to the functions that every surface uses.

/** A file's text, its bytes, or its bytes with a name for messages. */
export type Source = InputFile | string | Uint8Array;

/** A competitor needs only what a file must give. */
export type GivenCompetitor = Pick<Competitor, 'name' | 'pow' | 'def'> & Partial<Competitor>;

export type RosterSource = Source | readonly GivenCompetitor[];

/** The characters alone, or with a session. */
export type SessionSource = Source | { characters: Source; session?: Source };

/** A number means the same as its digits. */
export type WithSeed<Options> = Omit<Options, 'seed'> & { seed?: string | number };

/** The text of a competitor file, which reads back as these competitors. */
export function rosterTextOf(competitors: readonly GivenCompetitor[]): string {
  return writeRoster(
    competitors.map((given) => {
      const defined = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
      // What a file must give has no default, so a missing one is written as nothing, and refused when it is read.
      return { ...blankCompetitor(), pow: undefined, def: undefined, ...defined } as unknown as Competitor;
    }),
  );
}

/** Competitors are written out and read again, so they are checked like any file. */
function fileFrom(source: RosterSource, name: string): InputFile {
  if (typeof source === 'string') return fileOfText(name, source);
  if (source instanceof Uint8Array) return { name, bytes: source };
  if (typeof source === 'object' && source !== null && 'bytes' in source) return source;
  if (Array.isArray(source)) return fileOfText(name, rosterTextOf(source));
  throw new TypeError(`Give ${name} as text, as bytes, or as { name, bytes }.`);
}

const rosterFile = (source: RosterSource): InputFile => fileFrom(source, 'roster.txt');

function sessionFiles(source: SessionSource): SessionFiles {
  const { characters, session } =
    typeof source === 'object' && source !== null && 'characters' in source
      ? source
      : { characters: source, session: undefined };
  return {
    characters: fileFrom(characters, 'characters.txt'),
    session: session === undefined || session === null ? undefined : fileFrom(session, 'session.txt'),
  };
}

const seedText = (seed: string | number | undefined): string | undefined => seed?.toString();

export function freshSeed(): string {
  // oxlint-disable-next-line no-restricted-globals -- a game with no seed needs one, and its record then holds it
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Reads and validates a competitor file, or gives every problem in it. */
export function readRosterFrom(roster: RosterSource, options?: RosterOptions): Reading<Competitor[]> {
  return readRoster(rosterFile(roster), options);
}

/** Reads and validates a characters file, with its session file if there is one. */
export function readSessionFrom(files: SessionSource, options?: SessionReadOptions): Reading<SessionInput> {
  return readSession(sessionFiles(files), options);
}

/** Plays a tournament silently. Without a seed it draws one, which is in the record. */
export function playTournamentFrom(
  roster: RosterSource,
  options: WithSeed<TournamentOptions> = {},
): Reading<TournamentRecord> {
  return playTournament(rosterFile(roster), { ...options, seed: seedText(options.seed) ?? freshSeed() });
}

/** Plays a D&D fight silently. Without a session file, it is rolled from the seed. */
export function playSessionFrom(
  files: SessionSource,
  options: WithSeed<SessionOptions> = {},
): Reading<SessionRecord> {
  return playSession(sessionFiles(files), { ...options, seed: seedText(options.seed) ?? freshSeed() });
}

/** Samples the fight that a characters file would roll. */
export function partyOddsFrom(
  characters: Source,
  options: WithSeed<PartyOddsOptions> = {},
): ReturnType<typeof partyOdds> {
  return partyOdds(fileFrom(characters, 'characters.txt'), { ...options, seed: seedText(options.seed) });
}

/** Gives each wizard its fair hit points. The wizards must keep to the fair ranges. */
export function fairFrom(roster: RosterSource): Reading<Competitor[]> {
  return fair(rosterFile(roster));
}

/** Finds the hit points that make a field most even, and writes them into the roster's text. */
export function balanceFrom(roster: RosterSource): Reading<BalancedRoster> {
  return balanceFile(rosterFile(roster));
}

/** The odds of every pairing, or for a knockout or a league each wizard's title chance. A party's file gets its own odds. */
export function oddsFrom(roster: RosterSource, options: WithSeed<TitleOddsOptions>): Reading<TitleOdds>;
export function oddsFrom(
  roster: RosterSource,
  options?: WithSeed<OddsOptions>,
): Reading<RosterOdds & Partial<PartyOdds>>;
export function oddsFrom(roster: RosterSource, options: WithSeed<AnyOddsOptions> = {}): Reading<AnyOdds> {
  return odds(rosterFile(roster), { ...(options as OddsOptions), seed: seedText(options.seed) });
}
