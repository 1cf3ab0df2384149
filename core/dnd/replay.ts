// A played session, in the one shape that Discord, the page and the terminal show under any ruleset.
import type { TeamMember } from './sheet/teams.js';

export interface Participant extends TeamMember {
  /** At the start. */
  hp: number;
}

/** What kind of thing happened. Each surface has a look for each. */
export type ActionLook =
  | 'hit'
  | 'critical hit'
  | 'miss'
  | 'no effect'
  | 'healing'
  | 'gets up'
  | 'recharge'
  | 'area'
  | 'save'
  | 'damage'
  | 'spell'
  | 'legendary'
  | 'feature'
  | 'reaction'
  | 'condition'
  | 'wears off'
  | 'death save'
  | 'death';

/** The sign that stands before an action, in Discord and on the page. */
export const ACTION_ICONS: Record<ActionLook, string> = {
  hit: '💥',
  'critical hit': '🎯',
  miss: '🛡️',
  'no effect': '💨',
  healing: '💚',
  'gets up': '🙌',
  recharge: '🔄',
  area: '🔥',
  save: '↳',
  damage: '🩸',
  spell: '✨',
  legendary: '👑',
  feature: '⚡',
  reaction: '✋',
  condition: '🌀',
  'wears off': '🍃',
  'death save': '🎲',
  death: '⚰️',
};

export interface PartyAction {
  look: ActionLook;
  actor: number;
  target: number;
  /** The target's hit points afterwards. */
  targetHp: number;
  /** The target dies, or goes down. */
  falls: boolean;
  /** It falls, and does not get back up. */
  kills: boolean;
}

/** A short line, of which some words are stressed. */
export type Phrase = (string | { stressed: string })[];

/** How a ruleset speaks of those who stand and those who have fallen. */
export interface FallWords {
  /** "alive" and "dead". */
  standing: string;
  fallen: string;
  /** "dies", "died" and "killed". */
  falls: string;
  fell: string;
  felled: string;
  /** Headings over the two lists: "Survivors" and "Deaths". */
  standingHeading: string;
  fallenHeading: string;
  fallenHeadingOnPage: string;
  /** One sentence on where the line between them is. */
  rule: string;
  /** "2 deaths". */
  countFalls(falls: number): string;
}

export interface SessionEnding {
  /** Who came out on top, and why a rolled session stopped early. */
  verdict: string[];
  /** False if nobody is alive, or if several teams are. */
  hasWinner: boolean;
  survivors: string[];
  deaths: string[];
}

/** All that a chart or a table of hit points needs. */
export interface HitPointHistory {
  characters: Participant[];
  rounds: Pick<PartyAction, 'target' | 'targetHp' | 'falls' | 'kills'>[][];
  /** Everyone's hit points at the end. */
  hp: number[];
}

export interface PartyReplay<Action extends PartyAction = PartyAction> extends HitPointHistory {
  rounds: Action[][];
  /** A corrected rule gives other hit points than the stored ones, which stand. There are no rounds then. */
  rulesChanged: boolean;
  words: FallWords;
  /** Which rules were used, and what else the file could use. A plain free-for-all gets no such line. */
  rulesLines: string[];
  ending: SessionEnding;
  isStanding(this: void, hp: number): boolean;
  /** A character's numbers, without its hit points if `withHp` is false. */
  describe(position: number, withHp?: boolean): string;
  /** A sentence for the action, and one more if its target falls. */
  narrate(action: Action): string[];
  /** The action in a few words, without the fall. */
  brief(action: Action): Phrase;
  /** The plain log, in one piece a round. */
  log(): Iterable<string>;
}

/** Gives people other names for the words, as the page does to turn them into links. */
export type Rename = <T extends { name: string }>(people: T[]) => T[];

export const SESSION_RULES_CHANGED =
  'A rule has been corrected since this session was played, so its rounds cannot be shown. The stored outcome stands.';
export const NO_ATTACKS = 'Nobody attacked.';

/** Derived when asked for, since a table of every round by every character would outgrow the input. */
export function hitPointsAfter({ characters, rounds }: HitPointHistory, roundsPlayed: number): number[] {
  const hp = characters.map((character) => character.hp);
  for (let round = 0; round < roundsPlayed; round++) {
    for (const { target, targetHp } of rounds[round]) hp[target] = targetHp;
  }
  return hp;
}

export function writeEnding({ ending, words }: Pick<PartyReplay, 'ending' | 'words'>): string {
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : [title, ...lines.map((line) => `  ${line}`)];
  const lines = [
    ...ending.verdict,
    ...section(words.standingHeading, ending.survivors),
    ...section(words.fallenHeading, ending.deaths),
  ];
  return `${lines.join('\n')}\n`;
}
