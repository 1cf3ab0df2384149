/** Roughly, in ems. */
function widthOf(character: string): number {
  if (/\p{M}/u.test(character)) return 0;
  if (/[ijlftr I.,:;'!()-]/.test(character)) return 0.37;
  if (/[a-ln-vx-z0-9]/.test(character)) return 0.62;
  return /[A-LN-VX-Z\u00c0-\u06ff]/.test(character) ? 0.72 : 1;
}

/** Cut to fit, and safe as XML. */
export function fitted(text: string, pixels: number, fontSize: number): string {
  let width = 0;
  const characters = Array.from(text);
  const over = characters.findIndex((character) => {
    width += widthOf(character) * fontSize;
    return width > pixels;
  });
  const kept =
    over === -1
      ? text
      : `${characters
          .slice(0, over - 1)
          .join('')
          .trimEnd()}…`;
  return kept.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
