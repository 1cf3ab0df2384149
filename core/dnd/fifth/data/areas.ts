/** How many feet of each shape catch one more creature. */
const FEET_FOR_EACH = { radius: 5, cone: 10, cube: 5, line: 30 };

export type AreaShape = keyof typeof FEET_FOR_EACH;

/** There is no map, so an area's size says how many it can catch. */
export function caughtIn(shape: AreaShape, feet: number): number {
  return Math.max(1, Math.ceil(feet / FEET_FOR_EACH[shape]));
}
