// Finds where each stat block starts among a file's lines.
import { MAX_CHARACTERS } from '../../../limits.js';
import type { Line } from '../../../text/decode.js';
import { BARE_COUNT } from './counts.js';

export interface BlockStart {
  /** Positions among the lines: of its first line, and of the first of its numbers. */
  start: number;
  numbersAt: number;
  /** Undefined if the block has no line that could be its name. */
  nameLine: Line | undefined;
  /** A count on a line under the name. */
  countLine: Line | undefined;
  /** Its size and type. */
  typeLine: string;
}

const MAX_NAME_LINE_LENGTH = 120;
const ARMOR_CLASS =
  /^(?:Armou?r [Cc]lass|ARMOU?R CLASS|AC)(?::? \d|:?$)|^(?:armou?r class|ac):? \d+(?: \(|$)/;
const HIT_POINTS = /^(?:hit points|hp)(?::? \d|:?$)|^(?:armou?r class|ac)[^;]{0,200} (?:hit points|hp):? \d/i;
/** What a web page or a reader's own notes put under a monster's name: a book and page, or a banner. */
const SOURCE_LINE =
  /^(?:\(?(?:source\b.*|[\p{L}' .,]{0,40}\b(?:p|pp|pg|page)\.? ?\d+\)?)|legacy\b.*|learn more)$/iu;
/** Some layouts put these before the armor class. */
const EARLY_NUMBERS =
  /^(?:(?:STR|DEX|CON|INT|WIS|CHA)\b[^a-z]*|\d{1,2} ?\([+-] ?\d{1,2}\)[\d()+ -]*|(?:Challenge|CR|Initiative):? [+\d-].{0,40})$/;
const SIZE = /^(?:Tiny|Small|Medium|Large|Huge|Gargantuan|Titanic)\b/i;
const CREATURE_TYPE =
  /aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|plant|undead|swarm/i;

function opensBlock(plain: Line[], index: number): boolean {
  return (
    ARMOR_CLASS.test(plain[index].text) &&
    plain.slice(index, index + 6).some(({ text }) => HIT_POINTS.test(text))
  );
}

function isName(text: string): boolean {
  return (
    text.length <= MAX_NAME_LINE_LENGTH &&
    /\p{L}/u.test(text) &&
    !/[.:]$|[,;\t].*[,;\t]|\dd\d|\d.* \d+ /.test(text)
  );
}

/** Between a block's name and its numbers stand its size and type, which may wrap. `floor` is the first line that it can have. */
function startOfBlock(plain: Line[], armorAt: number, floor: number): BlockStart {
  let numbersAt = armorAt;
  while (numbersAt > floor + 1 && EARLY_NUMBERS.test(plain[numbersAt - 1].text)) numbersAt--;
  const isSize = (at: number): boolean =>
    at >= floor &&
    SIZE.test(plain[at].text) &&
    (CREATURE_TYPE.test(`${plain[at].text} ${plain[at + 1].text}`) || /, [a-z]/.test(plain[at].text)) &&
    // A monster may be called "Small Fire Elemental", but its name has no alignment.
    plain
      .slice(at, numbersAt)
      .some(({ text }) => /,| [a-z]/.test(text) || (at === numbersAt - 1 && at > floor));
  const wrapsType = (at: number): boolean =>
    plain
      .slice(at + 1, numbersAt)
      .every(
        ({ text }) =>
          /^[a-z(]|^(?:Lawful|Neutral|Chaotic|Good|Evil|Unaligned|Any)\b/.test(text) && !/\d/.test(text),
      );
  const sizeAt =
    [numbersAt - 1, numbersAt - 2, numbersAt - 3].find((at) => isSize(at) && wrapsType(at)) ?? numbersAt;
  let afterName = sizeAt;
  const isBetween = (text: string): boolean => SOURCE_LINE.test(text) || BARE_COUNT.test(text);
  while (afterName > floor && isBetween(plain[afterName - 1].text)) afterName--;
  const hasName = afterName > floor && isName(plain[afterName - 1].text);
  return {
    start: hasName ? afterName - 1 : afterName,
    numbersAt,
    nameLine: hasName ? plain[afterName - 1] : undefined,
    countLine: plain.slice(afterName, sizeAt).find(({ text }) => BARE_COUNT.test(text)),
    typeLine: plain
      .slice(sizeAt, numbersAt)
      .map(({ text }) => text)
      .join(' '),
  };
}

/** `plain` has no markup. It stops one block past the limit on creatures. */
export function findBlockStarts(plain: Line[]): BlockStart[] {
  const starts: BlockStart[] = [];
  let floor = 0;
  for (let index = 0; index < plain.length && starts.length <= MAX_CHARACTERS; index++) {
    if (!opensBlock(plain, index)) continue;
    starts.push(startOfBlock(plain, index, floor));
    floor = index + 1;
  }
  return starts;
}
