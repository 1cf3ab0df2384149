import { findPartySheet } from '../dnd/fifth/read/encounter.js';
import { firstBlockLine, layoutOf } from '../dnd/fifth/read/layout.js';
import { looksLikeAttack } from '../dnd/simple/read/attacks.js';
import { looksLikeCharacter, partyLines } from '../dnd/simple/read/characters.js';
import { ATTACK, CHARACTER, MOVE } from '../dnd/simple/read/layouts.js';
import { headingLetters } from '../table/headings.js';
import { DecodedFile, type InputFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import { withPlainRows } from '../text/undress.js';
import { quote } from '../text/words.js';
import { looksLikeRoster } from '../wizards/roster/roster.js';

export type FileKind = 'roster' | 'characters' | 'session';

const SAMPLED_LINES = 50;

const WHERE_IT_GOES: Record<FileKind, string> = {
  roster: 'a roster of wizards. Play it with the battle command',
  characters: "a party's characters file. Play it with the session command",
  session: "a party's session file. Play it with the session command, after its characters file",
};

/** A guess from the look of the lines. Characters come after their moves, so it looks at the last ones. */
function kindByLook(file: DecodedFile): FileKind | undefined {
  const lines = file.lines ?? [];
  const content = partyLines(lines);
  const sheet = findPartySheet(lines);
  // A roster may have a column for armor class, but no sheet has both POW and DEF.
  const hasPowAndDef = ['pow', 'def'].every((key) =>
    sheet?.header.headings.map(headingLetters).includes(key),
  );
  if (sheet && !hasPowAndDef) return 'characters';
  if (looksLikeRoster(lines)) return 'roster';
  const sample = content.slice(-SAMPLED_LINES);
  const isCharacter = sample.map(looksLikeCharacter);
  const characters = isCharacter.filter(Boolean).length;
  const attacks = sample.filter((line, index) => !isCharacter[index] && looksLikeAttack(line)).length;
  if (characters > 0 && (attacks <= 10 * characters || isCharacter.at(-1))) return 'characters';
  return attacks >= sample.length / 2 && attacks > 0 ? 'session' : undefined;
}

const kinds = new WeakMap<DecodedFile, FileKind | undefined>();

function findKind(file: DecodedFile): FileKind | undefined {
  const lines = file.lines ?? [];
  const layout = lines.some(({ text }) => /^\W{0,20}POW\b/i.test(text)) ? undefined : layoutOf(lines);
  if (layout && firstBlockLine(layout)) return 'characters';
  const plain = withPlainRows(file);
  const kind = (plain && kindByLook(plain)) ?? kindByLook(file);
  return kind !== 'roster' && layout?.named.length ? 'characters' : kind;
}

export function kindOf(file: DecodedFile): FileKind | undefined {
  if (!kinds.has(file)) kinds.set(file, findKind(file));
  return kinds.get(file);
}

/** A file of another kind gets one problem that says so, in place of one for each of its lines. */
export function explainWrongKind<T>(reading: Reading<T>, file: DecodedFile, expected: FileKind): Reading<T> {
  const kind = reading.ok ? expected : (kindOf(file) ?? expected);
  return kind === expected
    ? reading
    : refusal(file.name, `This is no ${expected} file. It looks like ${WHERE_IT_GOES[kind]}.`);
}

const EXAMPLES = [
  'A roster of wizards has three lines for each, like "Name: Merlin", "POW: 12" and "DEF: 15".',
  'A D&D encounter is a line like "4 at level 5 vs 2 Owlbears", or a table with a header like "Name, HP, AC, Damage, Bonus, Team", and rows like "Goblin, 7, 15, 1d6+2, +4, Monsters".',
  `A party's characters file lists moves, like "${MOVE.example}", then characters, like "${CHARACTER.example}".`,
  `A party's session file lists attacks, like "${ATTACK.example}".`,
];

/** For a command that takes any kind of file. One of no kind gets an example of each, in place of one kind's problems. */
export function explainNoKind<T>(reading: Reading<T>, file: DecodedFile): Reading<T> {
  if (reading.ok || !file.lines || kindOf(file)) return reading;
  const [{ number, text }] = file.lines;
  return refusal(
    file.name,
    `No known kind of file starts with ${quote(text)}. ${EXAMPLES.join(' ')}`,
    number,
  );
}

export function explainNoRoster<T>(reading: Reading<T>, file: InputFile): Reading<T> {
  return reading.ok ? reading : explainWrongKind(reading, new DecodedFile(file), 'roster');
}
