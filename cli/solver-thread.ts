// A thread of `spellbrawl odds`. It is a bundle of its own, because the bot's worker takes several times as long to start.
import { parentPort } from 'node:worker_threads';
import { type Batch, solveBatch } from '../core/odds/solve-ahead.js';

parentPort?.on('message', (batch: Batch) => parentPort?.postMessage(solveBatch(batch)));
