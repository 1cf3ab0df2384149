// The numbers at the top of a stat block: armor class, hit points, abilities, saves, defences and challenge.
import type { Condition } from '../../rules/conditions.js';
import type { Defence, Statistics } from '../../rules/creature.js';
import {
  ABILITIES,
  type Ability,
  DAMAGE_TYPES,
  type DamageType,
  WEAPON_DAMAGE_TYPES,
} from '../../rules/effects.js';
import { conditionsNamedIn, NAMED_CONDITIONS } from './condition-text.js';

const SIGNED = '([+-]) ?(\\d{1,2})\\b';
const FULL_NAME = '(?:ength|terity|stitution|elligence|dom|risma)?';
const NEXT_LABEL =
  /\b(?:(?:Damage |Condition )?(?:Resistances?|Immunit(?:y|ies)|Vulnerabilit(?:y|ies))|Senses|Languages|Challenge|CR|Gear|Skills|Speed|Proficiency)\b/;
const DEFENCE_LABELS = {
  resistance: 'Resistances?',
  immunity: 'Immunit(?:y|ies)',
  vulnerability: 'Vulnerabilit(?:y|ies)',
};
const MUNDANE = /non-? ?magic|non-?silver|(?:aren't|isn't|not) (?:magic|silver)|mundane/i;

export interface BlockNumbers extends Pick<
  Statistics,
  'initiative' | 'saves' | 'challenge' | 'defences' | 'conditionImmunities'
> {
  armorClass: number | undefined;
  /** From "12 (15 with mage armor)". */
  withMageArmor: number | undefined;
  maxHp: number | undefined;
  /** Undefined if the block has no scores. */
  modifiers: Record<Ability, number> | undefined;
  /** Defences that hold only in a case that a fight does not know. */
  unreadDefences: string[];
}

function signedAfter(text: string, before: string): number | undefined {
  const [, sign, digits] = new RegExp(before + SIGNED, 'i').exec(text) ?? [];
  return digits ? Number(sign + digits) + 0 : undefined;
}

/** The scores stand in a row under their names, or each after its own. */
function modifiersIn(stats: string): BlockNumbers['modifiers'] {
  const row = /\bSTR DEX CON INT WIS CHA ((?:\d{1,2} ?(?:\([^()]{1,6}\)|[+-] ?\d{1,2})? ?){6})/i.exec(
    stats,
  )?.[1];
  const inRow = row?.match(/(?<![+\d-]|[(+-] ?)\d{1,2}/g);
  const scores = ABILITIES.map(
    (name, at) => inRow?.[at] ?? new RegExp(`\\b${name}${FULL_NAME}:? (\\d{1,2})\\b`, 'i').exec(stats)?.[1],
  );
  if (scores[1] === undefined) return undefined;
  const entries = ABILITIES.map((name, at) => [name, Math.floor((Number(scores[at] ?? 10) - 10) / 2)]);
  return Object.fromEntries(entries) as Record<Ability, number>;
}

function saveIn(stats: string, ability: Ability): number | undefined {
  const listed = /\b(?:Saving Throws|Saves):? (.{0,120})/i.exec(stats)?.[1].split(NEXT_LABEL)[0] ?? '';
  return (
    signedAfter(listed, `\\b${ability}${FULL_NAME}:? ?`) ??
    signedAfter(stats, `\\b${ability} \\d+ [+-] ?\\d+ `)
  );
}

/** A list of immunities holds damage, conditions or both. `without` is the kind that is not wanted. */
function listsUnder(stats: string, label: string, without: 'Damage' | 'Condition'): string[] {
  const spellings = `${label}|${label.toUpperCase()}|(?<=Damage |Condition )${label.toLowerCase()}`;
  const lists = stats.matchAll(new RegExp(`(?<!${without} )\\b(?:${spellings}):? (?=(.{0,400}))`, 'g'));
  return Array.from(lists, ([, list]) => list.split(NEXT_LABEL)[0].trim());
}

/** Some books write "paralysis" or "poison" for the condition. */
function conditionImmunitiesIn(stats: string): Condition[] {
  const labelled =
    /Condition Immunit\w+:? (.{0,300})/i.exec(stats)?.[1].split(NEXT_LABEL)[0].toLowerCase() ?? '';
  const named = conditionsNamedIn(listsUnder(stats, DEFENCE_LABELS.immunity, 'Damage').join());
  return NAMED_CONDITIONS.filter((name) => named.includes(name) || labelled.includes(name.slice(0, 5)));
}

/** "Cold; bludgeoning, piercing, and slashing from nonmagical attacks" is two defences. */
function defencesIn(stats: string): Pick<BlockNumbers, 'defences' | 'unreadDefences'> {
  const defences: Defence[] = [];
  const unreadDefences: string[] = [];
  const isWeapon = (type: DamageType): boolean => WEAPON_DAMAGE_TYPES.some((one) => one === type);
  for (const kind of ['resistance', 'immunity', 'vulnerability'] as const) {
    for (const group of listsUnder(stats, DEFENCE_LABELS[kind], 'Condition').flatMap((list) =>
      list.split(';'),
    )) {
      const named = DAMAGE_TYPES.filter((type) => new RegExp(`\\b${type}\\b`, 'i').test(group));
      if (MUNDANE.test(group) && !/\b(?:only when|while)\b/i.test(group)) {
        const weapons = named.some(isWeapon) ? named.filter(isWeapon) : [...WEAPON_DAMAGE_TYPES];
        defences.push(
          { kind, types: named.filter((type) => !isWeapon(type)) },
          { kind, types: weapons, isMundaneOnly: true },
        );
      } else if (/\b(?:from|while|when|except|by)\b/i.test(group))
        unreadDefences.push(`its ${kind} to some ${named.join(' or ') || 'other'} damage`);
      else defences.push({ kind, types: named });
    }
  }
  const filled = defences.filter(({ types }) => types.length > 0);
  return { ...(filled.length > 0 && { defences: filled }), unreadDefences };
}

function challengeIn(stats: string): number | undefined {
  const [, whole, below] =
    /\b(?:Challenge(?: Rating)?|CR):? (\d{1,2})(?:\/([248]))?\b/i.exec(
      stats.replace('½', '1/2').replace('¼', '1/4').replace('⅛', '1/8'),
    ) ?? [];
  return whole === undefined ? undefined : Number(whole) / Number(below ?? 1);
}

export function readNumbers(lines: string): BlockNumbers {
  const stats = lines.replaceAll('\n', ' ');
  const armorClass = /(?:^|\n)(?:Armou?r Class|AC):?\s(\d{1,3})\b(?! ?\+| \d)/i.exec(lines)?.[1];
  const withMageArmor = /\((\d{1,2}) with mage armor/i.exec(stats)?.[1];
  const hp = /\b(?:Hit Points|HP):?\s(\d{1,3},\d{3}|\d{1,6})\b(?! ?[+\d]| ?d\d|[,.]\d| times| plus)/i.exec(
    lines,
  )?.[1];
  const modifiers = modifiersIn(stats);
  const challenge = challengeIn(stats);
  const immunities = conditionImmunitiesIn(stats);
  return {
    armorClass: armorClass === undefined ? undefined : Number(armorClass),
    withMageArmor: withMageArmor === undefined ? undefined : Number(withMageArmor),
    maxHp: hp === undefined ? undefined : Number(hp.replace(',', '')),
    modifiers,
    initiative: signedAfter(stats, '\\bInitiative:? ') ?? modifiers?.dex ?? 0,
    saves: ABILITIES.map((ability) => saveIn(stats, ability) ?? modifiers?.[ability] ?? 0),
    ...(challenge !== undefined && { challenge }),
    ...defencesIn(stats),
    ...(immunities.length > 0 && { conditionImmunities: immunities }),
  };
}
