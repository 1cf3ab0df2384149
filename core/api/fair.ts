import type { InputFile } from '../text/decode.js';
import type { Reading } from '../text/problems.js';
import type { Competitor } from '../wizards/duel/competitor.js';
import { explainNoRoster } from './file-kind.js';
import { fairRoster } from './rosters.js';

export function fair(file: InputFile): Reading<Competitor[]> {
  return explainNoRoster(fairRoster(file), file);
}
