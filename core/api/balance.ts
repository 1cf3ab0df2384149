import { type Balance, balanceField } from '../odds/balance.js';
import { whyStillUneven } from '../odds/narrate-balance.js';
import type { Progress } from '../odds/pair-odds.js';
import { parseRosterLayout } from '../roster/roster.js';
import { withHitPoints } from '../roster/set-hit-points.js';
import { writeRoster } from '../roster/write.js';
import { DecodedFile, type InputFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import { explainWrongKind } from './file-kind.js';
import { OVER_BUDGET } from './odds.js';

export interface BalancedRoster extends Balance {
  /** The roster as it was written, with only the hit points changed or added. */
  text: string;
}

const REWRITTEN =
  'This layout could not be kept, so the roster is written as plain lines, without its comments and other columns.';

/** Reads a roster, and gives it the hit points that make its field most even. */
export function balanceFile(file: InputFile, progress?: Progress): Reading<BalancedRoster> {
  const decoded = new DecodedFile(file);
  const layout = explainWrongKind(parseRosterLayout(decoded), decoded, 'roster');
  if (!layout.ok) return layout;
  const competitors = layout.value.entrants.map(({ competitor }) => competitor);
  const balance = balanceField(competitors, { progress });
  if (!balance) return refusal(file.name, OVER_BUDGET);

  const hps = balance.competitors.map(({ hp }) => hp);
  const text = withHitPoints(file, layout.value, hps);
  const plain = (): string => writeRoster(competitors.map((one, at) => ({ ...one, hp: hps[at] })));
  const messages = [whyStillUneven(balance) ?? [], text === undefined ? REWRITTEN : []].flat();
  return {
    ok: true,
    value: { ...balance, text: text ?? plain() },
    notes: [...layout.notes, ...messages.map((message) => ({ file: file.name, line: null, message }))],
  };
}
