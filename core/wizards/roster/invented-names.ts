import type { Dice } from '../../dice.js';
import type { Competitor } from '../duel/competitor.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** A first name is one part from each list. That makes over 40,000, so that two in one field are seldom the same. */
export const FIRST_NAME_PARTS = [
  words(`Ab Ald Alw Amb Bal Barn Bel Bram Bris Cal Cob Cor Dag Dor Dun Ed Els Em Fen Fil Gar Gil Griz Hal Hob Ing Is Jor Jun Kel Kip
    Lar Lum Mab Mer Mord Ned Nim Od Orl Os Pel Pip Quil Rav Ros Row Sab Sor Tam Tib Ul Ves Vol Wil Wren Yar Ys Zed Zin`),
  words('a e i o u ar el en er ad in ol om ev ow'),
  words(`bald bel bert bin da dan dor dra fred gar gast la lin lo ma mar mir mund na nel ny pet pin ra ric rin sa sel sy ta than ton va
    ven vin wen wick win wyn ya zar zel bo dith ley mo`),
];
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

/** The same wizard under an invented name, with invented names for its spells. No two spells get the same. */
export function withInventedNames(wizard: Competitor, dice: Dice): Competitor {
  const pick = (choices: string[]): string => choices[dice.roll(choices.length) - 1];
  const family = dice.roll(2) === 1 ? `the ${pick(EPITHETS)}` : pick(SURNAME_STARTS) + pick(SURNAME_ENDS);
  const name = `${FIRST_NAME_PARTS.map(pick).join('')} ${family}`;
  const named = <Spell>(spells: Spell[], starts: string[], ends: string[]): Spell[] => {
    const first = dice.roll(starts.length);
    return spells.map((spell, at) => ({
      ...spell,
      name: `${starts[(first + at) % starts.length]} ${pick(ends)}`,
    }));
  };
  return {
    ...wizard,
    name,
    attacks: named(wizard.attacks, ATTACK_STARTS, ATTACK_ENDS),
    environmentals: named(wizard.environmentals, LASTING_STARTS, LASTING_ENDS),
  };
}
