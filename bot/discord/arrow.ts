export const ARROW = '▶\ufe0f';

/** Discord sends the emoji with or without its variation selector. */
export function isArrow(emoji: { name: string | null; id?: string | null }): boolean {
  return !emoji.id && emoji.name?.replace('\ufe0f', '') === '▶';
}
