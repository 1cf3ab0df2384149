const NUMBER_WORDS = [
  ...'one two three four five six seven eight nine ten'.split(' '),
  ...'eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(' '),
];

/** A number in digits or in words, for a regular expression. */
export const NUMBER = `(?:\\d{1,7}|${NUMBER_WORDS.toReversed().join('|')})`;

export function numberFrom(word: string): number {
  return NUMBER_WORDS.indexOf(word.toLowerCase()) + 1 || Number(word);
}
