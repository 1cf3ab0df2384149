import { worker } from 'workerpool';
import { botJobs } from '../bot/games/jobs.js';
import { resultJobs } from '../functions/results/jobs.js';
import { runJobs } from '../functions/run/jobs.js';

const jobs = { ...runJobs, ...resultJobs, ...botJobs(new URL('assets/', import.meta.url)) };
export type Jobs = typeof jobs;

worker(jobs);
