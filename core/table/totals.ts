import { cleanCell } from './cells.js';

// A spreadsheet's row of totals would make a fearsome fighter.

const TOTAL = /^((\p{L}+ |sub-?)?totals?( [\p{L} ]{1,30})?|sums?|averages?|avg\.?|mean):?$/iu;

/** Whether a row calls itself a total or an average: in its name, or with no name in another cell. */
export function isCalledTotal(cells: string[], nameAt: number): boolean {
  const name = cleanCell(cells[nameAt] ?? '');
  return (name === '' ? cells.map(cleanCell) : [name]).some((cell) => TOTAL.test(cell));
}

/** Whether a row's number in one of some columns is the sum, or the mean, of those in other rows. */
export function sumsUp(cells: string[], rows: string[][], columns: number[]): boolean {
  const valueOf = (cell = ''): number => Number.parseFloat(cell.replace(/,(?=\d{3})/g, '').replace(',', '.'));
  const isMean = cells.some((cell) => /^\s*(av|mean)/i.test(cell));
  return columns.some((at) => {
    const values = rows.map((row) => valueOf(row[at])).filter((value) => value >= 0);
    const sum = values.reduce((total, value) => total + value, 0);
    return (
      sum > 0 && Math.abs(valueOf(cells[at]) - (isMean ? sum / values.length : sum)) <= (isMean ? 0.5 : 0)
    );
  });
}
