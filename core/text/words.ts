const MAX_QUOTED_LENGTH = 60;

/** Makes users' text safe for one line of any screen: no control characters, no change of direction. */
export function cleanText(text: string): string {
  return text
    .replace(/[\t\u00a0\u202f\u2028\u2029]/g, ' ')
    .replace(/[^ -~\u00a0-\uffff]|[\u202a-\u202e\u2066-\u2069\ufeff]/g, '');
}

/** Joiners, fillers, variation selectors and the like, with the blank Braille cell, which people use as one. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800\u{1d159}]/gu;

/** Invisible, yet they change what is shown: a joiner inside an emoji or a script that joins, and a flag's tags. */
const SHAPING =
  /(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})|(?<=[\u0620-\u0dff\u1000-\u109f\u1780-\u18af])[\u200c\u200d]|\u{1f3f4}[\u{e0020}-\u{e007f}]{1,9}/gu;
const SHAPING_OR_INVISIBLE = new RegExp(`(${SHAPING.source})|${INVISIBLE.source}`, 'gu');

/** What can be seen of a text. Two names that differ only in the rest are one name. */
export function visiblePart(text: string): string {
  const visible = /[^ -~]/.test(text)
    ? text.replace(SHAPING_OR_INVISIBLE, (_, shaping?: string) => shaping ?? '')
    : text;
  return visible.replace(/\s+/g, ' ').trim();
}

/** A mark, such as an accent, shows nothing without a letter under it. */
export function isBlank(text: string): boolean {
  return /^[\s\p{M}]*$/u.test(visiblePart(text));
}

/** Cuts text to `length` code points, ending in an ellipsis if anything was lost. */
export function shorten(text: string, length: number): string {
  const start = Array.from(text.slice(0, 2 * length + 1));
  return start.length <= length ? text : `${start.slice(0, length - 1).join('')}…`;
}

/** The text found in a file, as a message shows it. */
export function quote(text: string): string {
  return `"${cleanText(shorten(text, MAX_QUOTED_LENGTH))}"`;
}

export function withCommas(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${withCommas(amount)} ${amount === 1 ? singular : plural}`;
}

export function listInWords(items: string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** A chance from 0 to 1. What is merely close to certain is never shown as 0% or 100%. */
export function percent(chance: number, decimals = 0): string {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? '0%' : '100%';
  const step = 10 ** -decimals;
  if (chance * 100 < step) return `<${step.toFixed(decimals)}%`;
  if (chance * 100 > 100 - step) return `>${(100 - step).toFixed(decimals)}%`;
  return `${(chance * 100).toFixed(decimals)}%`;
}

/** 1st, 2nd, 3rd, 11th, 21st. */
export function ordinal(place: number): string {
  const suffix = Math.floor(place / 10) % 10 === 1 ? 'th' : (['th', 'st', 'nd', 'rd'][place % 10] ?? 'th');
  return withCommas(place) + suffix;
}

/** A, B, C, from 0. A table's columns are letters, so that they are not taken for places. */
export function letterOf(index: number): string {
  return String.fromCharCode(65 + index);
}
