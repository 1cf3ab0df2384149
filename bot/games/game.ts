import type { Offloadable } from '../../core/api/answers.js';
import type { Competitor, Pairing } from '../../core/wizards/duel/competitor.js';
import type { Stage } from '../../core/wizards/tournament/bracket.js';
import type { Tournament } from '../../core/wizards/tournament/tournament.js';
import type { Button } from '../messages/buttons.js';
import type { MessageLine } from '../messages/markdown.js';
import type { PostDraft } from '../messages/post.js';
import type { BotJobs } from './jobs.js';

/** What is added to a match that opens with a face-off. `pair` is its two positions in the roster. */
export interface FaceOff {
  /** The face-off's message. */
  draft(match: { chapter: number; title: string; pair: number[]; pairing: Pairing }): PostDraft;
  /** A line under each round of the battle that follows. */
  roundLine(pair: number[]): MessageLine | undefined;
}

/** What a members' game shows beyond its stored result. A result is public, so it cannot hold their ids. */
export interface Presentation {
  /** By position in the roster. Null for a house wizard, or a member who has been forgotten. */
  owners?: (string | null)[];
  /** Competitors to show in place of the result's own, by position. Its link and files have the old names, and are left out. */
  renamed?: [position: number, competitor: Competitor][];
  /** Whether two owners are pinged as their match begins. */
  pingsOwners?: boolean;
  /** In place of "Battle 1 of 1". */
  battleTitle?: string;
  /** The event's name. */
  name?: string;
  /** On the messages that list a stage's matches, or its results. */
  stageButtons?: Button[];
  /** With this, each match from the quarter-finals on opens with a face-off. */
  faceOff?: FaceOff;
  /** Added to the last message. */
  endingLines?: () => Promise<MessageLine[]>;
  endingButtons?: Button[];
  /** Under each step of a duel. */
  stepLine?: MessageLine;
  /** In place of the usual last message and its files. */
  ending?: (tournament: Tournament) => Promise<PostDraft>;
}

/** A game as chapters of steps, in one of the two ways to show it. Everything counts from 0. */
export interface View {
  readonly chapters: number;
  /** At least one: a chapter with no rounds gets a message too. */
  stepsIn(chapter: number): number;
  /** Never waits. What `prepare` has not finished is left out. If steps were skipped, `first` is the first of them, and the live view sums them up. */
  step(chapter: number, step: number, presentation: Presentation, first?: number): PostDraft;
  /** Starts the slow extras of a chapter, and of what follows it. Resolves when those of its first step are ready. */
  prepare(chapter: number): Promise<unknown>;
}

/** A step is a round, in a message of its own. */
export interface RoundsView extends View {
  /** True for a chapter with no fight, such as a stage's list of matches. The next follows it without a ▶️. */
  isInterlude(chapter: number): boolean;
}

/** A chapter is one message, which each step rewrites. */
export interface LiveView extends View {
  /** What stays in the channel, after the last step. */
  closing(chapter: number, presentation: Presentation): PostDraft;
  /** The message that opens a chapter, before its first step, if it has one. */
  faceOff?(chapter: number, presentation: Presentation): PostDraft | undefined;
  /** True for a chapter that is passed over. */
  skips?(chapter: number): boolean;
  /** Why play pauses after this chapter, if it does. */
  pauseAfter(chapter: number): string | undefined;
}

/** What a chapter shows. A round robin has only battles. */
export type Chapter = { battle: number } | { opens: Stage } | { sumsUp: Stage };

/** A tournament, and the chapters of its live view. */
export interface Outline {
  tournament: Tournament;
  chapters: Chapter[];
}

/** All that playback knows of a game. */
export interface Game {
  readonly rounds: RoundsView;
  readonly live: LiveView;
  readonly canSkipChapters: boolean;
  /** The result's files that the last message attaches. */
  readonly endingFiles: string[];
  /** About how much memory it holds, beyond its record. */
  readonly cacheBytes: number;
  introduction(): PostDraft;
  ending(presentation: Presentation): Promise<PostDraft>;
  /** Only a tournament has one. */
  outline?(): Outline;
}

/** The jobs wait in that user's queue. Those that have not started are given up when `signal` aborts. */
export type JobsFor = (userId: string, signal?: AbortSignal) => Offloadable<BotJobs>;

export interface GameTools {
  jobs: Offloadable<BotJobs>;
  /** Tools whose jobs are given up, without a word, if they have not started when `signal` aborts. */
  until: (signal: AbortSignal) => GameTools;
  logError: (error: unknown) => void;
}
