import type { Dice } from '../dice.js';
import { blankCompetitor, type Competitor } from '../duel/competitor.js';
import { FAIR_RANGES, type FairRange } from './fair-ranges.js';
import { FIELD_OF } from './fields.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

const FIRST_NAMES = words(`
  Abbet Alwick Bramble Brisa Calla Cobb Dagny Dorrel Edda Elspeth Fennel Fitch Gilly Grizel Hob Hesper Ingram Isolt Jory
  Juniper Kestrel Kip Lark Lumi Mabry Mordle Nettle Nim Odo Orla Pell Pippa Quill Quince Rook Rowan Sable Sorrel Tansy Tibb
  Ulric Una Vesper Vole Wick Wren Yarrow Ysmay Zed Zinnia`);
const SURNAME_STARTS = words(
  'Ash Bog Candle Cinder Dusk Ember Fog Frost Gloom Moss Moth Pickle Puddle Rain Soot Star Thistle Thunder Toad Wax',
);
const SURNAME_ENDS = words(
  'beard bottom cloak fingers foot hat kettle mantle pocket sleeve snap spoon whistle wick',
);
const EPITHETS = words(`
  Bewildered Bold Damp Doubtful Dramatic Elder Forgetful Grim Hasty Lucky Magnificent Mild Moonstruck Patient Peckish Punctual
  Scorched Sleepless Smug Tardy Thrifty Unwashed Unwise Untidy Wistful`);
const ATTACK_STARTS = words(
  'Acid Angry Blazing Comet Crooked Frost Ghost Glass Howling Iron Molten Moon Pocket Rude Spiteful Static Sudden Thorn Violet Wasp',
);
const ATTACK_ENDS = words(
  'Anvil Arrow Bolt Dart Fist Flick Goose Hammer Javelin Lance Needle Slap Sneeze Spark Teapot Volley Whip',
);
const LASTING_STARTS = words(
  'Biting Bitter Boiling Creeping Endless Hungry Itching Sour Stinging Sulking Whispering',
);
const LASTING_ENDS = words(
  'Bees Blizzard Brambles Drizzle Embers Fog Frogs Hail Moths Nettles Quicksand Smog',
);

/** A new wizard within the fair ranges, with an invented name. Its hit points are still to be set. */
export function rollWizard(dice: Dice): Competitor {
  const pick = (choices: string[]): string => choices[dice.roll(choices.length) - 1];
  const within = ([least, most]: FairRange): number => least - 1 + dice.roll(most - least + 1);
  const family = dice.roll(2) === 1 ? `the ${pick(EPITHETS)}` : pick(SURNAME_STARTS) + pick(SURNAME_ENDS);
  const wizard = { ...blankCompetitor(), name: `${pick(FIRST_NAMES)} ${family}` };
  const add = (property: keyof typeof FAIR_RANGES, name = ''): void =>
    FIELD_OF[property].apply(wizard, FAIR_RANGES[property].numbers.map(within), name);

  add('pow');
  add('def');
  for (let attacks = dice.roll(FAIR_RANGES.attacks.lines); attacks > 0; attacks--)
    add('attacks', `${pick(ATTACK_STARTS)} ${pick(ATTACK_ENDS)}`);
  // One trick, as the menus have it. Fleeing is the rarest, since it can only lose a fight.
  const trick = dice.roll(7);
  add(
    trick <= 3 ? 'environmentals' : trick <= 6 ? 'heals' : 'wimpyChances',
    `${pick(LASTING_STARTS)} ${pick(LASTING_ENDS)}`,
  );
  return wizard;
}
