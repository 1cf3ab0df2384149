export const POINTS_FOR_A_TITLE = 2;

/** What a place in a knockout is worth: 1 for entering, 1 for each stage got through, a bye too, and 2 more for the title. */
export function seasonPoints(place: number, entrants: number): number {
  const stagesFor = (field: number): number => Math.ceil(Math.log2(field));
  return 1 + stagesFor(entrants) - stagesFor(place) + (place === 1 ? POINTS_FOR_A_TITLE : 0);
}
