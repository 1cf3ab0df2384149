import type { Competitor } from '../duel/competitor.js';
import { fairHitPoints } from '../odds/fair.js';
import { DecodedFile, type InputFile } from '../text/decode.js';
import type { Reading } from '../text/problems.js';
import { rosterIn } from './read.js';

/** Reads one wizard or more, which must keep to the fair ranges, and gives each its fair hit points. */
export function fair(file: InputFile): Reading<Competitor[]> {
  const roster = rosterIn(new DecodedFile(file), { fair: true });
  return roster.ok
    ? { ...roster, value: roster.value.map((wizard) => ({ ...wizard, hp: fairHitPoints(wizard) })) }
    : roster;
}
