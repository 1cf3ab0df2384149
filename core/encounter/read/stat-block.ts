import { meanDamage } from '../../damage.js';
import { MAX_TEXT_LENGTH } from '../../limits.js';
import { Findings } from '../../text/problems.js';
import { listInWords, quote, shorten } from '../../text/words.js';
import { areaIn, attackIn, type BlockAttack, isAttackEntry } from './actions.js';
import type { BlockText } from './blocks.js';
import { ATTACK_LABEL, type BlockEntry, entriesIn } from './entries.js';
import { readMultiattack, strongestAttack } from './multiattack.js';
import type { CreatureSource } from './sheet.js';

// One stat block as a creature. A wrong number is far worse than a refusal, so whatever is in doubt is refused or named in a note.

const AS_A_ROW = 'Correct the text, or write it as a row of the table, with Monsters in a Team column.';
const SIGNED = '([+-]) ?(\\d{1,2})\\b';
const MAX_ENTRIES = 60;
const ONCE_IN_A_BLOCK = [/^(?:Actions|ACTIONS)$/, /^(?:Challenge|CR):? \d[\d/]* \(/];

function signedIn(text: string, before: string): number | undefined {
  const [, sign, digits] = new RegExp(before + SIGNED, 'i').exec(text) ?? [];
  return digits ? Number(sign + digits) + 0 : undefined;
}

/** "Owlbear x3", "3x Owlbear", "3 Owlbears" or "Owlbear (3)". */
function nameAndCount(line: string): { name: string; copies: number | undefined } {
  const before = /^(\d+)(?: ?[x×])? (.+)$/i.exec(line);
  const after = /^(.+?) ?(?: |\(|(?=×))[x×] ?(\d+)\)?$/i.exec(line) ?? /^(.+?) \((\d+)\)$/.exec(line);
  const [name, digits] = before ? [before[2], before[1]] : after ? [after[1], after[2]] : [line];
  return { name, copies: digits === undefined ? undefined : Number(digits) };
}

/** Its initiative and its Dexterity save, each of which is the Dexterity modifier unless the block gives it. */
function reflexesIn(stats: string): { initiative?: number; save?: number } {
  const score =
    /\bSTR DEX CON INT WIS CHA \d+ ?(?:\([^()]*\) ?)?(\d+)/i.exec(stats) ?? /\bDEX:? (\d+)/i.exec(stats);
  const modifier = score ? Math.floor((Number(score[1]) - 10) / 2) : undefined;
  return {
    initiative: signedIn(stats, '\\bInitiative:? ') ?? modifier,
    save:
      signedIn(stats, '\\b(?:Saving Throws|Saves):? [^.]{0,40}?\\bDex(?:terity)?:? ?') ??
      signedIn(stats, '\\bDEX \\d+ [+-] ?\\d+ ') ??
      modifier,
  };
}

/** The recharging action with the most mean damage. Under "Breath Weapons (Recharge 5-6)", each breath is a paragraph of its own. */
function areaAmong(
  actions: BlockEntry[],
): { area: ReturnType<typeof areaIn>; entry: BlockEntry } | undefined {
  const shared = actions.find(({ text }) => /one of the following breath/i.test(text))?.limit ?? '';
  return actions
    .map((entry) => ({
      entry,
      area: areaIn(entry, entry.limit || (entry.name.endsWith('Breath') ? shared : '')),
    }))
    .filter(({ area }) => area)
    .sort((x, y) => meanDamage(y.area ?? { damage: 0 }) - meanDamage(x.area ?? { damage: 0 }))
    .at(0);
}

function leftOutOf(
  stats: string,
  entries: BlockEntry[],
  used: (BlockEntry | undefined)[],
  turn: BlockAttack[],
): string[] {
  const isOwn = ({ section }: BlockEntry): boolean =>
    !/^(legendary|lair|mythic|villain|regional)/.test(section);
  const unused = entries.filter(
    (entry) => !used.includes(entry) && !/one of the following breath/i.test(entry.text),
  );
  return [
    ...new Set([
      ...unused.map((entry) => (isOwn(entry) ? entry.name : entry.section)),
      ...turn
        .filter(({ hasOtherEffects }) => hasOtherEffects)
        .map(({ entry }) => `the effects of ${entry.name} besides damage`),
      ...['resistances', 'immunities', 'vulnerabilities'].filter((word) =>
        stats.toLowerCase().includes(word),
      ),
    ]),
  ];
}

/** Undefined, with a problem, if it cannot be read for certain. */
export function readStatBlock(
  { nameLine, lines, strayRow }: BlockText,
  findings: Findings,
): (CreatureSource & { leftOut?: string }) | undefined {
  if (!nameLine)
    return findings.problem(
      lines[0].number,
      `The stat block at ${quote(lines[0].text)} has no name. Put the monster's name on a line above it.`,
    );
  const { number: line } = nameLine;
  const { name, copies } = nameAndCount(nameLine.text);
  const refuse = (why: string): undefined =>
    findings.problem(line, `${shorten(name, MAX_TEXT_LENGTH)} ${why}. ${AS_A_ROW}`);
  if (strayRow)
    return findings.problem(
      strayRow.number,
      `${quote(strayRow.text)} looks like a row, but it is inside a stat block. Move it up, under the table's header.`,
    );
  const repeated = ONCE_IN_A_BLOCK.flatMap((pattern) =>
    lines.filter(({ text }) => pattern.test(text)).slice(1),
  ).at(0);
  if (repeated)
    return refuse(
      `runs into another stat block at line ${repeated.number}. That one needs a line like "Armor Class 13", and one like "Hit Points 59"`,
    );
  const { stats, entries } = entriesIn(lines);
  if (entries.length > MAX_ENTRIES) return refuse(`has over ${MAX_ENTRIES} traits and actions`);

  const armorClass = /^(?:Armou?r Class|AC):? (\d{1,3})\b(?! ?[+\d])/i.exec(stats)?.[1];
  const hp = /\b(?:Hit Points|HP):? (\d{1,3},\d{3}|\d{1,6})\b(?! ?[+\d]| ?d\d|[,.]\d| times| plus)/i
    .exec(stats)?.[1]
    .replace(',', '');
  if (!armorClass) return refuse('has no armor class that is a plain number, like "Armor Class 13"');
  if (!hp) return refuse('has no hit points that are a plain number, like "Hit Points 59 (7d10 + 21)"');

  const actions = entries.filter(({ section }) => section === 'actions' || section === 'traits');
  const attacks = actions.flatMap((entry) => attackIn(entry) ?? []);
  const unread = actions.find(
    (entry) => isAttackEntry(entry) && !attackIn(entry) && !/\bHit ?: ?[A-Z]/.test(entry.text),
  );
  if (unread)
    return refuse(
      `has an attack, ${unread.name}, that cannot be read. It should have a bonus and a damage, like "+7 to hit" and "Hit: 10 (1d10 + 5) piercing damage"`,
    );
  const joined = actions.find(({ text }) =>
    text
      .slice(1)
      .split(/(?<=\.) /)
      .slice(1)
      .some((later) => later.search(ATTACK_LABEL) === 0),
  );
  if (joined && isAttackEntry(joined))
    return refuse(
      `has a second attack inside ${joined.name}. Start it on a new line, with its name and a full stop, like "Bite."`,
    );
  const atWill = attacks.filter(({ entry }) => !/recharge|\/ ?day/i.test(entry.limit));
  if (atWill.length === 0)
    return refuse(
      'has no attack that does damage, like "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."',
    );
  const multiattack = actions.find((entry) => entry.name === 'Multiattack');
  if (!multiattack && lines.some(({ text }) => /^Multiattack/i.test(text)))
    return refuse('has a Multiattack that is not a paragraph of its own');
  const turn = multiattack
    ? readMultiattack(multiattack.text, atWill, actions)
    : [strongestAttack(atWill) ?? atWill[0]];
  if (!turn)
    return refuse(
      `has a Multiattack that cannot be read for certain: ${quote(multiattack?.text ?? '')}. It should name its attacks, like "makes two Claw attacks"`,
    );

  const breath = areaAmong(actions);
  const { mismatchedAverage, ...area } = breath?.area ?? {};
  const regenerationTrait = entries.find((entry) => entry.name === 'Regeneration');
  const regeneration = Number(
    /regains (\d{1,4}) hit points? at the start/i.exec(regenerationTrait?.text ?? '')?.[1] ?? 0,
  );
  const { initiative, save } = reflexesIn(stats);
  if (save === undefined)
    findings.note(`Dexterity of ${name}`, line, `${name} has no Dexterity score, so its saves are at +0.`);
  for (const odd of new Set([mismatchedAverage, ...turn.map((attack) => attack.mismatchedAverage)]))
    if (odd)
      findings.note(
        `damages of ${name}`,
        line,
        `${name} has a damage of ${quote(odd)}, whose dice do not match the printed average. The dice were used.`,
      );

  const used = [
    multiattack,
    breath?.entry,
    regeneration > 0 ? regenerationTrait : undefined,
    ...turn.map(({ entry }) => entry),
  ];
  const leftOut = leftOutOf(stats, entries, used, turn);
  return {
    line,
    name,
    copies,
    ...(leftOut.length > 0 && { leftOut: `${name} fights without ${listInWords(leftOut)}.` }),
    stats: {
      className: '',
      hp: Number(hp),
      armorClass: Number(armorClass),
      initiative: initiative ?? 0,
      save: save ?? 0,
      attacks: turn.map(({ strike }) => strike),
      ...('dc' in area && { area }),
      regeneration,
      team: 'Monsters',
    },
  };
}
