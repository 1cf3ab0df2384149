import fc from 'fast-check';
import { blankCompetitor } from '../../core/wizards/duel/competitor.js';
import { FIELDS } from '../../core/wizards/roster/fields.js';
import { EVERYTHING } from './programs.js';

/** Seeded, so that a run is repeatable. Set the variables to fuzz for longer. */
export const runs = (numRuns) => ({
  numRuns: numRuns * Number(process.env.SPELLBRAWL_TEST_FUZZ_FACTOR ?? 1),
  seed: Number(process.env.SPELLBRAWL_TEST_FUZZ_SEED ?? 20261225),
});

const upTo = (max, min = 0) => fc.integer({ min, max });
const chance = fc.oneof(upTo(100), upTo(60), fc.constantFrom(0, 100));
const few = (shape) => fc.array(fc.record(shape, { noNullPrototype: true }), { maxLength: 2 });

export const plainName = fc.stringMatching(/^[A-Za-z][A-Za-z0-9_]{0,6}( [A-Za-z]{1,6})?$/);

export const anyName = fc
  .array(
    fc.constantFrom(
      'a',
      'Zo',
      'ë',
      '龍',
      '🐉',
      "O'N",
      ' ',
      ',',
      ';',
      '"',
      '7',
      '*',
      '@',
      '<b>',
      ':',
      '%',
      '-',
    ),
    { minLength: 1, maxLength: 6 },
  )
  .map((parts) => parts.join('').trim())
  .filter((name) => name !== '');

export const smallCompetitor = (name = plainName) =>
  fc.record(
    {
      name,
      pow: upTo(14),
      def: upTo(16),
      hp: upTo(14, 1),
      attacks: few({ chance, mostDamage: upTo(12, 1), name }),
      heals: few({ chance, mostHealed: upTo(6, 1), threshold: upTo(16) }),
      environmentals: few({ chance, damage: upTo(4), rounds: upTo(3, 1), name }),
      wimpyChances: few({ chance, threshold: upTo(10) }),
    },
    { noNullPrototype: true },
  );

/**
 * A competitor drawn from the table of fields, so that a new field is in it from the start. Every chance is a multiple of
 * 20, for `underEveryRoll`, and no other number is 10, whose die would be taken for a d100.
 */
export function fieldedCompetitor({ mostHp }) {
  const number = ({ label, least, most }) => {
    if (most === 100) return fc.constantFrom(0, 20, 20, 40, 60, 80, 100);
    const highest = { HP: mostHp, POW: 14, DEF: 18, 'number of rounds': 3, damage: 3 }[label] ?? 7;
    return upTo(highest, least);
  };
  const lines = (field) =>
    fc.array(fc.tuple(...field.numbers.map(number)), {
      minLength: Number(Boolean(field.required) || field.key === 'HP'),
      maxLength: field.repeats ? 2 : 1,
    });
  return fc.tuple(...FIELDS.map(lines)).map((values) => {
    const made = blankCompetitor();
    FIELDS.forEach((field, index) =>
      values[index].forEach((numbers) => field.apply(made, numbers, field.key)),
    );
    return made;
  });
}

/** A slow property runs in full in .ci/run, and otherwise on the first fifth of the same cases. */
export const share = (amount) => (EVERYTHING ? amount : amount / 5);

/** A model test runs 1,000 schedules in .ci/run, and the first `few` of them otherwise. */
export const schedules = (few = 30) => runs(EVERYTHING ? 1000 : few);
