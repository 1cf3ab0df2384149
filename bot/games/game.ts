import type { Offloadable } from '../../core/api/answers.js';
import type { Draft } from '../format/post.js';
import type { Cast, Tally } from './cast.js';
import type { BotJobs } from './jobs.js';

/** A game as chapters of steps, in one of the two ways to show it. Everything counts from 0. */
export interface View {
  readonly chapters: number;
  /** At least one: a chapter with no rounds gets a message too. */
  stepsIn(chapter: number): number;
  /** Never waits. What `prepare` has not finished is left out. */
  step(chapter: number, step: number, cast?: Cast): Draft;
  /** Starts the slow extras of a chapter, and of what follows it. Resolves when those of its first step are ready. */
  prepare(chapter: number): Promise<unknown>;
}

/** A step is a round, in a message of its own. */
export interface RoundsView extends View {
  /** Such a chapter is no fight, so the next follows it without a ▶️. */
  isInterlude(chapter: number): boolean;
}

/** A chapter is one message, which each step rewrites. */
export interface LiveView extends View {
  /** What stays in the channel, after the last step. */
  closing(chapter: number, cast?: Cast): Draft;
  /** Why play pauses after this chapter, if it does. */
  pauseAfter(chapter: number): string | undefined;
}

/** All that playback knows of a game. */
export interface Game {
  readonly rounds: RoundsView;
  readonly live: LiveView;
  readonly canSkipChapters: boolean;
  /** Its record's. */
  readonly format: number;
  /** The result's files that the last message attaches. */
  readonly endingFiles: string[];
  /** About how much memory it holds, beyond its record. */
  readonly cacheBytes: number;
  introduction(): Draft;
  ending(cast?: Cast): Promise<Draft>;
  /** Only a tournament has one. */
  tally?(): Tally;
}

/** The jobs take that user's turns. Those still waiting are given up when `signal` says so. */
export type JobsFor = (userId: string, signal?: AbortSignal) => Offloadable<BotJobs>;

export interface GameTools {
  jobs: Offloadable<BotJobs>;
  logError: (error: unknown) => void;
}
