import type { Offloadable } from '../../core/api/answers.js';
import type { Draft } from '../format/post.js';
import type { BotJobs } from './jobs.js';

/** All that playback knows of a game: chapters of rounds, and an ending. Everything counts from 0. */
export interface Game {
  readonly chapters: number;
  readonly canSkipChapters: boolean;
  /** The result's files that the last message attaches. */
  readonly endingFiles: string[];
  /** About how much memory it holds, beyond its record. */
  readonly cacheBytes: number;
  /** At least one: a chapter with no rounds gets a message too. */
  roundsIn(chapter: number): number;
  introduction(): Draft;
  /** Never waits. What `prepare` has not finished is left out. */
  round(chapter: number, round: number): Draft;
  ending(): Promise<Draft>;
  /** Starts the slow extras of a chapter, and of what follows it. Resolves when this chapter's are ready. */
  prepare(chapter: number): Promise<unknown>;
}

/** The jobs take that user's turns. Those still waiting are given up when `signal` says so. */
export type JobsFor = (userId: string, signal?: AbortSignal) => Offloadable<BotJobs>;

export interface GameTools {
  jobs: Offloadable<BotJobs>;
  logError: (error: unknown) => void;
}
