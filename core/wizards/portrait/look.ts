import { seededDice } from '../../dice.js';
import type { Competitor } from '../duel/competitor.js';

// Which parts and colours a wizard has. The order of the rolls and of every list is fixed, or wizards would change their faces.

const SKINS = ['#ffe0c2', '#f5c79e', '#dfa273', '#b9784c', '#8a5636', '#a9d18e', '#b7c4ee', '#f7b9b0'];
const HAIRS = ['#f7f4ee', '#c4c7d1', '#e0762e', '#6d4226', '#34303f', '#f2cc5b', '#f7f4ee', '#b85fb8'];
const CLOTHS = [
  '#d63b47',
  '#ee8420',
  '#e9bb2a',
  '#3f9e4d',
  '#159b9b',
  '#2f7de1',
  '#3b3f9e',
  '#8a47cf',
  '#e0609f',
  '#7a4e2d',
  '#3b3a48',
  '#f1eee6',
];
const SKIES = [
  '#ffd3d0',
  '#ffddb0',
  '#fff0a8',
  '#c9efb8',
  '#b2ece2',
  '#bfe0ff',
  '#d6ccff',
  '#ffcdea',
  '#5b4b8a',
  '#27606b',
];
const GEMS = ['#ff5d73', '#ffd84a', '#5ef0a0', '#62d5ff', '#d98cff'];

/** A part is a position in its list in parts.ts. */
export interface Look extends Record<'hat' | 'beard' | 'eyes' | 'nose' | 'mouth' | 'robe' | 'staff', number> {
  colours: Record<'sky' | 'skin' | 'hair' | 'hat' | 'robe' | 'trim' | 'gem', string>;
}

/** `look` is a wizard's LOOK. With 0, the name alone decides. */
export function lookOf(name: string, look = 0): Look {
  const dice = seededDice(name.normalize('NFC'), 'portrait', ...(look === 0 ? [] : [look]));
  const part = (choices: number): number => dice.roll(choices) - 1;
  const pick = (colours: string[]): string => colours[part(colours.length)];
  const hat = pick(CLOTHS);
  const robe = pick(CLOTHS);
  const trim = pick(['#ffd84a', '#f7f4ee', '#2a2135', '#62d5ff']);
  return {
    colours: { hat, robe, trim, sky: pick(SKIES), skin: pick(SKINS), hair: pick(HAIRS), gem: pick(GEMS) },
    hat: part(8),
    beard: part(9),
    eyes: part(6),
    nose: part(3),
    mouth: part(3),
    robe: part(3),
    staff: part(4),
  };
}

/** What can be seen of how a wizard fights. */
export function signsOf({
  pow,
  def,
  hp,
  attacks,
  heals,
  environmentals,
  wimpyChances,
}: Competitor): Record<
  'isArmoured' | 'isTough' | 'hasAttack' | 'heals' | 'hasLastingSpell' | 'flees',
  boolean
> {
  return {
    isArmoured: def >= 19 && def > pow,
    isTough: hp >= 55,
    hasAttack: attacks.length > 0,
    heals: heals.length > 0,
    hasLastingSpell: environmentals.length > 0,
    flees: wimpyChances.length > 0,
  };
}
