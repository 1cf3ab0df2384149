import type { InputFile } from '../text/decode.js';
import type { Reading } from '../text/problems.js';
import type { Progress } from '../wizards/odds/pair-odds.js';
import { explainNoRoster } from './file-kind.js';
import { type BalancedRoster, balanceRoster } from './rosters.js';

export function balanceFile(file: InputFile, progress?: Progress): Reading<BalancedRoster> {
  return explainNoRoster(balanceRoster(file, progress), file);
}
