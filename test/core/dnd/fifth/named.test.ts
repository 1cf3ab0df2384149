import { expect, test } from 'vitest';
import { foesIn, withFoeCount } from '../../../../core/api/encounter.js';
import { partyOdds } from '../../../../core/api/odds.js';
import { check } from '../../../../core/api/check.js';
import { readSession } from '../../../../core/api/read.js';
import { findMonster } from '../../../../core/dnd/fifth/data/bestiary.js';
import { CLASS_NAMES, standardHero } from '../../../../core/dnd/fifth/data/heroes.js';
import { file } from '../../../support/files.js';
import { valueOf } from '../../../support/rosters.js';

const IMP = 'Pest\nAC 13\nHP 9\nJab. Melee Attack Roll: +2, reach 5 ft. Hit: 3 (1d6) Piercing damage.';
const partyIn = (text) => valueOf(readSession({ characters: file(text) })).party;
const sidesIn = (text) =>
  partyIn(text)
    .characters.map(({ name, team }) => `${team[0]}:${name}`)
    .join(' ');
const said = (text, options) => {
  const { problems, notes } = check(file(text), options);
  return [...problems, ...notes].map(({ message }) => message).join('\n');
};

test.for([
  ['Fighter 5\nOwlbear', 'P:Fighter M:Owlbear'],
  ['Hilde: level 5 fighter\nTwo wolves', 'P:Hilde M:Wolf 1 M:Wolf 2'],
  ['Rogue 3 x2\nOwlbear x2', 'P:Rogue 1 P:Rogue 2 M:Owlbear 1 M:Owlbear 2'],
  ['5 at level 2 vs Ogre', 'P:Fighter P:Cleric P:Rogue P:Wizard P:Barbarian M:Ogre'],
  ['Druid 5\nDruid x2', 'P:Druid 1 M:Druid 2 M:Druid 3'],
  ['Wolf, Fighter 1 vs Wizard 2', 'P:Wolf P:Fighter M:Wizard'],
  ['- 2 Harpies\n- 5th-level bard', 'P:Bard M:Harpy 1 M:Harpy 2'],
  ['Name,HP,AC,Damage\nAnn,9,9,1\n2 Succubi', 'P:Ann M:Succubus 1 M:Succubus 2'],
  ['Party:\nFighter 5\nKnight\nMonsters:\nOgre\nWizard 5', 'P:Fighter P:Knight M:Ogre M:Wizard'],
  ['Party:\nFighter 5\n\nOgre', 'P:Fighter M:Ogre'],
  ['Allies: Guard\nEnemy: Wizard 5', 'P:Guard M:Wizard'],
  ['two 5th level characters vs Druid', 'P:Fighter P:Cleric M:Druid'],
  ['2 @ 5 vs Ogre', 'P:Fighter P:Cleric M:Ogre'],
  [`Fighter 5\n${IMP}\nTroll\nogre`, 'P:Fighter M:Pest M:Troll M:Ogre'],
  [`${IMP}\n\n2 Wolves.\nLich\nwizard 5`, 'P:Wizard M:Pest M:Wolf 1 M:Wolf 2 M:Lich'],
  [`Fighter 5\n${IMP} It fears the\nogre\nand flees.`, 'P:Fighter M:Pest'],
])('%j is %s', ([text, sides]) => {
  expect(sidesIn(text)).toBe(sides);
});

test.for([
  'Two Hill Giants',
  'Hill Giant, 2',
  'Hill Giant *2',
  'Hill Giant (2)',
  '2x Hill Giant',
  'hill giants ×2',
])('"%s" is two, by name and over a stat block', (line) => {
  const block = `${line}\nAC 13\nHP 100\nClub. Melee Attack Roll: +8, reach 5 ft. Hit: 18 (3d8 + 5) Bludgeoning damage.`;

  expect([line, block].map((text) => partyIn(`Fighter 1\n${text}`).characters.length)).toEqual([3, 3]);
});

test('a name is looked up in 2024, then in 2014, unless it says which', () => {
  const { statistics } = partyIn('Lich, Orc, Lich (2014) x1');

  expect(statistics.map(({ source, maxHp }) => `${source} ${maxHp}`)).toEqual([
    '2024 315',
    '2014 15',
    '2014 135',
  ]);
});

test.for([
  ['Fighter 5 vs 2 Owlbares', 'Did you mean "Owlbear"'],
  ['Fighter 5 vs Red Dragon', '"Adult Red Dragon"'],
  ['Fighter vs Ogre', 'needs a level, like "Fighter 5"'],
  ['Fighter 21 vs Ogre', 'Write 1 to 20'],
  ['Fighter 5 vs Ogre 3', 'could be a count or a level'],
  ['Fighter 5\nOgre\nx2', 'a count of nothing'],
  ['Fighter 5 vs 0 Ogres', 'a count of 0'],
  ['2000 at level 5 vs Ogre', 'limit of 1,000'],
  ['Ogre\nName,HP,AC,Damage\nAnn,9,9,1', 'To add it as a monster, write "Ogre x1"'],
  ['Name,Class,Level\nAnn,Artificer,5\nBo,Bard,5', 'not one of the twelve classes'],
  [`Fighter 5\n${IMP}\n\n2 Owlbaers\nowlbear`, 'Did you mean "Owlbear"'],
  [`Fighter 5\n${IMP}\n\n2 Trolls, Beholder`, '"Beholder" is no class'],
  ['Fighter 5\n2 Beholders\nName,HP,AC,Damage\nAnn,9,9,1', '"2 Beholders" is no class'],
  ['Fighter 5\nDruid\nOgre', 'could be a hero or the monster'],
  ['Fighter 5 vs Druids 5', 'could be a count or a level'],
  ['Fighter 5 vs 2 owlbears 3 wolves', 'Put a comma between'],
  ['Fighter 5 vs Goblin (2024)', 'only in the 2014 SRD'],
  ['Fighter 5 vs 2 Bears', '"Brown Bear"'],
  ['Bard 5, 5, 4 vs Ogre', '"4" names nobody'],
  ['Name,Class,Level\nAnn,Bard,5\nBo,Wizard,', 'the wizard has no level'],
  ['Name,Class,Level\nAnn,Bard,5\nBo,Wizrd,5', 'Write Wizard'],
  ['Name,Class,Level,Team\nAnn,Bard,5,Red\nCleric 5\nTroll', 'Cleric has no team'],
])('%j is told: %s', ([text, words]) => {
  expect(said(text)).toContain(words);
});

test('the simple rules refuse a creature that is only named', () => {
  expect(said('Fighter 5 vs Ogre', { rules: 'simple' })).toContain('only the fifth-edition rules can play');
});

test('a move called like a monster stays a move', () => {
  expect(check(file('Wolf,5\nAnn,Druid,9,9,Wolf\nBo,Druid,9,9,Wolf'))).toMatchObject({
    rules: 'simple',
    problems: [],
  });
});

test("a row's cells replace its class's numbers, and the rest stay", () => {
  const { characters, statistics } = partyIn('Name,Class,Level,HP,AC\nAnn,Fighter,5,31/43,\nOgre x1');

  expect([characters[0].hp, statistics[0].maxHp, statistics[0].armorClass, statistics[0].level]).toEqual([
    31, 43, 19, 5,
  ]);
});

test.for([
  ['Fighter', 5, { maxHp: 44, armorClass: 19, saves: [7, 2, 5, -1, 1, 0] }],
  ['Wizard', 1, { maxHp: 8, armorClass: 15, slots: [1] }],
  ['Cleric', 20, { slots: [4, 3, 3, 3, 3, 2, 2, 1, 1] }],
  ['Paladin', 9, { slots: [4, 3, 2] }],
  ['Warlock', 11, { slots: [0, 0, 0, 0, 3] }],
])('a %s of level %d has its numbers', ([className, level, numbers]) => {
  expect(standardHero(className, level)).toMatchObject(numbers);
});

test('check shows every class at every level, with its attack and what is left out', () => {
  const lines = CLASS_NAMES.flatMap((name) => Array.from({ length: 20 }, (_, at) => `${name} ${at + 1}`));

  const { understood } = check(file(lines.join('\n')));

  expect(
    understood.filter((line) => /HP \d+, AC \d+.* to hit/.test(line) && !/undefined|NaN/.test(line)),
  ).toHaveLength(240);
  expect(understood[19]).toContain('Left out: Weapon Mastery');
});

test('a monster that is named twice is one kind, with one more and one fewer', () => {
  const fight = file('4 at level 5 vs Monsters: Ogre, 2 Ogres');

  expect(valueOf(partyOdds(fight, { sample: 200 })).variations.map(({ count }) => count)).toEqual([2, 4]);
  expect([fight, withFoeCount(fight, 0, -1)].map(foesIn)).toEqual([
    [{ name: 'Ogre', count: 3 }],
    [{ name: 'Ogre', count: 2 }],
  ]);
});

test('swapped sides get a warning, and a drain that kills is a threat', () => {
  const oddsOf = (text) => valueOf(partyOdds(file(text), { sample: 10 }));

  expect(oddsOf('2 Owlbears vs 4 at level 5').warnings.join()).toContain('put them first');
  expect(oddsOf('4 at level 3 vs Shadow').threatsLeftOut).toHaveLength(1);
});

test('a piece of a word is no monster, though a plural is', () => {
  const names = ['Sp', 'Spi', 'Spe', 'Ogr', 'Spies', 'Succubi', 'Swarms of Bats'];

  expect(names.flatMap((name) => findMonster(name)?.name ?? [])).toEqual([
    'Spy',
    'Succubus',
    'Swarm of Bats',
  ]);
});
