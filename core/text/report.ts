/** A part of a report. An entry's first line is its heading, and the rest are its details. */
export interface Section {
  title: string;
  entries: string[][];
  /** Lines under the entries, whose columns line up in a fixed-width font. They hold no user's text. */
  table?: string[];
}

export function writeReport(sections: Section[]): string {
  const write = ({ title, entries, table = [] }: Section): string =>
    [title.toUpperCase(), ...entries.map((entry) => entry.join('\n  ')), ...table].join('\n');
  return `${sections.map(write).join('\n\n')}\n`;
}

/** A section whose entries are single lines. */
export function plainSection(title: string, lines: string[]): Section {
  return { title, entries: lines.map((line) => [line]) };
}
