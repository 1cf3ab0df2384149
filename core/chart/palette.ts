/** Each colour has a Discord square to match, since a picture's legend is in its message. */
export const PALETTE = [
  { colour: '#3b8fe0', square: '🟦' },
  { colour: '#e67e00', square: '🟧' },
  { colour: '#4f9e3f', square: '🟩' },
  { colour: '#9a72d6', square: '🟪' },
  { colour: '#dd2e44', square: '🟥' },
  { colour: '#d9b310', square: '🟨' },
  { colour: '#a85d42', square: '🟫' },
];

const COLOUR_NAMES = ['blue', 'orange', 'green', 'purple', 'red', 'yellow', 'brown'];

/** As SVG takes them. The first is a whole line. */
export const DASHES = ['none', '9 4', '2 3', '12 3 2 3', '5 5', '16 6', '2 7', '8 3 2 3 2 3'];

/** A place in the palette for each name. "Team Red" gets red, and the others what is left, in order. */
export function paintsForNames(names: string[]): number[] {
  const wanted = names.map((name) =>
    COLOUR_NAMES.findIndex((colour) => new RegExp(`\\b${colour}s?\\b`, 'i').test(name)),
  );
  const free = [...PALETTE.keys()].filter((place) => !wanted.includes(place));
  return wanted.map((place, at) =>
    place !== -1 && wanted.indexOf(place) === at ? place : (free.shift() ?? PALETTE.length),
  );
}

/** For everyone after the first seven. */
export const OTHERS = { colour: '#9aa0a6', square: '⬜' };

export function paint(position: number): (typeof PALETTE)[number] {
  return PALETTE.at(position) ?? OTHERS;
}
