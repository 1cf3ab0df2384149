import type { Competitor } from '../duel/competitor.js';
import { lookOf, signsOf } from './look.js';
import { BEARDS, EYES, HATS, MOUTHS, NOSES, ROBES, STAFFS } from './parts.js';
import { bothSides, disc, flat, INK, oval, shape, star, stroke } from './shapes.js';

// A wizard's picture. No user's words can reach it.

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

/** Its parts, on a square of 100. It looks a little to the right. `sky` replaces its own background. */
export function figure(wizard: Competitor, sky?: string): string {
  const { colours, ...look } = lookOf(wizard.name, wizard.look);
  const signs = signsOf(wizard);
  const hat = HATS[look.hat](colours);
  const beard = BEARDS[look.beard](colours);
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
  return `<rect width="100" height="100" fill="${sky ?? colours.sky}"/>${flat(disc(50, 52, 42, '#fff'), 0.3)}${outlined}`;
}

const FRAME = '<clipPath id="frame"><rect width="100" height="100" rx="16"/></clipPath>';

export function drawPortrait(wizard: Competitor, sky?: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">${FRAME}<g clip-path="url(#frame)">${figure(wizard, sky)}</g></svg>`;
}

/** Portraits to choose from, numbered from 1. */
export function drawNumberedRow(wizards: Competitor[]): string {
  const parts = wizards.map((wizard, at) =>
    [
      `<g transform="translate(${104 * at})"><g clip-path="url(#frame)">${figure(wizard)}</g>`,
      `${disc(50, 110, 13, INK)}<text x="50" y="116">${at + 1}</text></g>`,
    ].join(''),
  );
  const look = 'font-family="DejaVu Sans" font-size="18" text-anchor="middle" fill="#fff"';
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${104 * wizards.length - 4} 124" ${look}>${FRAME}${parts.join('')}</svg>`;
}
