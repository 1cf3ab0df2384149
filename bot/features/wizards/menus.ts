// The choices of the form that needs no numbers. All are within the fair ranges.
import { listInWords, shorten } from '../../../core/text/words.js';
import { type AttackSpell, blankCompetitor, type Competitor } from '../../../core/wizards/duel/competitor.js';
import {
  beatenBy,
  STANCE_NAMES,
  type StanceName,
  stanceOf,
  STANCES,
} from '../../../core/wizards/roster/stances.js';
import type { Menu } from '../../discord/forms.js';
import { spellLines } from '../../members/wizard.js';
import { md, type MessageLine } from '../../messages/markdown.js';

interface Choice<T> {
  value: string;
  label: string;
  description: string;
  gives: T;
}

type Trick = Pick<Competitor, 'heals' | 'environmentals' | 'wimpyChances'>;

const KEEP = 'keep';
/** Discord's limit on a choice's label and description. */
const MAX_CHOICE_LENGTH = 100;

const STANCE_WORDS: Record<StanceName, string> = {
  Reckless: 'Hits often, and is easy to hit',
  Armoured: 'Hits often and is hard to hit, with few hit points',
  Elusive: 'Misses often, and is hard to hit',
  Tough: 'Misses often and is easy to hit, with many hit points',
  Balanced: 'Between all four',
};

const STANCE_CHOICES = STANCE_NAMES.map((label): Choice<Pick<Competitor, 'pow' | 'def'>> => ({
  value: `${STANCES[label].pow}/${STANCES[label].def}`,
  label,
  description: `${STANCE_WORDS[label]}${beatenBy(label) ? `. Beats ${beatenBy(label)}` : ''}`,
  gives: STANCES[label],
}));

const attack = (name: string, chance: number, mostDamage: number, how: string): Choice<AttackSpell[]> => ({
  value: name,
  label: name,
  description: `${how}: ${chance}% chance, up to ${mostDamage} damage`,
  gives: [{ chance, mostDamage, name }],
});

const ATTACKS = [
  attack('Spark Shower', 50, 10, 'Cast often, and light'),
  attack('Frost Lance', 35, 13, 'Steady'),
  attack('Fireball', 25, 16, 'Now and then, and heavy'),
  attack('Falling Star', 12, 20, 'Rare, and huge'),
  attack('Wild Storm', 45, 20, 'Often and huge, which costs hit points'),
  { value: 'none', label: 'No attack', description: 'Plain Magic Missiles, for more hit points', gives: [] },
];

const trick = (label: string, description: string, gives: Partial<Trick>): Choice<Trick> => ({
  value: label,
  label,
  description,
  gives: { heals: [], environmentals: [], wimpyChances: [], ...gives },
});
const lasting = (name: string, chance: number, damage: number, rounds: number): Choice<Trick> =>
  trick(name, `A lasting spell that never misses: ${chance}% chance, ${damage} damage for ${rounds} rounds`, {
    environmentals: [{ chance, damage, rounds, name }],
  });
const healing = (label: string, chance: number, mostHealed: number, threshold: number): Choice<Trick> =>
  trick(label, `Below ${threshold} HP: ${chance}% chance to heal up to ${mostHealed}`, {
    heals: [{ chance, mostHealed, threshold }],
  });

const TRICKS = [
  healing('Second Wind', 30, 10, 10),
  healing('Herbal Tea', 25, 8, 20),
  lasting('Creeping Fog', 30, 2, 4),
  lasting('Hailstorm', 25, 3, 3),
  lasting('Wildfire', 15, 5, 4),
  trick('Cold Feet', 'Below 8 HP: 20% chance to flee, which loses, for more hit points', {
    wimpyChances: [{ chance: 20, threshold: 8 }],
  }),
  trick('No trick', 'Nothing up the sleeve', {}),
];

function menu(
  name: string,
  label: string,
  choices: Choice<unknown>[],
  now: { label: string; lines: MessageLine[] },
): Menu {
  // Half the limit in code points, since Discord may count an emoji as two.
  const cut = (text: string): string =>
    text.length > MAX_CHOICE_LENGTH ? shorten(text, MAX_CHOICE_LENGTH / 2) : text;
  const keep = {
    value: KEEP,
    label: cut(`Keep: ${now.label}`),
    description: cut(now.lines.map(({ plain }) => plain).join(' ') || 'As it is'),
  };
  return {
    name,
    label,
    value: KEEP,
    choices: [
      keep,
      ...choices.map(({ value, label: text, description }) => ({ value, label: text, description })),
    ],
  };
}

export function menusFor(wizard: Competitor): Menu[] {
  const { pow, def, attacks, heals, environmentals, wimpyChances } = wizard;
  const tricks = [
    ...environmentals.map(({ name }) => name),
    ...heals.map(() => 'healing'),
    ...wimpyChances.map(() => 'fleeing'),
  ];
  const attackMenu = (slot: number, label: string): Menu =>
    menu(`attack${slot + 1}`, label, ATTACKS, {
      label: attacks.at(slot)?.name ?? 'no attack',
      lines: spellLines({ ...blankCompetitor(), attacks: attacks.slice(slot, slot + 1) }),
    });
  return [
    menu('stance', 'Stance', STANCE_CHOICES, {
      label: stanceOf(wizard) ?? `power ${pow}, defence ${def}`,
      lines: [md`Power ${pow}, defence ${def}`],
    }),
    attackMenu(0, 'First attack'),
    attackMenu(1, 'Second attack'),
    menu('trick', 'Trick', TRICKS, {
      label: listInWords(tricks) || 'no trick',
      lines: spellLines({ ...wizard, attacks: [] }),
    }),
  ];
}

/** The wizard with what was chosen in the menus. */
export function withChoices(wizard: Competitor, values: Map<string, string>): Competitor {
  const chosen = <T>(name: string, choices: Choice<T>[]): T | undefined =>
    choices.find(({ value }) => value === values.get(name))?.gives;
  const attacks = [0, 1].flatMap(
    (slot) => chosen(`attack${slot + 1}`, ATTACKS) ?? wizard.attacks.slice(slot, slot + 1),
  );
  return { ...wizard, ...chosen('stance', STANCE_CHOICES), attacks, ...chosen('trick', TRICKS) };
}
