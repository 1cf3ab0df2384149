// Sorts a file's lines into stat blocks, lines that name creatures, and the rest, so that none is lost.
import { headerOn } from '../../../table/header.js';
import type { Line } from '../../../text/decode.js';
import { plainRow } from '../../../text/dressing.js';
import { MAX_CHARACTERS } from '../../../limits.js';
import { type BlockStart, findBlockStarts } from './blocks.js';
import { PARTY_SHEET } from './columns.js';
import { COUNTED_NAME, withoutCount } from './counts.js';
import { type NamedLine, nearestNames, readNamedLine, TEAM_LABEL, teamLabelled, VERSUS } from './named.js';
import { plainText } from './plain-text.js';
import { findYamlBlocks } from './yaml-blocks.js';

export interface BlockText extends Omit<BlockStart, 'start' | 'numbersAt'> {
  /** From its numbers on, without markup. */
  lines: Line[];
}

export interface EncounterLayout {
  blocks: BlockText[];
  yamlBlocks: Line[][];
  /** Each has a known creature, or a name that looks meant for one. */
  named: (Line & NamedLine & { usualTeam?: string })[];
  /** A monster's name just above a table's header, which stays its title. */
  titles: Line[];
  /** As the file has them. */
  rest: Line[];
}

/** No file within the limit on creatures needs more lines to be tried, and each try is costly. */
const MAX_TRIES = { header: 500, item: 30 * MAX_CHARACTERS, nearMiss: 100 };
/** Later lines are left to the reader of rows, which refuses any that it cannot use. */
const MAX_EXAMINED_LINES = 30 * MAX_CHARACTERS;
const MAX_HEADING_LENGTH = 30;
const CELL_GAP = /[,;\t|]| {2}/;
const LEVEL_BEFORE_VERSUS = /\d vs\.? /i;
const HAS_NUMBER_CELLS = /[,;\t|] *[+-]?\d+ *(?:[,;\t|].*\d|\/)|\dd\d/;

class LayoutReader {
  readonly layout: EncounterLayout = { blocks: [], yamlBlocks: [], named: [], titles: [], rest: [] };
  private readonly tries = { header: 0, item: 0, nearMiss: 0 };

  /** The team of the last heading, which holds until a line that names nobody, and the number of its last line. */
  private heading: { team: string; until: number } | undefined;

  constructor(private readonly written: Map<number, Line>) {}

  private mayTry(kind: keyof typeof MAX_TRIES): boolean {
    this.tries[kind]++;
    return this.tries[kind] <= MAX_TRIES[kind];
  }

  private original(line: Line): Line {
    return this.written.get(line.number) ?? line;
  }

  private isHeader(line: Line | undefined): boolean {
    const { text = '', number = 0 } = line ? this.original(line) : {};
    if (
      !CELL_GAP.test(text) ||
      /\d\d|\. /.test(text) ||
      !PARTY_SHEET.mentions.test(text) ||
      !this.mayTry('header')
    )
      return false;
    return (
      headerOn({ number, text: plainRow(text) }, PARTY_SHEET)?.headings.every(
        ({ length }) => length < MAX_HEADING_LENGTH,
      ) ?? false
    );
  }

  private teamAt({ number }: Line): string | undefined {
    return this.heading?.until === number - 1 ? this.heading.team : undefined;
  }

  /** Takes a line such as "Party:" if names follow it. */
  private takeHeading(line: Line, next: Line | undefined): boolean {
    const team =
      line.text.endsWith(':') && line.text.replace(TEAM_LABEL, '') === '' && teamLabelled(line.text);
    if (!team || !next || !this.namedLine(next)?.items.length) return false;
    this.heading = { team, until: next.number - 1 };
    return true;
  }

  private addNamed(line: Line, named: NamedLine): void {
    const usualTeam = this.teamAt(line);
    this.layout.named.push({ ...line, ...named, usualTeam });
    if (usualTeam) this.heading = { team: usualTeam, until: line.number };
  }

  /** Among a block's lines, a name can also be the end or the start of a wrapped sentence. */
  private namesInBlock(line: Line, before: Line | undefined, next: Line | undefined): NamedLine | undefined {
    if (line.text.length >= 200 || /[,:]$/.test(line.text)) return undefined;
    const standsApart = before?.number !== line.number - 1;
    const followsSentence = standsApart || /[.!)]$/.test(before.text);
    const hasCount = /\d/.test(line.text) || withoutCount(line.text).copies !== undefined;
    const looksLikeName = /^[\p{Lu}\d]|\d$/u.test(line.text) && !before?.text.endsWith(',');
    if (line.text.endsWith('.') ? !(followsSentence && hasCount) : !(followsSentence || looksLikeName))
      return undefined;
    const named = this.namedLine(line);
    if (!named) return undefined;
    if (named.unknown.length > 0)
      return standsApart &&
        !line.text.includes(':') &&
        (COUNTED_NAME.test(line.text) || this.isMeantAsNames(line, named, false))
        ? named
        : undefined;
    const goesOn =
      next?.number === line.number + 1 &&
      /^[a-z]/.test(next.text) &&
      this.namedLine(next)?.unknown.length !== 0;
    return named.items.length > 0 && (hasCount || !goesOn) ? named : undefined;
  }

  private namedLine(line: Line): NamedLine | undefined {
    const start = this.original(line).text.slice(0, 300);
    const isRow = HAS_NUMBER_CELLS.test(start) && !LEVEL_BEFORE_VERSUS.test(start);
    const named = isRow || !this.mayTry('item') ? undefined : readNamedLine(line.text, this.teamAt(line));
    this.tries.item += (named?.items.length ?? 0) + (named?.unknown.length ?? 0);
    return named;
  }

  /** A line with a known name beside an unknown one, or whose only name is a slip away from a known one. */
  private isMeantAsNames(line: Line, { items, unknown }: NamedLine, isInTable: boolean): boolean {
    if (unknown.length === 0) return items.length > 0;
    if (isInTable && CELL_GAP.test(this.original(line).text)) return false;
    if (items.length > 0)
      return (
        VERSUS.test(line.text) ||
        items.some(({ copies }) => copies !== undefined) ||
        items.some((item) => 'level' in item)
      );
    const hasCount = /\d/.test(unknown[0]) || withoutCount(unknown[0]).copies !== undefined;
    return (
      unknown.length === 1 &&
      hasCount &&
      this.mayTry('nearMiss') &&
      (nearestNames(unknown[0]).at(0)?.edits ?? Infinity) <= 1
    );
  }

  /** Lines that are in no stat block. */
  readOutside(lines: Line[]): void {
    let isInTable = false;
    for (const [at, line] of lines.entries()) {
      if (this.takeHeading(line, lines.at(at + 1))) continue;
      const isComment = /^\s*#/.test(this.original(line).text);
      const named = isComment ? undefined : this.namedLine(line);
      if (named && this.isMeantAsNames(line, named, isInTable)) {
        const [first, second] = named.items;
        const isLoneName =
          first &&
          !second &&
          'monster' in first &&
          first.copies === undefined &&
          !first.ownName &&
          named.unknown.length === 0;
        if (isLoneName && this.isHeader(lines.at(at + 1))) this.layout.titles.push(line);
        else this.addNamed(line, named);
        continue;
      }
      isInTable ||= this.isHeader(line);
      this.layout.rest.push(this.original(line));
    }
  }

  /** A table or a named creature that stands among a block's lines is taken out of it. */
  readBlock({ nameLine, countLine, typeLine }: BlockStart, body: Line[]): void {
    const lines: Line[] = [];
    let cellsInRow = 0;
    for (const [at, line] of body.entries()) {
      const { text } = this.original(line);
      const cells = cellsInRow > 0 ? text.split(CELL_GAP).length : 0;
      const isRow =
        cells > 2 &&
        !/[a-z]{3}\. |\.$/.test(line.text) &&
        (HAS_NUMBER_CELLS.test(text) || cells >= cellsInRow);
      if (isRow || this.isHeader(line)) {
        if (!isRow) cellsInRow = text.split(CELL_GAP).length;
        this.layout.rest.push(this.original(line));
        continue;
      }
      cellsInRow = 0;
      if (this.takeHeading(line, body.at(at + 1))) continue;
      const named = this.namesInBlock(line, lines.at(-1), body.at(at + 1));
      if (named) this.addNamed(line, named);
      else lines.push(line);
    }
    this.layout.blocks.push({ nameLine, countLine, typeLine, lines });
  }
}

const layouts = new WeakMap<Line[], EncounterLayout>();

/** A note in Obsidian repeats its monster's name as a heading. */
function headingOver(block: Line[], lines: Line[]): Line[] {
  const above = lines[lines.indexOf(block[0]) - 1] as Line | undefined;
  const name = /^#+ (.+)/.exec(above?.text ?? '')?.[1];
  const repeats =
    name !== undefined && block.some(({ text }) => /^"?name"?:/.test(text) && text.includes(name));
  return above && repeats ? [above] : [];
}

function findLayout(all: Line[]): EncounterLayout {
  const lines = all.slice(0, MAX_EXAMINED_LINES);
  const yamlBlocks = findYamlBlocks(lines);
  const inYaml = new Set(yamlBlocks.flatMap((block) => [...block, ...headingOver(block, lines)]));
  const plain = lines
    .flatMap((line) => (inYaml.has(line) ? [] : { number: line.number, text: plainText(line.text) }))
    .filter(({ text }) => text !== '');
  const reader = new LayoutReader(new Map(lines.map((line) => [line.number, line])));
  const starts = findBlockStarts(plain);
  reader.readOutside(plain.slice(0, starts.at(0)?.start));
  for (const [at, start] of starts.entries())
    reader.readBlock(start, plain.slice(start.numbersAt, starts.at(at + 1)?.start));
  return { ...reader.layout, yamlBlocks, rest: [...reader.layout.rest, ...all.slice(MAX_EXAMINED_LINES)] };
}

/** It is worked out once for each file, though several readers ask. */
export function layoutOf(lines: Line[]): EncounterLayout {
  const layout = layouts.get(lines) ?? findLayout(lines);
  layouts.set(lines, layout);
  return layout;
}

/** The first line of the first stat block, if there is one. */
export function firstBlockLine({ blocks, yamlBlocks }: EncounterLayout): Line | undefined {
  const [block] = blocks;
  return block ? (block.nameLine ?? block.lines[0]) : yamlBlocks.at(0)?.[0];
}
