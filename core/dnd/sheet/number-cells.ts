import { plainNumber } from '../../text/values.js';

// Numbers as a stat block or an initiative sheet writes them. Each function gives the bare number, or else the cell as it is.

const MAX_LENGTH = 200;

function bareBy(pattern: RegExp): (cell: string) => string {
  return (cell) =>
    (cell.length > MAX_LENGTH ? undefined : pattern.exec(cell.normalize('NFKC'))?.[1].replace(' ', '')) ??
    plainNumber(cell);
}

/** "59 (7d10+21)", "59 hp", and "20/20" for someone who is unhurt. */
export const bareHitPoints = bareBy(
  /^(?:hp:? ?)?(\d+)(?: ?\/ ?\1)?(?: ?(?:hp|hit points))?(?: ?\([^()]*\))?$/i,
);

/** "13 (natural armor)", "AC 13" and "16, chain mail". */
export const bareArmorClass = bareBy(/^(?:ac:? ?)?(\d+)(?: ?\([^()]*\)|,? [\p{L} ,]+)?$/iu);

/** "+5 to hit", "+ 5" and "1d20+5". */
export const bareBonus = bareBy(
  /^(?:1?d20 ?(?=[-+]))?([-+\u2212\u2013]? ?\d+)(?: to hit\.?)?(?: ?\([^()]*\))?$/i,
);

/** "x3" and "3x". */
export const bareCount = bareBy(/^[x×]? ?(\d+) ?[x×]?$/i);

/** What people put in a cell to say that it is empty. */
export function isDash(cell: string): boolean {
  return /^([-\u2013\u2014\u2212]{1,3}|n\/?a|none)$/i.test(cell);
}

/** Whether brackets offer another number, as in "13 (16 with mage armor)". Hit dice do not. */
export function offersOtherNumber(cell: string): boolean {
  return /\([^()]*\d/.test(cell.slice(0, MAX_LENGTH)) && !/\dd\d/i.test(cell);
}
