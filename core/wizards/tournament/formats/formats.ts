import type { TournamentFormat } from './format.js';
import { knockout } from './knockout.js';
import { league } from './league.js';
import { roundRobin } from './round-robin.js';

/** The first is the default. A form's id holds a format's position, so add new ones at the end. */
export const FORMATS = { 'round-robin': roundRobin, knockout, league } satisfies Record<
  string,
  TournamentFormat
>;

export type FormatName = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
export const DEFAULT_FORMAT = FORMAT_NAMES[0];
