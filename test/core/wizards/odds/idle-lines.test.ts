import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeOdds } from '../../../../core/api/odds.js';
import { odds } from '../../../../core/index.js';
import { idleLines, neverMatters } from '../../../../core/wizards/odds/idle-lines.js';
import { solvePairing } from '../../../../core/wizards/odds/solver/solve.js';
import { Budget } from '../../../../core/sampling/budget.js';
import { fieldedCompetitor, runs, share } from '../../../support/arbitraries.js';
import { projectFile } from '../../../support/files.js';
import { valueOf } from '../../../support/rosters.js';

test('a spell that never hits, before one that needs no hit, is said to waste turns', () => {
  const report = writeOdds(valueOf(odds(projectFile('test/cases/faults/wasted-turns.txt'))));

  expect(report).toContain("WEAK SPOTS\nA's Dud wastes turns");
  expect(report).not.toMatch(/NEVER MATTER[^]*Dud/);
});

function without(competitor, what) {
  const kept = (lines, key) =>
    lines.filter(({ name }, index) => (name ?? `${key} line ${index + 1}`) !== what);
  return {
    ...competitor,
    def: what.startsWith('DEF') ? 0 : competitor.def,
    attacks: kept(competitor.attacks),
    environmentals: kept(competitor.environmentals),
    heals: kept(competitor.heals, 'HEAL_SPELL'),
    wimpyChances: kept(competitor.wimpyChances, 'WIMPY_CHANCE'),
  };
}

test('removing a line that can never matter changes no odds', () => {
  const named = (spells) => spells.map((spell, index) => ({ ...spell, name: `${spell.name} ${index}` }));
  const solve = (pairing) => solvePairing(pairing, new Budget(Infinity));
  const wizard = fieldedCompetitor({ mostHp: 7 });
  let removed = 0;

  fc.assert(
    fc.property(wizard, wizard, (made, foe) => {
      const own = {
        ...made,
        name: 'A',
        attacks: named(made.attacks),
        environmentals: named(made.environmentals),
      };
      const before = solve([own, foe]);
      for (const { what } of idleLines([own, foe]).filter(
        (line) => line.name === 'A' && neverMatters(line),
      )) {
        const after = solve([without(own, what), foe]);
        expect(without(own, what)).not.toEqual(own);
        for (const key of ['winA', 'winB', 'draw']) expect(after[key]).toBeCloseTo(before[key], 8);
        removed++;
      }
    }),
    runs(share(300)),
  );
  expect(removed).toBeGreaterThan(share(100));
});
