import { MAX_CHARACTERS } from '../../limits.js';
import { SHEET } from '../../sheet/columns.js';
import { headerOn } from '../../table/header.js';
import type { Line } from '../../text/decode.js';
import { cleanText } from '../../text/words.js';

// Finds the stat blocks among a file's lines.

export interface BlockText {
  /** Undefined if the block has no line that could be its name. */
  nameLine: Line | undefined;
  /** From the armor class on, without Markdown. */
  lines: Line[];
  /** A line in it that looks like a row of a table. */
  strayRow: Line | undefined;
}

const MAX_LINE_LENGTH = 5000;
const MAX_LINES_IN_BLOCK = 600;
const MAX_NAME_LINE_LENGTH = 120;
const ARMOR_CLASS =
  /^(?:Armou?r [Cc]lass|ARMOU?R CLASS|AC)(?::? \d|:?$)|^(?:armou?r class|ac):? \d+(?: \(|$)/;
const HIT_POINTS = /^(?:hit points|hp)(?::? \d|:?$)|^(?:armou?r class|ac)[^;]* (?:hit points|hp):? \d/i;
/** What a web page or a reader's own notes put under a monster's name: a book and page, or a banner. */
const SOURCE_LINE =
  /^(?:\(?(?:source\b.*|[\p{L}' .,]{0,40}\b(?:p|pp|pg|page)\.? ?\d+\)?)|legacy\b.*|learn more)$/iu;
const SIZE = /^(?:Tiny|Small|Medium|Large|Huge|Gargantuan)\b/i;
const CREATURE_TYPE =
  /aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|plant|undead|swarm/i;

/** A line as it reads on the page: without Markdown, a table's bars, or a printer's dashes and ligatures. */
function plainText(text: string): string {
  return cleanText(text.slice(0, MAX_LINE_LENGTH))
    .replace(/[\ufb00-\ufb06\uff01-\uff5e]/g, (joined) => joined.normalize('NFKC'))
    .replace(/[\u2212\u2010-\u2013]/g, '-')
    .replace(/\u00ad/g, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/[*_`]/g, '')
    .replace(/\|/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(/^(?: ?[>#])* ?(?:[-•] (?=\p{L}))?/u, '')
    .replace(/^[- :=]*$/, '')
    .trim();
}

function opensBlock(plain: Line[], index: number): boolean {
  return (
    ARMOR_CLASS.test(plain[index].text) &&
    plain.slice(index, index + 6).some(({ text }) => HIT_POINTS.test(text))
  );
}

/** Where the block whose armor class is at `index` starts. Between its name and that line stand its size and type, which may wrap. */
function startOfBlock(plain: Line[], index: number, floor: number): { start: number; hasName: boolean } {
  const isSize = (at: number): boolean =>
    at >= floor &&
    SIZE.test(plain[at].text) &&
    CREATURE_TYPE.test(`${plain[at].text} ${plain[at + 1].text}`) &&
    // A monster may be called "Small Fire Elemental", but its name has no alignment.
    plain
      .slice(at, index)
      .some(({ text }) => text.includes(',') || / [a-z]/.test(text) || (at === index - 1 && at > floor));
  let afterName = [index - 1, index - 2, index - 3].find(isSize) ?? index;
  while (afterName > floor + 1 && SOURCE_LINE.test(plain[afterName - 1].text)) afterName--;
  const name = afterName > floor ? plain[afterName - 1].text : '';
  const hasName =
    /\p{L}/u.test(name) &&
    name.length <= MAX_NAME_LINE_LENGTH &&
    !/[.:]$|[,;\t].*[,;\t]|\dd\d|\d.* \d+ /.test(name);
  return { start: hasName ? afterName - 1 : afterName, hasName };
}

/** A name, and then two cells that are bare numbers. A row of ability scores is not one. */
function isRow({ text }: Line): boolean {
  const row = /^\p{L}[^,;\t]{0,100}(?:[,;\t][^,;\t]{0,40}){0,2}?[,;\t] ?\d+ ?[,;\t] ?\d+ ?[,;\t]/u;
  return row.test(text) && !/^(?:str|dex|con|int|wis|cha|score|mod|save)\b/i.test(text);
}

/** A file's stat blocks, and the lines that are in none. A block ends at the next one, or at a sheet's header. */
export function splitStatBlocks(lines: Line[]): { blocks: BlockText[]; rest: Line[] } {
  if (!lines.some(({ text }) => /^[^a-zA-Z]{0,12}(armou?r class|ac)\b/i.test(text)))
    return { blocks: [], rest: lines };
  const originals = new Map(lines.map((line) => [line.number, line]));
  const plain = lines
    .map(({ number, text }) => ({ number, text: plainText(text) }))
    .filter(({ text }) => text !== '');
  const found: { index: number; start: number; hasName: boolean }[] = [];
  for (let index = 0; index < plain.length && found.length <= MAX_CHARACTERS; index++)
    if (opensBlock(plain, index))
      found.push({ index, ...startOfBlock(plain, index, (found.at(-1)?.index ?? -1) + 1) });
  if (found.length === 0) return { blocks: [], rest: lines };

  const original = (line: Line): Line => originals.get(line.number) ?? line;
  const rest = plain.slice(0, found[0].start).map(original);
  const blocks = found.map(({ index, start, hasName }, at) => {
    const body = plain.slice(index, found[at + 1]?.start);
    const header = body.findIndex((line) =>
      headerOn(original(line), SHEET)?.headings.every(({ length }) => length < 30),
    );
    if (header > 0)
      rest.push(
        ...body
          .splice(header)
          .slice(0, 2 * MAX_CHARACTERS)
          .map(original),
      );
    return {
      nameLine: hasName ? plain[start] : undefined,
      lines: body.slice(0, MAX_LINES_IN_BLOCK),
      strayRow: body.map(original).find(isRow),
    };
  });
  return { blocks, rest };
}
