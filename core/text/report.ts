/** A part of a report. An entry's first line is its heading, and the rest are its details. */
export interface Section {
  title: string;
  entries: string[][];
}

export function writeReport(sections: Section[]): string {
  const write = ({ title, entries }: Section): string =>
    [title.toUpperCase(), ...entries.map((entry) => entry.join('\n  '))].join('\n');
  return `${sections.map(write).join('\n\n')}\n`;
}

/** A section whose entries are single lines. */
export function plainSection(title: string, lines: string[]): Section {
  return { title, entries: lines.map((line) => [line]) };
}
