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

/** For everyone after the first seven. */
export const OTHERS = { colour: '#9aa0a6', square: '⬜' };

export function paint(position: number): (typeof PALETTE)[number] {
  return PALETTE.at(position) ?? OTHERS;
}
