import { projectFile } from './files.js';

/** For each way that a battle can be drawn, the lines of a competitor who always draws so against a twin. */
export const DRAWERS = {
  stalemate: 'POW: 1\nDEF: 50',
  'both fled': 'POW: 1\nDEF: 50\nWIMPY_CHANCE: 100 99',
  'round cap': 'POW: 1\nDEF: 1\nHP: 1000000',
};

export const SIX = projectFile('test/cases/knockout/six.txt');

/** A seed of six.txt that has a toss and a refight. */
export const SIX_SEED = '0';
