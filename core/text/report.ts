export interface ChanceBar {
  label: string;
  chance: number;
  /** The chance in words, such as "at most 40%". */
  text: string;
  isGood: boolean;
}

/** A part of a report. An entry's first line is its heading, and the rest are its details. */
export interface Section {
  title: string;
  entries: string[][];
  /** Lines under the entries, whose columns line up in a fixed-width font. They hold no user's text. */
  table?: string[];
  /** Chances that stand before its entries, drawn as bars where that can be done. */
  bars?: ChanceBar[];
  /** It is about the answer itself, so it may be shown small. */
  isSmallPrint?: boolean;
}

export function writeReport(sections: Section[]): string {
  const write = ({ title, entries, table = [], bars = [] }: Section): string =>
    [
      title.toUpperCase(),
      ...bars.map(({ label, text }) => `${label}: ${text}`),
      ...entries.map((entry) => entry.join('\n  ')),
      ...table,
    ].join('\n');
  return `${sections.map(write).join('\n\n')}\n`;
}

/** A section whose entries are single lines. */
export function plainSection(title: string, lines: string[]): Section {
  return { title, entries: lines.map((line) => [line]) };
}
