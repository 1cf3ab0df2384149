/** Gives `name-1`, `name-2` and so on, so that a test's rolled wizards and games are the same in every run. */
export function countedSeeds(name) {
  let drawn = 0;
  return () => `${name}-${++drawn}`;
}
