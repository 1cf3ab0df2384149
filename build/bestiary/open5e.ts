// One of Open5e's monsters, laid out as a book prints it.

interface Open5eEntry {
  name: string;
  desc: string;
  action_type?: string;
  uses_type?: string;
  uses_param?: number;
  legendary_action_cost?: number;
}

export interface Open5eCreature extends Record<string, unknown> {
  name: string;
  size: string;
  type: string;
  armor_class: number;
  armor_detail?: string;
  hit_points: number;
  hit_dice?: string;
  challenge_rating: string;
  initiative_bonus?: number;
  traits?: Open5eEntry[];
  actions?: Open5eEntry[];
}

const ABILITIES = ['strength', 'dexterity', 'constitution', 'intelligence', 'wisdom', 'charisma'];
const HEADINGS = {
  ACTION: 'Actions',
  BONUS_ACTION: 'Bonus Actions',
  REACTION: 'Reactions',
  LEGENDARY_ACTION: 'Legendary Actions',
};
const DEFENCES = [
  'damage_vulnerabilities',
  'damage_resistances',
  'damage_immunities',
  'condition_immunities',
];

const signed = (value: unknown): string => (Number(value) < 0 ? '' : '+') + String(value);
const capitalised = (words: string): string =>
  words.replace(/(?<=^|_)./g, (letter) => letter.toUpperCase()).replace('_', ' ');

function limitOf({
  name,
  action_type: type,
  uses_type: uses,
  uses_param: number,
  legendary_action_cost: cost = 1,
}: Open5eEntry): string {
  if (name.includes('(')) return '';
  if (uses?.startsWith('RECHARGE')) return ` (Recharge ${number ?? 'after a rest'})`;
  if (uses === 'PER_DAY') return ` (${number}/Day)`;
  return type === 'LEGENDARY_ACTION' && cost > 1 ? ` (Costs ${cost} Actions)` : '';
}

function entryLines(entry: Open5eEntry): string[] {
  // The source has left some of its own markup in.
  const text = entry.desc.replace(/ \[Area of Effect\]\|XPHB\|\w+|Cover\|XPHB\||Hitom.*/g, '');
  const isList = /one of the following breath/.test(text);
  return `${entry.name}${limitOf(entry)}. ${isList ? text : text.replace(/\s*\n+\s*(?:[*-] )?/g, ' ')}`.split(
    '\n',
  );
}

/** `more` are lines to add to its numbers. */
export function blockTextOf(creature: Open5eCreature, more: string[] = []): string {
  const { traits = [], actions = [] } = creature;
  const challenge = Number(creature.challenge_rating);
  const saves = ABILITIES.filter((name) => creature[`saving_throw_${name}`] !== undefined);
  const defences = DEFENCES.flatMap((key) => {
    const list = creature[`${key}_display`];
    return typeof list === 'string' && list !== '' ? `${capitalised(key)} ${list}` : [];
  });
  const sections = Object.entries(HEADINGS).flatMap(([type, heading]) => {
    const own = actions.filter((action) => action.action_type === type);
    return own.length > 0 ? [heading, ...own.flatMap(entryLines)] : [];
  });
  return [
    creature.name,
    `${capitalised(creature.size)} ${creature.type}, any alignment`,
    `Armor Class ${creature.armor_class}${creature.armor_detail ? ` (${creature.armor_detail})` : ''}`,
    `Hit Points ${creature.hit_points}`,
    ...(creature.initiative_bonus === undefined ? [] : [`Initiative ${signed(creature.initiative_bonus)}`]),
    'STR DEX CON INT WIS CHA',
    ABILITIES.map((name) => String(creature[`ability_score_${name}`])).join(' '),
    `Saving Throws ${saves.map((name) => `${name.slice(0, 3)} ${signed(creature[`saving_throw_${name}`])}`).join(', ')}`,
    ...defences,
    ...more,
    `Challenge ${challenge > 0 && challenge < 1 ? `1/${1 / challenge}` : challenge}`,
    ...traits.flatMap(entryLines),
    ...sections,
  ].join('\n');
}
