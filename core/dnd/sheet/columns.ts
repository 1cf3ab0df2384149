import { MAX_CHARACTERS } from '../../limits.js';
import type { TableKind } from '../../table/header.js';
import { type Column, Headings } from '../../table/headings.js';
import { isNumber } from '../../text/values.js';
import { readDamage } from './damage-cell.js';
import { bareBonus } from './number-cells.js';

// A sheet is a dungeon master's table of creatures, with a party and its foes. These are its columns.

const ATTACK_NAMES = 'attack|atk|att';
const isBonus = (cell: string): boolean => isNumber(bareBonus(cell));
const hasDice = (cell: string): boolean =>
  /d\d/i.test(cell) && !/^1?d20\b/i.test(cell) && typeof readDamage(cell) === 'object';

const COLUMNS = {
  name: {
    heading: 'Name',
    names: [
      'name, character name, character|characters',
      'creature|monster|combatant name',
      'creature|creatures|monster|monsters|combatant|combatants',
      'npc|pc|enemy|hero|who, npc|pc name',
    ],
    ofEquals: 'first',
    notInBrackets: /^player$/,
    resembles: /name|^player/,
  },
  className: { heading: 'Class', names: ['class'] },
  hp: {
    heading: 'HP',
    names: [
      'hp, hit points|pts',
      'max|maximum|total|starting|full hp|hitpoints|health, health, health points, hit point|points max|maximum',
      'average|avg hp|hitpoints',
      'current|cur|curr hp|hitpoints|health',
    ],
    notInBrackets: /temp|lost|regen|heal/,
    resembles: /^hp|hp$|hitpoint|hitdice|^hits$|^life/,
  },
  armorClass: {
    heading: 'AC',
    names: ['ac, armor|armour class', 'armor|armour', 'base|total ac'],
    notInBrackets: /touch|flat|type/,
    resembles: /armou?r|^defen[cs]e$|^def$/,
  },
  bonus: {
    heading: 'Bonus',
    names: [`tohit, tohit|hit|${ATTACK_NAMES} bonus|modifier|mod, attack|atk tohit`, 'bonus'],
    ambiguous: { names: `${ATTACK_NAMES}|hit|ab, attack|atk roll`, fits: isBonus },
    notInBrackets: /da?ma?g|init|sav|prof|skill|armou?r|\bac\b/,
    resembles:
      /^(?!.*(da?ma?g|init|sav|prof|action)).*(tohit|bonus)|^mod(ifier)?$|thac|^(attack|atk).*(mod|roll)/,
  },
  damage: {
    heading: 'Damage',
    names: [
      'damage|dmg|dam, damage|dmg dice|die|roll',
      'attack|atk|weapon|hit damage|dmg, damage|dmg perhit',
      'average|avg damage|dmg',
    ],
    ambiguous: { names: `${ATTACK_NAMES}|hit|dice`, fits: hasDice },
    notInBrackets: /^(types?|bonus|mod(ifier)?)$|taken|resist|immun/,
    resembles: /damage|dmg|^dpr$/,
  },
  move: {
    heading: 'Move',
    names: ['signature|sig move, signature|sig', 'move, move|attack name', 'weapon'],
    ambiguous: { names: `${ATTACK_NAMES}|action`, fits: (cell) => !isBonus(cell) && !hasDice(cell) },
    notInBrackets: /^(ft\.?|feet|speed)$/,
  },
  team: {
    heading: 'Team',
    names: ['team, team name', 'side', 'faction'],
    resembles: /team|^(group|party|allegiance|ally|allies|friend(or)?foe|sides)$/,
  },
  count: {
    heading: 'Count',
    names: ['count', 'qty|quantity|copies, how many', 'amount, number appearing'],
    resembles: /^(number|num|nbr)(of|$)|qty|quantity/,
  },
} satisfies Record<string, Omit<Column, 'key'>>;

export type SheetKey = keyof typeof COLUMNS;

export function sheetColumn(key: SheetKey): Column<SheetKey> {
  return { key, ...COLUMNS[key] };
}

/** The columns that the plain list of characters does not have. */
export const ENCOUNTER_KEYS: SheetKey[] = ['damage', 'bonus', 'team', 'count'];

export const SHEET: TableKind<SheetKey> = {
  headings: new Headings((Object.keys(COLUMNS) as SheetKey[]).map(sheetColumn)),
  mentions: /hp|hit|health|armou?r|\bac\b/i,
  limit: MAX_CHARACTERS,
  // A header that lacks one needed column is still a header, so that the refusal can say which.
  isHeader: ({ keys, headings }) =>
    !headings.some(isNumber) &&
    ((keys.has('hp') && keys.has('armorClass')) ||
      (keys.has('name') && keys.has('damage') && (keys.has('hp') || keys.has('armorClass')))),
};
