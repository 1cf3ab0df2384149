import type { Look } from './look.js';
import { bothSides, disc, flat, INK, oval, rod, shape, star, stroke } from './shapes.js';

// The parts that a name chooses from. The face is centred on 50, 55.

type Colours = Look['colours'];

/** `back` is drawn behind the head. */
type Layered = (colours: Colours) => { back?: string; front: string };

const WHITE = '#fffdf7';
const WOOD = '#9a6638';
const brim = (width: number, fill: string): string => oval(50, 41, width, 5, fill);
const band = (fill: string): string => shape('M34 34Q50 38 66 34L68 40Q50 45 32 40Z', fill);

export const HATS: Layered[] = [
  ({ hat, trim }) => ({
    front:
      brim(27, hat) +
      shape('M32 40L51 3L68 40Q50 45 32 40Z', hat) +
      flat(star(51, 21, 4.5, trim) + star(44, 33, 3.5, trim) + star(58, 34, 3, trim)),
  }),
  ({ hat, trim }) => ({
    front:
      shape('M32 40Q34 14 50 8Q64 4 75 21Q65 16 61 19Q65 29 68 40Z', hat) +
      disc(75, 22, 4, trim) +
      rod('M32 40Q50 44 68 40', trim, 4.5),
  }),
  ({ hat, trim }) => ({
    back: shape('M50 11Q80 28 76 62Q75 78 62 81H38Q25 78 24 62Q20 28 50 11Z', hat),
    front:
      shape('M30 56Q28 28 50 24Q72 28 70 56Q66 42 50 39Q34 42 30 56Z', hat) + flat(star(50, 32, 4.5, trim)),
  }),
  ({ hat, gem }) => ({
    front:
      shape('M50 28Q42 14 56 5Q60 18 50 28Z', WHITE) +
      shape('M32 46Q20 34 32 24Q50 13 68 24Q80 34 68 46Q58 43 50 36Q42 43 32 46Z', hat) +
      stroke('M50 36Q40 30 34 23M50 36Q60 30 66 23') +
      disc(50, 32, 4.5, gem),
  }),
  ({ hat, trim }) => ({
    front:
      brim(24, hat) +
      shape('M35 40L30 11Q50 4 70 11L65 40Q50 44 35 40Z', hat) +
      shape('M33.6 31Q50 35 66.4 31L65 39Q50 43 35 39Z', trim),
  }),
  ({ hat, trim }) => ({
    front:
      bothSides(shape('M36 38Q14 36 19 11Q25 26 40 27Z', WHITE)) +
      shape('M32 41Q31 19 50 19Q69 19 68 41Z', hat) +
      rod('M32 41Q50 44 68 41', trim, 3.5),
  }),
  ({ hat }) => ({
    front:
      shape('M19 41Q20 11 50 11Q80 11 81 41Q50 47 19 41Z', hat) +
      flat(
        disc(36, 25, 5, WHITE) +
          disc(56, 21, 4, WHITE) +
          disc(67, 33, 4.5, WHITE) +
          disc(48, 35, 3.5, WHITE) +
          disc(27, 36, 2.5, WHITE),
        0.92,
      ),
  }),
  ({ hat, trim, gem }) => ({
    front:
      shape('M15 45Q30 33 50 35Q70 33 83 41Q50 50 15 45Z', hat) +
      shape('M33 39L41 17L25 13L46 5Q56 8 58 16L67 39Z', hat) +
      band(trim) +
      shape('M46 35h8v8h-8Z', gem),
  }),
];

const moustache = (hair: string): string => bothSides(shape('M50 61Q42 58 36 66Q45 69 50 64Z', hair));
const cheeks = (chin: string, hair: string): string => shape(`M32 55Q37 63 50 61Q63 63 68 55${chin}Z`, hair);

/** Beards, and the hair of those who have none. */
export const BEARDS: Layered[] = [
  ({ hair }) => ({ front: cheeks('Q71 78 50 98Q29 78 32 55', hair) + moustache(hair) }),
  ({ hair }) => ({ front: cheeks('Q76 66 69 73Q70 83 60 83Q50 92 40 83Q30 83 31 73Q24 66 32 55', hair) }),
  ({ hair }) => ({ front: cheeks('Q71 78 60 94L50 81L40 94Q29 78 32 55', hair) + moustache(hair) }),
  ({ hair }) => ({
    front:
      shape('M45 71Q50 73 55 71Q55 80 50 86Q45 80 45 71Z', hair) +
      bothSides(shape('M50 61Q44 59 38 63Q32 65 31 58Q28 70 40 68Q47 67 50 64Z', hair)),
  }),
  ({ hair, trim }) => ({
    front:
      oval(50, 92, 3.5, 5, hair) +
      oval(50, 83, 5, 6, hair) +
      cheeks('Q69 77 50 80Q31 77 32 55', hair) +
      shape('M46 87h8v3h-8Z', trim),
  }),
  ({ hair }) => ({
    back: shape('M32 42Q22 66 25 86Q50 92 75 86Q78 66 68 42Z', hair),
    front: bothSides(shape('M48 41Q42 50 32 53L32 41Z', hair)),
  }),
  ({ hair, trim }) => ({
    front: bothSides(
      oval(29, 85, 3, 5, hair) +
        oval(29, 75, 4.5, 6, hair) +
        oval(30, 65, 5, 6.5, hair) +
        disc(29, 81, 2.2, trim) +
        shape('M44 41Q40 52 31 60L31 41Z', hair),
    ),
  }),
  ({ hair }) => ({
    back: bothSides(disc(30, 65, 7, hair) + disc(27, 56, 7, hair) + disc(30, 47, 7, hair)),
    front: '',
  }),
  ({ hair }) => ({
    back: shape('M32 42Q23 60 28 71H72Q77 60 68 42Z', hair),
    front: shape('M32 41H68V49L61 46L55 48L49 45L41 48L32 47Z', hair),
  }),
];

const eye = (x: number): string => flat(oval(x, 53.5, 2.4, 3, INK) + disc(x + 0.8, 52.3, 0.9, WHITE));
const wideEye = (x: number): string => disc(x, 53, 4.2, WHITE) + flat(disc(x + 1, 53.3, 2, INK));

export const EYES: ((colours: Colours) => string)[] = [
  () => eye(43) + eye(57),
  () => bothSides(stroke('M39.5 54.5Q43 50 46.5 54.5', INK, 2)),
  () => bothSides(disc(42.5, 53.5, 5.5, '#e9f7ff')) + eye(43) + eye(57) + stroke('M48 53h4'),
  () => wideEye(43) + wideEye(57),
  ({ hair }) => eye(43) + eye(57) + bothSides(shape('M37 46L48 49L47 51.5L37 49.5Z', hair)),
  () => eye(57) + stroke('M33 57L54 44') + oval(43, 53.5, 4.4, 4, INK),
];

export const NOSES: ((colours: Colours) => string)[] = [
  ({ skin }) => oval(50.5, 59, 4, 3.3, skin),
  ({ skin }) => shape('M50 54Q59 62 55 62.5H48.5', skin),
  () => stroke('M48.5 59.5Q50.5 61.5 52.5 59.5'),
];

export const MOUTHS = [
  stroke('M45 66Q50 70.5 55 66'),
  shape('M45.5 65.5H54.5Q54 71 50 71Q46 71 45.5 65.5Z', '#a8324a'),
  stroke('M46 67.5Q52 69 55.5 65'),
];

export const ROBES: ((colours: Colours) => string)[] = [
  ({ trim }) => rod('M38 76L50 92L62 76', trim, 3),
  ({ hat, gem }) => bothSides(shape('M50 86L30 82L24 66L42 75Z', hat)) + disc(50, 87, 3.5, gem),
  ({ trim }) =>
    flat(star(31, 92, 4, trim) + star(68, 90, 4, trim) + star(50, 94, 3, trim)) +
    rod('M37 77Q50 85 63 77', trim, 4),
];

export const STAFFS: ((colours: Colours) => string)[] = [
  ({ gem }) => rod('M87 100V52', WOOD, 3) + disc(87, 49, 6.5, gem) + flat(disc(85, 47, 2, WHITE), 0.8),
  ({ gem }) => rod('M87 100V57Q80 52 81 46Q84 39 90 42Q95 46 91 50', WOOD, 3) + disc(87, 48, 2.5, gem),
  ({ gem }) =>
    rod('M87 100V56', '#d9d4e6', 2.5) +
    shape('M87 39L93 49L87 59L81 49Z', gem) +
    stroke('M87 39V59', INK, 0.8),
  ({ gem }) => rod('M87 100V58', WOOD, 3) + shape('M90 41A9 9 0 1 0 95 54A7 7 0 0 1 90 41Z', gem),
];
