// The steps of "Adding a roster field" in CONTRIBUTING.md. Steps 1 and 2 are the compiler's to check.
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Wizard } from '../../../../bot/members/wizard.js';
import { readRoster } from '../../../../core/api/read.js';
import { describeSpells, describeStats } from '../../../../core/wizards/duel/narrate.js';
import {
  chanceToStay,
  everyTurn,
  mostDamageIn,
  NO_SPELL,
  turnOutcomes,
  turnThresholds,
} from '../../../../core/wizards/duel/turn-outcomes.js';
import { FIELD_OF, FIELDS } from '../../../../core/wizards/roster/fields.js';
import { fieldedCompetitor, runs, share } from '../../../support/arbitraries.js';
import { describeTurn, playedStay, playedTurn } from '../../../support/every-roll.js';
import { file, read } from '../../../support/files.js';
import { GOLDEN_TOURNAMENTS } from '../../../support/golden.js';
import { playRoundRobin, times, valueOf } from '../../../support/rosters.js';

const EXAMPLES = Object.entries(FIELD_OF)
  .filter(([property, { isDecoration }]) => property !== 'name' && !isDecoration)
  .map(([property, { key, example }]) => ({ property, key, example }));
const COARSE = { d100Step: 20 };

/** A plain competitor, with a field's example in place of any line that it had for that field. */
function wizardWith({ key, example } = {}) {
  const fields = { Name: 'Ann', POW: 14, DEF: 17, HP: 50, ...(key && { [key]: example }) };
  return valueOf(
    readRoster(
      file(
        Object.entries(fields)
          .map((line) => line.join(': '))
          .join('\n'),
      ),
      { allowOne: true },
    ),
  )[0];
}

/** What `playedTurn` finds, as turn-outcomes.ts states it. */
function statedTurn([caster, foe], { hp, foeHp, spell }) {
  const chances = new Map();
  for (const { chance, leastDamage, mostDamage, mostHealed, spellAfter } of turnOutcomes(
    caster,
    foe,
    hp,
    spell,
  )) {
    const damages = times(mostDamage - leastDamage + 1, (more) => leastDamage + more);
    const healings = mostHealed === 0 ? [0] : times(mostHealed, (more) => 1 + more);
    for (const [damage, healed] of damages.flatMap((one) => healings.map((other) => [one, other]))) {
      const result = describeTurn(Math.min(caster.hp, hp + healed), foeHp - damage, spellAfter);
      chances.set(result, (chances.get(result) ?? 0) + chance / damages.length / healings.length);
    }
  }
  return chances;
}

function expectSameTurn(pairing, state, options) {
  const closely = ([result, chance]) => [result, expect.closeTo(chance, 11)];
  expect(Object.fromEntries(statedTurn(pairing, state))).toEqual(
    Object.fromEntries([...playedTurn(pairing, state, options)].map(closely)),
  );
  expect(chanceToStay(pairing[0], state.hp)).toBeCloseTo(playedStay(pairing, state.hp, options), 11);
}

test.for(EXAMPLES)('step 3, the rule: $key changes how battles go', (field) => {
  const outcomes = (wizard) =>
    playRoundRobin([wizard, ...times(40, () => wizardWith())], 's').battles.filter(({ a }) => a === 0);

  expect(outcomes(wizardWith(field))).not.toEqual(outcomes(wizardWith()));
});

test.for(EXAMPLES)('step 4, the words: $key shows in a description', (field) => {
  const described = (wizard) => [describeStats(wizard), ...describeSpells(wizard)];

  expect(described(wizardWith(field))).not.toEqual(described(wizardWith()));
});

test.for(EXAMPLES)(
  'step 5, the odds: turn-outcomes.ts states $key as the engine plays it, under every roll',
  (field) => {
    const pairing = [wizardWith(field), wizardWith()];
    for (const view of [pairing, pairing.toReversed()]) {
      for (const [hp, foeHp] of [
        [view[0].hp, view[1].hp],
        [1, view[1].hp],
        [view[0].hp, 4],
      ])
        expectSameTurn(view, { hp, foeHp, spell: NO_SPELL });
    }
  },
);

const turnAndState = fc
  .tuple(fieldedCompetitor({ mostHp: 9 }), fieldedCompetitor({ mostHp: 9 }), fc.nat(), fc.nat(), fc.nat())
  .map(([caster, foe, hp, foeHp, spell]) => {
    const spells = [
      NO_SPELL,
      ...caster.environmentals.flatMap(({ damage, rounds }) =>
        times(rounds - 1, (left) => ({ spellDamage: damage, spellRounds: left + 1 })),
      ),
    ];
    return [
      [caster, foe],
      { hp: 1 + (hp % caster.hp), foeHp: 1 + (foeHp % foe.hp), spell: spells[spell % spells.length] },
    ];
  });

test('step 5, the odds: and so it does for any mix of fields, from any state', () => {
  fc.assert(
    fc.property(turnAndState, ([pairing, state]) => expectSameTurn(pairing, state, COARSE)),
    runs(share(1000)),
  );
}, 0);

test('step 5, the odds: turnThresholds names every hit point at which a turn changes', () => {
  fc.assert(
    fc.property(turnAndState, ([[caster, foe], { hp, spell }]) => {
      fc.pre(hp > 1 && !turnThresholds(caster).includes(hp));

      expect(turnOutcomes(caster, foe, hp - 1, spell)).toEqual(turnOutcomes(caster, foe, hp, spell));
    }),
    runs(share(1000)),
  );
}, 0);

test('step 5, the odds: no turn of the engine does more damage than the bounds allow', () => {
  fc.assert(
    fc.property(turnAndState, ([[caster, foe], state]) => {
      // Only a spell that this caster can start is ever acting.
      const turns = everyTurn(caster, foe);
      const { spellDamage, spellRounds } = state.spell;
      fc.pre(
        spellRounds === 0 ||
          turns
            .flat()
            .some(({ spellAfter }) => spellAfter.spellRounds > 0 && spellAfter.spellDamage === spellDamage),
      );
      const results = playedTurn(
        [caster, { ...foe, hp: 999 }],
        { hp: state.hp, spell: state.spell, foeHp: 999 },
        COARSE,
      ).keys();

      expect(Math.max(...Array.from(results, (result) => 999 - result.split(',')[1]))).toBeLessThanOrEqual(
        mostDamageIn(turns),
      );
    }),
    runs(400),
  );
}, 0);

test.for(EXAMPLES)('step 6, the tests: $key has scripted turns and a golden file', ({ property, key }) => {
  expect(read('test/core/wizards/duel/turn.test.ts')).toMatch(new RegExp(`\\b${property}\\b`));
  expect(GOLDEN_TOURNAMENTS.map(({ roster }) => read(roster)).join('\n')).toMatch(
    new RegExp(`^${key}:`, 'm'),
  );
});

test.for(EXAMPLES)('step 7, the docs: $key is in the file formats and the rules', ({ key }) => {
  for (const page of ['docs/file-formats.md', 'docs/rules.md'])
    expect(read(page)).toMatch(new RegExp(`\\b${key}\\b`));
});

test.for(EXAMPLES)("a member's stored wizard keeps its $key", (field) => {
  const wizard = wizardWith(field);

  expect(Wizard.parse(JSON.parse(JSON.stringify(wizard)))).toEqual(wizard);
});

test('and keeps a field that is only in the field table, but not a wizard with a number missing', () => {
  FIELDS.push({
    numbers: [{}],
    apply: (competitor, [shield]) => (competitor.shield = shield),
    valuesOf: ({ shield }) => (shield ? [[shield]] : []),
  });
  onTestFinished(() => void FIELDS.pop());

  expect(Wizard.parse({ ...wizardWith(), shield: 20 }).shield).toBe(20);
  expect(() => Wizard.parse({ ...wizardWith(), pow: undefined })).toThrow('Invalid input');
});
