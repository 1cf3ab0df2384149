import type { Competitor } from '../duel/competitor.js';
import { lookOf, signsOf } from './look.js';
import { BEARDS, EYES, HATS, MOUTHS, NOSES, ROBES, STAFFS } from './parts.js';
import { bothSides, disc, flat, INK, oval, shape, star, stroke } from './shapes.js';

// A wizard's picture. It holds no text, so no user's words can reach it.

const STEEL = '#c3ccd9';
const ARMOUR = bothSides(
  shape('M13 95Q12 75 35 76Q41 84 36 91Q24 88 13 95Z', STEEL) +
    stroke('M15 87Q25 81 38 84') +
    flat(disc(29, 80, 1.2, INK)),
);
const POTION =
  shape('M9 76h6v6Q21 85 20 91Q19 97 12 97Q5 97 4 91Q3 85 9 82Z', '#48d17a') +
  shape('M8.5 73h7v4h-7Z', '#c99a62') +
  stroke('M12 86.5v7M8.5 90h7', '#fff', 2.2);
const SWEAT = shape('M24 48Q29 55 27 57.5Q24 60 21 57.5Q19 55 24 48Z', '#8fdcff');
const SPARKS = `<g stroke-width="0.7">${star(86, 29, 8, '#ffd84a')}${star(94, 19, 4.5, '#ffd84a')}</g>`;
const STORM =
  shape('M13 17l-4 9h4l-2 8l8-11h-4l2-6Z', '#ffd84a') +
  shape('M7 19Q1 17 4 12Q5 9 9 10Q11 3 18 5Q22 6 22 10Q28 11 26 17Q25 19 22 19Z', '#8f86b8');

/** Its parts, on a square of 100. It looks a little to the right. */
function figure(wizard: Competitor): string {
  const { colours, ...look } = lookOf(wizard.name);
  const signs = signsOf(wizard);
  const [hat, beard] = [HATS[look.hat](colours), BEARDS[look.beard](colours)];
  const body = signs.isTough ? 'M8 100Q7 72 38 72H62Q93 72 92 100Z' : 'M20 100Q21 76 41 73H59Q79 76 80 100Z';
  const parts = [
    signs.hasLastingSpell && STORM,
    hat.back,
    beard.back,
    shape(body, colours.robe),
    ROBES[look.robe](colours),
    signs.isArmoured && ARMOUR,
    STAFFS[look.staff](colours),
    disc(86, 82, 4.5, colours.skin),
    signs.hasAttack && SPARKS,
    bothSides(disc(32, 56, 3.5, colours.skin)),
    oval(50, 55, 18, 19.5, colours.skin),
    flat(bothSides(oval(38.5, 60, 3.5, 2.2, '#ff5d73')), 0.35),
    beard.front,
    MOUTHS[look.mouth],
    EYES[look.eyes](colours),
    NOSES[look.nose](colours),
    hat.front,
    signs.heals && POTION,
    signs.flees && SWEAT,
  ];
  const outlined = `<g stroke="${INK}" stroke-width="1.6" stroke-linejoin="round" stroke-linecap="round">${parts.filter(Boolean).join('')}</g>`;
  return `<rect width="100" height="100" fill="${colours.sky}"/>${flat(disc(50, 52, 42, '#fff'), 0.3)}${outlined}`;
}

const GAP = 6;

/** One wizard as SVG, or two who face each other. */
export function drawPortraits(wizards: Competitor[]): string {
  const width = wizards.length * (100 + GAP) - GAP;
  const figures = wizards.map(
    (wizard, at) =>
      `<g transform="matrix(${at === 0 ? '1 0 0 1 0' : `-1 0 0 1 ${width}`} 0)"><g clip-path="url(#frame)">${figure(wizard)}</g></g>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} 100"><clipPath id="frame"><rect width="100" height="100" rx="16"/></clipPath>${figures.join('')}</svg>`;
}
