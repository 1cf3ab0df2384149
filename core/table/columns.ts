import { Findings } from '../text/problems.js';
import { listInWords, quote } from '../text/words.js';
import type { Header } from './header.js';
import { type Column, Headings, type Meaning } from './headings.js';

// Decides what each column of a table is, and tells of those that are skipped.

const MAX_NAMED_COLUMNS = 5;

function meaningFor<Key extends string>(meanings: Meaning<Key>[], cells: string[]): Meaning<Key> | undefined {
  const mostFit = ({ ambiguous }: Column): boolean =>
    2 * cells.filter((cell) => ambiguous?.fits(cell)).length > cells.length;
  return meanings.find(({ column, isAmbiguous }) =>
    isAmbiguous ? mostFit(column) : (column.isUsed?.(cells) ?? true),
  );
}

function noteSkipped(names: string[], others: string[], line: number, findings: Findings): void {
  const named = [...names, ...others.slice(0, Math.max(0, MAX_NAMED_COLUMNS - names.length))];
  const total = names.length + others.length;
  if (total === 0) return;
  const list = listInWords(named.map(quote));
  const more = total > named.length ? `, with ${total - named.length} more,` : '';
  findings.note(
    'headers with other columns',
    line,
    total > 1 ? `The columns ${list}${more} were skipped.` : `The column ${list} was skipped.`,
  );
}

/** The key of each column, or undefined for one that is skipped. `filledIn` gives a column's cells that are not empty. */
export function chooseColumns<Key extends string>(
  { headings, line: { number } }: Header,
  known: Headings<Key>,
  filledIn: (at: number) => string[],
  findings: Findings,
): (Key | undefined)[] {
  const meanings = headings.map((heading, at) => {
    const possible = known.meaningsOf(heading);
    const cells = possible.length > 0 ? filledIn(at) : [];
    const meaning = meaningFor(possible, cells);
    // An empty column never wins over one with cells.
    return meaning && cells.length === 0 ? { ...meaning, rank: Number.MAX_SAFE_INTEGER } : meaning;
  });
  const keys = meanings.map((meaning, at) => {
    if (!meaning) return undefined;
    const { column, rank } = meaning;
    const best = Math.min(...meanings.map((other) => (other?.column === column ? other.rank : Infinity)));
    const winner = meanings.findIndex((other) => other?.column === column && other.rank === best);
    if (at === winner || (column.ofEquals === 'all' && rank === best)) return column.key;
    if (filledIn(at).length === 0) return undefined;

    const loser = quote(headings[at]);
    const chosen = quote(headings[winner]);
    if (rank === best && !column.ofEquals && filledIn(at).join() !== filledIn(winner).join())
      findings.problem(
        number,
        chosen === loser
          ? `Two columns are headed ${chosen}. Remove or rename one.`
          : `The columns ${chosen} and ${loser} could both be ${column.heading}. Which one should be used? Remove or rename the other.`,
      );
    else
      findings.note(
        `columns called ${loser}`,
        number,
        `The column ${loser} was skipped in favour of ${chosen}.`,
      );
    return undefined;
  });

  const [lookalikes, others]: string[][] = [[], []];
  headings.forEach((heading, at) => {
    if (meanings[at] || heading === '') return;
    const isKnown = known.meaningsOf(heading).length > 0;
    // A known column that is empty changes nothing, so there is nothing to tell.
    if (isKnown && filledIn(at).length === 0) return;
    const meant = isKnown ? undefined : known.resembledBy(heading);
    if (meant && !keys.includes(meant.key))
      findings.note(
        `columns called ${quote(heading)}`,
        number,
        `The column ${quote(heading)} was skipped. Did you mean "${meant.heading}"?`,
      );
    else (meant || isKnown ? lookalikes : others).push(heading);
  });
  noteSkipped(lookalikes, others, number, findings);
  return keys;
}
