import type { Line } from '../../text/decode.js';

// Divides a stat block into its numbers and its named paragraphs. Copied from a PDF, a paragraph is many lines with no gap after it.

export interface BlockEntry {
  /** Without its brackets. */
  name: string;
  /** What its brackets say, such as "Recharge 5-6". */
  limit: string;
  text: string;
  /** The heading that it stands under, in lower case. */
  section: string;
}

const SECTION =
  /^(?:traits|(?:(?:bonus|legendary|lair|mythic|villain) )?actions|reactions|regional effects)$/i;
const WORD = "[A-Z][\\p{L}'’/-]*";
const TITLE = `${WORD}(?:,? (?:${WORD}|of|the|and|or|a|an|in|to|with|from|on)){0,6}`;
const OPENING = new RegExp(`^(${TITLE})(?: ?\\(([^()]{1,80})\\))?[.:](?: |$)`, 'u');
export const ATTACK_LABEL = /(?:Melee or Ranged|Melee|Ranged)(?: Weapon| Spell)? Attack(?: Roll)? ?:/i;
/** Any short name will do, such as "Longsword +1" or "Great axe", where an attack or a recharge shows that it is one. */
const LOOSE_OPENING = new RegExp(
  `^((?:\\+\\d )?\\p{Lu}[^.:()]{0,40}?)(?=(?: \\([^()]*\\))?\\. ${ATTACK_LABEL.source}| \\(Recharge)(?: \\(([^()]{1,80})\\))?\\. `,
  'u',
);
const RUN_ON = new RegExp(
  `(?<=[a-z)]\\.) (?=${TITLE}(?: \\([^()]{1,80}\\))?\\. (?:Melee|Ranged) |${TITLE} \\(Recharge)`,
  'u',
);
/** These stand inside a paragraph, though they look like the name of one. */
const LABEL =
  /^(?:Hit|Miss|Hit or Miss|(?:First |Second )?Failure.*|Success|Trigger|Response|At Will|.*Saving Throw|.* Attack Roll|.*(?:Weapon|Spell) Attack|Cantrips)$/i;
const STAT =
  /^(?:Armou?r Class|AC|Hit Points|HP|Speed|Initiative|Saving Throws|Skills|Senses|Languages|Challenge|CR|Proficiency Bonus|Gear|(?:Damage |Condition )?(?:Resistances|Immunities|Vulnerabilities)|STR|DEX|CON|INT|WIS|CHA)\b/i;

/** Joins wrapped lines, and mends a word that a hyphen split between two. */
function unwrap(lines: string[]): string {
  return lines
    .join('\n')
    .replace(/(?<=[a-z])-\n(?=[a-z])/g, '')
    .replace(/\n/g, ' ');
}

function openingAt(lines: string[], index: number, mayOpen: boolean): RegExpExecArray | undefined {
  const ahead = unwrap(lines.slice(index, index + 4));
  const opening = OPENING.exec(ahead) ?? (mayOpen ? LOOSE_OPENING.exec(ahead) : null);
  if (!opening || LABEL.test(opening[1]) || STAT.test(opening[1])) return undefined;
  const after = ahead.slice(opening[0].length);
  const isSure =
    after.search(ATTACK_LABEL) === 0 ||
    /^Recharge/i.test(opening[2] ?? '') ||
    /^(Multiattack|Regeneration)$/.test(opening[1]);
  // "Hit Points." may be the wrapped end of a sentence, and is then not the first thing after a full stop.
  return isSure || (mayOpen && !opening[0].includes(':')) ? opening : undefined;
}

export function entriesIn(block: Line[]): { stats: string; entries: BlockEntry[] } {
  const lines = block.flatMap(({ text }) => text.split(RUN_ON));
  const stats: string[] = [];
  const paragraphs: { section: string; lines: string[]; opening: RegExpExecArray }[] = [];
  let [section, current, titleCharsLeft] = ['traits', stats, 0];
  lines.forEach((line, index) => {
    if (SECTION.test(line) && /^[A-Z]/.test(line))
      return void ([section, current] = [line.toLowerCase(), []]);
    const previous = current.at(-1);
    const mayOpen =
      previous === undefined ||
      /[.!]["”)]?$/.test(previous) ||
      (current === stats && stats.some((one) => /^(Challenge|CR)\b/i.test(one)));
    const opening = titleCharsLeft > 0 ? undefined : openingAt(lines, index, mayOpen);
    if (opening) paragraphs.push({ section, lines: (current = []), opening });
    // A name that wraps must not open a second paragraph with its last word.
    titleCharsLeft = (opening ? opening[0].trimEnd().length : titleCharsLeft) - line.length - 1;
    current.push(line);
  });
  return {
    stats: unwrap(stats),
    entries: paragraphs.map(({ opening: [start, name, limit = ''], ...paragraph }) => ({
      name,
      limit,
      text: unwrap(paragraph.lines).slice(start.length),
      section: paragraph.section,
    })),
  };
}
