// What the workshop's cards and pickers do to a text.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSession } from '../../core/api/read.js';
import { withoutWizard, withRolledWizard, withStatStepped, wizardsIn } from '../../core/api/roster-edits.js';
import { findMonster } from '../../core/dnd/fifth/data/bestiary.js';
import { namedItemsIn, withItemAdded, withItemsChanged } from '../../core/dnd/fifth/read/named-edits.js';
import { fairHitPoints } from '../../core/wizards/odds/fair.js';
import { runs } from '../support/arbitraries.js';
import { file, read } from '../support/files.js';
import { valueOf } from '../support/rosters.js';

const LINES = '# Mine\nName: A\n# was 9\nPOW: 12\nDEF: 15\n\nName: B\nPOW: 3\nDEF: 4\n';
const ROSTERS = {
  lines: LINES,
  example: read('examples/wizards.txt'),
  spreadsheet: read('examples/spreadsheet.csv').replaceAll('\r', ''),
  'a table with few columns': '# Mine\nName;POW;DEF\nA;12;15\nB;3;4\n',
  Markdown: '| Name | POW | DEF | HP |\n| --- | --- | --- | --- |\n| A | 12 | 15 | 9 |\n| B | 3 | 4 | 9 |\n',
};
const commentsIn = (text) => text.match(/^#.*/gm);

test('a step changes one number and nothing else, and gives a wizard without HP a line for it', () => {
  expect(withStatStepped(LINES, 0, 'pow', 1)).toBe(LINES.replace('12', '13'));
  expect(withStatStepped(LINES, 1, 'hp', -1)).toBe(`${LINES}HP: 39\n`);
});

test.for(Object.keys(ROSTERS))(
  'in %s, wizards are stepped, added and removed, and the comments stay',
  (kind) => {
    const text = ROSTERS[kind];
    const [first, ...others] = wizardsIn(text);

    const stepped = withStatStepped(text, 0, 'def', 1);
    const added = withRolledWizard(stepped, kind);
    const removed = withoutWizard(added, 1);

    expect(wizardsIn(removed)).toEqual([
      { ...first, def: first.def + 1 },
      ...others.slice(1),
      wizardsIn(added).at(-1),
    ]);
    expect([wizardsIn(added).length, commentsIn(removed)]).toEqual([others.length + 2, commentsIn(text)]);
  },
);

test('an empty page gets a fair wizard, and a text with a problem is left alone', () => {
  const [wizard] = wizardsIn(withRolledWizard('', 'seed'));

  expect(wizard.hp).toBe(fairHitPoints(wizard));
  expect([withRolledWizard('Name: A\nPOW: x', 'seed'), withStatStepped(LINES, 1, 'pow', -4)]).toEqual([
    undefined,
    undefined,
  ]);
});

const monster = (name) => ({ monster: findMonster(name), team: 'Monsters' });
const hero = (className, level) => ({ className, level, team: 'Party' });

test.for([
  ['Fighter 5 vs Ogre', monster('Ogre'), 'Fighter 5 vs 2 Ogres'],
  ['# Act 1\nFighter 5 vs Ogre', hero('Bard', 2), '# Act 1\nFighter 5, Bard 2 vs Ogre'],
  ['Fighter 5', monster('Druid'), 'Fighter 5\nMonsters: Druid x1'],
  ['- Fighter 5\n- 2 Ogres', monster('Ogre'), '- Fighter 5\n- Monsters: 3 Ogres'],
  ['Fighter 5 vs Grug: Ogre', monster('Ogre'), 'Fighter 5 vs Grug: Ogre, Ogre'],
  ['2 Ogres', hero('Druid', 3), 'Party: Druid 3\n2 Ogres'],
])('to %j, an item is added beside its own side', ([text, item, expected]) => {
  expect(withItemAdded(text, item)).toBe(expected);
});

test('after any taps, the fight that is read has just the creatures that were picked, and its stat blocks', () => {
  const BLOCK = 'Pest\nAC 13\nHP 9\nJab. Melee Attack Roll: +2, reach 5 ft. Hit: 3 (1d6) Piercing damage.';
  const starts = [
    `2 at level 3 vs Lich (2014)\n\n${BLOCK}`,
    `# A\n- Hilde: Fighter 4\n- 2 Wolves\n\n${BLOCK}`,
    BLOCK,
  ];
  const additions = [monster('Ogre'), monster('Druid'), hero('Druid', 2), hero('Monk', 20)];
  const taps = fc.array(fc.tuple(fc.constantFrom('add', 'remove', 'more'), fc.nat()), { maxLength: 10 });
  const heads = (text) => namedItemsIn(text).reduce((sum, { copies = 1 }) => sum + copies, 0);
  fc.assert(
    fc.property(fc.constantFrom(...starts), taps, (start, sequence) => {
      let text = start;
      let expected = heads(start);
      for (const [tap, choice] of sequence) {
        const items = namedItemsIn(text);
        if (tap === 'add' || items.length === 0) {
          text = withItemAdded(text, additions[choice % additions.length]);
          expected++;
          continue;
        }
        const { copies = 1 } = items[choice % items.length];
        const changed = (item) => (tap === 'more' ? { ...item, copies: copies + 1 } : undefined);
        text = withItemsChanged(text, (item, at) => (at === choice % items.length ? changed(item) : item));
        expected += tap === 'more' ? 1 : -copies;
      }

      expect(valueOf(readSession({ characters: file(text) })).party.characters).toHaveLength(expected + 1);
    }),
    runs(200),
  );
});
