import { looksLikeAttack } from '../party/read/attacks.js';
import { findTable, looksLikeCharacter } from '../party/read/characters.js';
import { contentOf } from '../party/read/sections.js';
import { looksLikeRoster } from '../roster/roster.js';
import { DecodedFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import { withPlainRows } from '../text/undress.js';

export type FileKind = 'roster' | 'characters' | 'session';

const SAMPLED_LINES = 50;

const WHERE_IT_GOES: Record<FileKind, string> = {
  roster: 'a roster of wizards. Play it with /battle, or "spellbrawl battle"',
  characters: 'a party\'s characters file. Play it with /session, or "spellbrawl session"',
  session:
    'a party\'s session file. Play it with /session, or "spellbrawl session", after its characters file',
};

/** A guess from the look of the lines. Characters come after their moves, so it looks at the last ones. */
function kindByLook(file: DecodedFile): FileKind | undefined {
  const lines = file.lines ?? [];
  if (looksLikeRoster(lines)) return 'roster';
  const content = contentOf(lines);
  if (findTable(content)) return 'characters';
  const sample = content.slice(-SAMPLED_LINES);
  const isCharacter = sample.map(looksLikeCharacter);
  const characters = isCharacter.filter(Boolean).length;
  const attacks = sample.filter((line, index) => !isCharacter[index] && looksLikeAttack(line)).length;
  if (characters > 0 && (attacks <= 10 * characters || isCharacter.at(-1))) return 'characters';
  return attacks >= sample.length / 2 && attacks > 0 ? 'session' : undefined;
}

export function kindOf(file: DecodedFile): FileKind | undefined {
  const plain = withPlainRows(file);
  return (plain && kindByLook(plain)) ?? kindByLook(file);
}

/** A file of another kind gets one problem that says so, in place of one for each of its lines. */
export function explainWrongKind<T>(reading: Reading<T>, file: DecodedFile, expected: FileKind): Reading<T> {
  const kind = reading.ok ? expected : (kindOf(file) ?? expected);
  return kind === expected
    ? reading
    : refusal(file.name, `This is no ${expected} file. It looks like ${WHERE_IT_GOES[kind]}.`);
}
