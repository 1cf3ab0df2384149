/** Each file in test/fixtures/golden/ holds a tournament's log and its summary. */
export const GOLDEN_TOURNAMENTS = [
  { roster: 'test/cases/odds/plain.txt', seed: '1', golden: 'plain-1.txt' },
  { roster: 'test/cases/odds/every-field.txt', seed: 'golden', golden: 'every-field-golden.txt' },
  { roster: 'test/cases/odds/every-field.txt', seed: 'Zoë 🎲', golden: 'every-field-Zo.txt' },
  { roster: 'test/cases/knockout/six.txt', seed: '0', format: 'knockout', golden: 'six-knockout.txt' },
];
