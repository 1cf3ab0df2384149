import type { Competitor } from '../duel/competitor.js';
import { fairHitPoints } from '../odds/fair.js';
import { DecodedFile, type InputFile } from '../text/decode.js';
import type { Reading, Refusal } from '../text/problems.js';
import { readRoster, rosterIn } from './read.js';

/** A roster that is refused only for the fair ranges is what `balance` is for. */
function withHint(refused: Refusal, file: InputFile): Refusal {
  const message =
    'To even out a roster whose numbers are outside the fair ranges, use balance in place of fair.';
  return readRoster(file).ok ? { ...refused, notes: [{ file: file.name, line: null, message }] } : refused;
}

/** Reads one wizard or more, which must keep to the fair ranges, and gives each its fair hit points. */
export function fair(file: InputFile): Reading<Competitor[]> {
  const roster = rosterIn(new DecodedFile(file), { fair: true });
  return roster.ok
    ? { ...roster, value: roster.value.map((wizard) => ({ ...wizard, hp: fairHitPoints(wizard) })) }
    : withHint(roster, file);
}
