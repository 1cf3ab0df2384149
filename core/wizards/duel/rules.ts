// The duel's two formulas. The engine, the solver and every bound ask this file, and none restates them.

export const HIT_DIE = 10;
export const MISSILE_DIE = 5;

/** Whether an attack hits, when the hit die shows `face`. */
export function hits(pow: number, def: number, face: number): boolean {
  return pow + face - def > 0;
}

/** What a Magic Missile that hits does, when its die shows `face`. It may be 0. */
export function missileDamage(pow: number, face: number): number {
  return Math.floor((pow + face) / 4);
}

/** Magic Missile's damage for each face of its die, from the lowest. */
export function missileDamages(pow: number): number[] {
  const damages: number[] = [];
  for (let face = 1; face <= MISSILE_DIE; face++) damages.push(missileDamage(pow, face));
  return damages;
}

/** On how many faces of the hit die an attack misses. They are the lowest. */
export function facesThatMiss(pow: number, def: number): number {
  let faces = 0;
  while (faces < HIT_DIE && !hits(pow, def, faces + 1)) faces++;
  return faces;
}

export function chanceToHit(pow: number, def: number): number {
  return (HIT_DIE - facesThatMiss(pow, def)) / HIT_DIE;
}
