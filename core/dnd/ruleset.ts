import type { Reading } from '../text/problems.js';
import type { Section } from '../text/report.js';
import type { SortOrder } from './alive.js';
import type { PartyOdds, SamplingOptions } from './odds.js';
import type { Participant, PartyReplay, Rename } from './replay.js';

export const RULESET_NAMES = ['simple', '5e'] as const;
export type RulesetName = (typeof RULESET_NAMES)[number];

/** How an attack picks its target: any foe that is up, the one with the fewest hit points, or `usual`, in which only the party gangs up. */
export const TARGETINGS = ['random', 'weakest', 'usual'] as const;
export type Targeting = (typeof TARGETINGS)[number];

export interface AnyParty {
  /** Absent under the simple rules. */
  rules?: RulesetName;
  characters: Participant[];
}

/** What every ruleset puts in a session's record. */
export interface PlayedSession {
  options: { strict: boolean; sort: SortOrder };
  party: AnyParty;
  /** Null unless the session was rolled. */
  seed: string | null;
  /** Everyone's hit points at the end. */
  hp: number[];
}

export interface PlayRequest {
  /** Of the characters file, for a refusal. */
  fileName: string;
  seed: string;
  strict: boolean;
  sort: SortOrder;
  targets: Targeting | undefined;
}

/** A creature, as `check` gives it in JSON. */
export interface CreatureData {
  name: string;
  team: string | null;
  hp: number;
  ac: number;
  /** One turn's attacks. A damage is text, such as "2d6+3". */
  attacks: { bonus: number; damage: string }[];
  area: { damage: string; dc: number; targets: number } | null;
}

export interface PartyDescription {
  /** "3 creatures, under the fifth-edition rules (5e)". */
  contents: string;
  /** By position. */
  lines: string[];
  creatures: CreatureData[];
}

/** What every set of D&D rules provides. Its readers stand apart, so that a result's page need not load them. */
export interface Ruleset<
  Input extends { party: AnyParty },
  Played extends PlayedSession,
  Odds extends PartyOdds,
> {
  /** The result's file that tells a rolled session, and where the terminal saves it unless it is told otherwise. */
  logFile: { name: 'session.txt' | 'fight.txt'; usualPath: string };
  isStanding(this: void, hp: number): boolean;
  describe(input: Input): PartyDescription;
  play(input: Input, request: PlayRequest): Reading<{ recordVersion: number; played: Played }>;
  replay(played: Played, rename: Rename): PartyReplay;
  writeLog(played: Played): string;
  /** The terminal's flags that choose these rules again. */
  replayFlags(played: Played): string[];
  /** Whether a result's page shows the odds. */
  showsOdds(party: Input['party']): boolean;
  /** Undefined if it is over the limit on work. */
  odds(party: Input['party'], options: SamplingOptions): Odds | undefined;
  describeOdds(odds: Odds): Section[];
}
