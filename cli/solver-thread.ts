// A thread of `spellbrawl odds`. It is a bundle of its own, because the bot's worker takes several times as long to start.
import { solveBatch } from '../core/wizards/odds/solve-ahead.js';
import { answerJobs } from './node-thread.js';

const jobs = { solveBatch };
export type SolverJobs = typeof jobs;

answerJobs(jobs);
