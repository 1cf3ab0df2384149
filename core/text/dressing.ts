// What chat and phones add to a line. Every pattern is bounded, since a line may be megabytes long.

/** Marks that only steer the direction or the breaking of text. */
const STRAY_MARKS = /[\u00ad\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
/** Quote marks, bullets and list numbers, one inside another. */
const LIST_MARKS = /^(?:\s{0,20}(?:>|[-*+–—・]\s|[•◦▪‣●○·]|\d{1,3}[.)]\s)){1,6}\s*/;
const WRAPPERS = ['***', '**', '__', '*', '_', '`', '||', '“”', '‘’', '«»'].map((marks) =>
  /[“‘«]/.test(marks) ? [marks[0], marks[1]] : [marks, marks],
);
const CURLY_CELL = /(?<=^|[\t,;] ?)[“„«]([^“”„«»]{0,400})[”“»](?= ?(?:[\t,;]|$))/g;
const RULE_UNDER_HEADER = /^\|[-:| ]*-[-:| ]*$/;
const MAX_ROW_LENGTH = 4000;
/** Most rows have nothing to take off, and one test tells so. */
const SURELY_PLAIN = /^[a-z\d \t,;:#"]*$/i;

/** Without the emphasis or quotes that go around all of it. */
export function unwrapped(text: string): string {
  for (const [open, close] of WRAPPERS) {
    const inside = text.slice(open.length, -close.length);
    if (inside !== '' && text.startsWith(open) && text.endsWith(close) && !inside.includes(close))
      return inside.trim();
  }
  return text;
}

export function withoutStrayMarks(text: string): string {
  return text.replace(STRAY_MARKS, '');
}

/** Without the bullet, the quote mark and the emphasis around it. */
export function withoutListMarks(text: string): string {
  return unwrapped(withoutStrayMarks(text).replace(LIST_MARKS, ''));
}

export function isListItem(text: string): boolean {
  return LIST_MARKS.test(withoutStrayMarks(text));
}

/** A row with plain separators and quotes, and no emphasis on its cells. A row of a Markdown table gets tabs. */
export function plainRow(text: string): string {
  if (text.length > MAX_ROW_LENGTH || SURELY_PLAIN.test(text)) return text;
  const row = withoutListMarks(text);
  if (RULE_UNDER_HEADER.test(row)) return '';
  const separated = /^\|.*\|$/.test(row)
    ? row
        .slice(1, -1)
        .split('|')
        .map((cell) => cell.trim())
        .join('\t')
    : row.replace(/[，、､；]/g, (wide) => (row.includes('\t') ? wide : wide === '；' ? ';' : ','));
  return separated
    .replace(CURLY_CELL, (_, cell: string) => `"${cell.replaceAll('"', '""')}"`)
    .replace(/[^\t,;]+/g, (cell) => (/^ ?[*_`]/.test(cell) ? unwrapped(cell.trim()) : cell));
}
