// Divides a stat block into its numbers and its named paragraphs. Copied from a PDF, a paragraph is many lines with no gap after it.
import type { Line } from '../../../../text/decode.js';

export interface BlockEntry {
  /** Without its brackets. */
  name: string;
  /** What its brackets say, such as "Recharge 5-6". */
  limit: string;
  text: string;
  /** The heading that it stands under, in lower case. */
  section: string;
}

export interface BlockParts {
  stats: string;
  entries: BlockEntry[];
  /** What stands under the heading of the legendary actions, before the first. */
  legendaryRules: string;
  /** Lines that may not belong to the block. `entry` names the paragraph that one was read as more of. */
  strays: (Line & { entry?: string })[];
}

const SECTION =
  /^(?:(?:special )?traits|(?:(?:bonus|legendary|lair|mythic|villain) )?actions|reactions|regional effects|description|lore)(?=:?$)/i;
const WORD = "\\p{Lu}[\\p{L}'’/-]{0,30}";
const TITLE = `${WORD}(?:,? (?:${WORD}|of|the|and|or|a|an|in|to|with|from|on|for|by|into)){0,6}`;
/** Some sources lose the closing bracket. */
const LIMIT = '(?: ?\\(([^()]{1,100}(?=\\))|[^().]{1,30}(?=\\. ))\\)?)?(?: ?\\([^()]{1,60}\\))?';
const OPENING = new RegExp(`^((?:Variant: )?${TITLE})${LIMIT}[.:!]\\.?(?: |$|(?=\\p{Lu}))`, 'u');
/** "Melee Weapon Attack:", "Ranged Attack Roll:" and the like. Some blocks go straight to "+8 to hit, reach". */
export const ATTACK_LABEL =
  /(?:(?:Melee or Ranged|Melee|Ranged)(?: Weapon| Spell| Magic(?:al)?)?(?: Attack(?: Roll)? ?[:.,]?|(?: Damage)? ?:)(?= ?[+-]| ?\d+ to hit|(?<=:))|(?<=^|\. )(?=[+-]\d{1,2} to hit, r))/i;
const BEFORE_ATTACK = `(?: ?\\([^()]{1,100}\\)){0,2}[.:] ?${ATTACK_LABEL.source}`;
const BEFORE_LIMIT = ' \\((?:[Rr]echarge|\\d/|[Cc]osts)';
/** Any short name will do, such as "Longsword +1" or "Great axe", where an attack or a limit shows that it is one. */
const LOOSE_OPENING = new RegExp(
  `^((?:\\+\\d )?\\p{Lu}[^.:()]{0,40}?)(?=${BEFORE_ATTACK}|${BEFORE_LIMIT})${LIMIT}[.:] ?`,
  'u',
);
const RUN_ON = new RegExp(
  `(?<=[a-z)]\\.) (?=${TITLE}(?: \\([^()]{1,80}\\))?\\. (?:Melee|Ranged) |${TITLE} \\(Recharge)`,
  'u',
);
/** These stand inside a paragraph, though they look like the name of one. */
const LABEL =
  /^(?:Hit|Miss|Hit or Miss|(?:First |Second )?Failure.*|Success|Trigger|Response.*|At Will|.*Saving Throw|.* Attack Roll|(?:Melee|Ranged).* Attack|Cantrips|Legendary Action Uses)$/i;
const STAT =
  /^(?:Armou?r Class|AC|Hit Points|HP|Speed|Initiative|Saving Throws|Saves|Skills|Senses|Languages|Challenge|CR|Proficiency|Gear|MOD|STAT|(?:Damage |Condition )?(?:Resistances?|Immunit(?:y|ies)|Vulnerabilit(?:y|ies))|STR|DEX|CON|INT|WIS|CHA)\b/i;
/** A wrapped line among the numbers has one of these, or no letters. */
const STAT_WORD =
  /^[^\p{L}]*$|[+-]\d|\b(?:ft|feet|xp|pb|perception|darkvision|telepathy|speak|common|armor|shield|magical|nonmagical|weapons|attacks|silvered|acid|bludgeoning|cold|fire|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder|exhaustion|prone|unconscious|\w+(?:ned|med|ded|led|zed|ied))\b/iu;
const RULE_WORD =
  /\b(?:creatures?|targets?|damage|sav(?:e|ing)|hits?|attacks?|spells?|turns?|feet|ft|DC|fail\w*|success\w*|actions?|condition)\b|:/i;
/** A line of a list of spells, or one that starts with a label. */
const SURELY_MORE =
  /^(?:Cantrips|At will|Constant|\d\w\w[ -]level|\d ?\/ ?(?:day|week|rest)|Hit\b|Failure|Success|Trigger|Response|\w+ Saving Throw)/i;
const LISTS_SPELLS = /(?:at will|\/ ?day(?: each)?|slots?)\)?:/i;
const SENTENCE_END = /[.!]["”)]?$/;
/** Enough of a paragraph to hold its name and an attack's label. */
const OPENING_LENGTH = 300;

/** Joins wrapped lines, and mends a word that a hyphen split between two. */
function unwrap(lines: string[]): string {
  return lines
    .join('\n')
    .replace(/(?<=[a-z])-\n(?=[a-z])/g, '')
    .replaceAll('\n', ' ');
}

function openingAt(lines: Line[], index: number, mayOpen: boolean): RegExpExecArray | undefined {
  if (!/^(?:\p{Lu}|\+\d)/u.test(lines[index].text)) return undefined;
  if (/^:? [+-]?\d/.test(lines[index].text.replace(STAT, ''))) return undefined;
  const ahead = unwrap(lines.slice(index, index + 4).map(({ text }) => text.slice(0, OPENING_LENGTH)));
  const opening = OPENING.exec(ahead) ?? (mayOpen ? LOOSE_OPENING.exec(ahead) : null);
  if (!opening || LABEL.test(opening[1])) return undefined;
  // Only a name in title case is known to go on over the end of a line.
  if (opening[1].length > lines[index].text.length && !OPENING.test(ahead)) return undefined;
  const isSure =
    ahead.slice(opening[0].length).search(ATTACK_LABEL) === 0 ||
    /^Recharge/i.test(opening[2] ?? '') ||
    /^(Multiattack|Regeneration|(Innate )?Spellcasting)$/.test(opening[1]);
  // "Hit Points." may be the wrapped end of a sentence, and is then not the first thing after a full stop.
  const isStat = STAT.test(opening[1]) && STAT.exec(opening[1])?.[0] === opening[1];
  return isSure ||
    (mayOpen && !isStat && (!opening[0].includes(':') || ahead.length > opening[0].length + 20))
    ? opening
    : undefined;
}

/** A line that is a whole sentence, or no sentence, between two paragraphs. */
function standsAlone(previous: string, line: string, next = ''): boolean {
  const goesOn = /^[a-z\d(+]/.test(next) && !SENTENCE_END.test(line) && !SURELY_MORE.test(next);
  const isUnrelated = /^\p{Lu}\S* \S+ \S/u.test(line) && !RULE_WORD.test(line) && !STAT_WORD.test(line);
  return (
    (SENTENCE_END.test(previous) ||
      SURELY_MORE.test(previous) ||
      (isUnrelated && /\)$|damage$/.test(previous))) &&
    !previous.endsWith(',') &&
    !/\bft\.$/.test(previous) &&
    !goesOn &&
    !SURELY_MORE.test(line)
  );
}

interface Paragraph {
  section: string;
  lines: string[];
  opening?: RegExpExecArray;
}

export function partsOfBlock(block: Line[]): BlockParts {
  const lines = block.flatMap(({ number, text }) =>
    text.split(RUN_ON).map((part) => ({ number, text: part })),
  );
  const stats: Paragraph = { section: 'traits', lines: [] };
  const paragraphs = [stats];
  const strays: BlockParts['strays'] = [];
  let titleCharsLeft = 0;
  let hasChallenge = false;
  for (const [index, line] of lines.entries()) {
    const { text } = line;
    const current = paragraphs[paragraphs.length - 1];
    const previous = current.lines.at(-1);
    const heading = /^[A-Z]/.test(text) ? SECTION.exec(text)?.[0] : undefined;
    if (heading) {
      paragraphs.push({ section: heading.toLowerCase().replace('special ', ''), lines: [] });
      continue;
    }
    const isAfterList =
      previous !== undefined &&
      !previous.endsWith(',') &&
      current.lines.some((one) => LISTS_SPELLS.test(one));
    const mayOpen =
      previous === undefined ||
      SENTENCE_END.test(previous) ||
      isAfterList ||
      (/(?:breath weapons|of the following(?: \w+)?):$/.test(previous) && !/spell/i.test(previous)) ||
      (/\battacks$/.test(previous) && current.opening?.[1] === 'Multiattack') ||
      (current === stats && hasChallenge);
    const opening = titleCharsLeft > 0 ? undefined : openingAt(lines, index, mayOpen);
    const isInTitle = titleCharsLeft > 0;
    // A name that wraps must not open a second paragraph with its last word.
    titleCharsLeft = (opening ? opening[0].trimEnd().length : titleCharsLeft) - text.length - 1;
    hasChallenge ||= /^(?:Challenge|CR)\b/i.test(text);
    if (opening) paragraphs.push({ section: current.section, lines: [text], opening });
    else if (current === stats) {
      if (
        STAT.test(text) ||
        previous?.endsWith(',') ||
        (STAT_WORD.test(text) && text.length < 120 && !/^\p{Lu}\p{L}+ \p{L}+ \p{L}+/u.test(text))
      )
        stats.lines.push(text);
      else strays.push(line);
    } else if (!current.opening) {
      const isIntroduction =
        !/^(?:traits|(?:bonus )?actions|reactions)$/.test(current.section) && RULE_WORD.test(text);
      if (isIntroduction || (previous !== undefined && !SENTENCE_END.test(previous)))
        current.lines.push(text);
      else strays.push(line);
    } else if (isInTitle || !standsAlone(previous ?? '', text, lines[index + 1]?.text))
      current.lines.push(text);
    else if (/^[a-z]/.test(text) && isAfterList) current.lines.push(text);
    else if (RULE_WORD.test(text)) {
      current.lines.push(text);
      strays.push({ ...line, entry: current.opening[1] });
    } else strays.push(line);
  }
  const entries = paragraphs.flatMap(({ opening, section, lines: own }): BlockEntry[] => {
    if (opening)
      return [
        {
          name: opening[1].trim(),
          limit: opening[2] ?? '',
          text: unwrap(own).slice(opening[0].length),
          section,
        },
      ];
    return own.length > 0 && /^(?:lair|regional|mythic|villain|desc|lore)/.test(section)
      ? [{ name: section, limit: '', text: '', section }]
      : [];
  });
  const legendaryRules = paragraphs.find(({ section }) => section === 'legendary actions')?.lines ?? [];
  return { stats: stats.lines.join('\n'), entries, legendaryRules: unwrap(legendaryRules), strays };
}
