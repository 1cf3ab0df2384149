// The monsters here are invented, in shapes that published ones have.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../../../core/api/check.js';
import { readSession } from '../../../../core/api/read.js';
import { runs } from '../../../support/arbitraries.js';
import { file, projectFile, read } from '../../../support/files.js';
import { valueOf } from '../../../support/rosters.js';

const casePath = (name) => `test/cases/stat-blocks/${name}`;
const turnOf = ({ attacks }) => attacks.map(({ damage }) => damage).join(' ');

test.for([
  ['or-he-makes.txt', '2d8+4 2d6+4'],
  ['semicolon-list.txt', '3d8+4 1d8+4 1d8+4'],
  ['only-once.txt', '4d8+5 2d6+5 2d6+5'],
  ['other-form.txt', '2d10+3 2d10+3'],
  ['lost-attack.txt', '2d6+3 2d6+3 1d8+3'],
  ['added-damage.txt', '1d6+4d6+3'],
  ['save-rider.txt', '1d4+3 1d4+3'],
  ['attacks-twice.txt', '2d6+4 1d6+4 1d6+4'],
  ['multiattack-choice.txt', '1d8+3 1d8+3 1d8+3'],
  ['dice-in-brackets.txt', '1d8+3 2d4+3'],
  ['no-damage-word.md', '1d6+2'],
  ['pdf-no-space.txt', '2d8+4 2d8+4'],
  ['harmless-attack-2024.txt', '2d6+3 2d6+3'],
  ['scores-first.txt', '1d8+2'],
  ['homebrewery-v3.md', '2d6+3 2d6+3'],
  ['obsidian-yaml.md', '1d4+3 1d4+3'],
])('the best turn of %s is %s', ([name, turn]) => {
  expect(check(projectFile(casePath(name))).creatures.map(turnOf)).toEqual([turn]);
});

test.for([
  ['one-target-recharge.txt', 'Hot Gob (10d6 fire, DC 14 DEX for half, 1 target, recharge 5-6)'],
  ['no-half.txt', 'Knell (6d6 psychic, stunned, DC 13 WIS, up to'],
  ['save-rider.txt', '1d4+3 piercing; 6d6 poison, DC 14 CON for half'],
  ['scores-first.txt', 'Hill Reaver: challenge 1/2, HP 16, AC 13'],
  ['homebrewery-v3.md', 'HP 68, AC 14'],
  ['obsidian-yaml.md', 'HP 22, AC 13'],
])('%s has "%s"', ([name, words]) => {
  expect(check(projectFile(casePath(name))).understood[0]).toContain(words);
});

test.for([
  ['vanishing-monster.md', 'Ada 44, Bex 38, Yard Mastiff 16, Orchard Ogre 63'],
  ['markdown-party.md', 'Maren 43, Pike 44, Yard Mastiff 16'],
  ['party-sheet.md', 'Maren 31, Pike 44, Sable 20, Fen Troll 84'],
])('%s has everyone', ([name, everyone]) => {
  const { creatures, notes } = check(projectFile(casePath(name)));

  expect(creatures.map(({ name: own, hp }) => `${own} ${hp}`).join(', ')).toBe(everyone);
  expect(notes.map(({ message }) => message).join()).not.toContain('inside the stat block');
});

test('JSON is refused as JSON', () => {
  expect(check(projectFile(casePath('json.json'))).problems).toMatchObject([
    { message: expect.stringContaining('JSON is not read') },
  ]);
});

const BITE =
  'Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) piercing damage';
const CLAW =
  'Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) slashing damage.';
const block = ({ traits = [], actions = [], bite = '.' }) =>
  [
    'Gloam',
    'Large fiend, neutral evil',
    'Armor Class 14',
    'Hit Points 60',
    'STR DEX CON INT WIS CHA',
    '10 10 10 10 10 10',
    'Challenge 5',
    ...traits,
    'Actions',
    BITE + bite,
    CLAW,
    ...actions,
  ].join('\n');
const statisticsIn = (parts) => valueOf(readSession({ characters: file(block(parts)) })).party.statistics[0];
const understood = (parts) => check(file(block(parts))).understood[0];
const threatsIn = (parts) =>
  (statisticsIn(parts).leftOut ?? []).filter(({ isThreat }) => isThreat).map(({ name }) => name);
const withMultiattack = (text) => ({ actions: [`Multiattack. ${text}`] });

test.for([
  ['The gloam bites once and claws twice.', 'Bite, 2 × Claw'],
  ['The gloam makes three attacks: one with its bite and two with its claws.', 'Bite, 2 × Claw'],
  ['The gloam makes two claw attacks and one bite attack.', '2 × Claw, Bite'],
  ['The gloam attacks once with its bite and twice with its claws.', 'Bite, 2 × Claw'],
  [
    'The gloam makes one Bite attack and two Claw attacks, or it makes three Claw attacks.',
    'Bite, 2 × Claw|3 × Claw',
  ],
  ['The gloam makes two Claw attacks. Alternatively, it makes one Bite attack.', '2 × Claw|Bite'],
  ['The gloam makes three attacks, only one of which can be a bite.', 'Bite or Claw, 2 × Claw'],
  [
    'The gloam makes two attacks with its claws. It can make one bite attack in place of one claw attack.',
    'Claw, Claw or Bite',
  ],
  [
    "The gloam makes two attacks: one with its bite and one with its claw. It can't make both attacks against the same target.",
    'Bite, Claw',
  ],
  [
    'In wolf form, the gloam makes two bite attacks. In hybrid form, it makes two claw attacks.',
    '2 × Bite|2 × Claw',
  ],
  ['The gloam makes one Bite attack. If that hits, it makes one Claw attack.', 'Bite'],
  ['The gloam makes two bite attacks, and one more for each foe it has slain.', undefined],
  ['The gloam makes four attacks: one with its bite and two with its claws.', undefined],
  ['The gloam makes two claw attacks. While enraged, it doubles them.', undefined],
])('"%s" is %s, or else refused', ([text, routines]) => {
  const found = understood(withMultiattack(text))?.matchAll(/Multiattack \(([^()]*)\)/g);

  expect(found && [...found].map(([, steps]) => steps).join('|')).toBe(routines);
});

test.for([
  [
    ', and the target must succeed on a DC 13 Strength saving throw or be knocked prone.',
    '; prone, DC 13 STR)',
  ],
  ['. The target makes a DC 13 Strength check. On a failure, it is knocked prone.', '; prone, DC 13 STR)'],
  [
    ', and the target must make a successful DC 11 saving throw or become poisoned.',
    '; poisoned, DC 11 CON)',
  ],
  [
    '. If the target is a Large or smaller creature, it is grappled (escape DC 13), restrained, and poisoned.',
    '; grappled, restrained and poisoned)',
  ],
  [
    '. If the target is a creature grappled by the gloam, it is swallowed.',
    '; if the target is grappled, swallowed)',
  ],
  [', or 17 (4d6 + 3) piercing damage if the gloam has advantage.', '; with advantage, 2d6 piercing)'],
  [', or 13 (3d6 + 3) piercing damage if within 5 feet of an ally.', '; beside an ally, 1d6 piercing)'],
  [
    ', or 6 (1d6 + 3) piercing damage if the gloam has half or fewer hit points.',
    ', 1d6+3 piercing when bloodied)',
  ],
  [', or half damage if the gloam is bloodied.', ', 1d6+1 piercing when bloodied)'],
  [' plus 3 (1d6) ongoing fire damage.', '; wounded and 1d6 fire a turn)'],
  [' plus 2 (1d4) Strength damage.', ')'],
  [
    ' plus 7 (2d6) poison damage, or half as much poison damage with a successful DC 13 Constitution saving throw.',
    '; 2d6 poison, DC 13 CON for half)',
  ],
  [
    ". The target must succeed on a DC 13 Wisdom saving throw or be frightened. If the target fails the saving throw by 5 or more, it's also paralyzed.",
    '; frightened, DC 13 WIS)',
  ],
  [
    '. The target must succeed on a DC 13 Constitution saving throw or be restrained. It must repeat the saving throw at the end of its next turn, becoming petrified on a failure.',
    '; restrained, then petrified, DC 13 CON)',
  ],
  [". Long range doesn't impose disadvantage on the attack roll.", ')'],
  [', and the target is knocked prone if it hits a wall.', ')'],
  [
    '. If this damage reduces the target to 0 Hit Points, it has the Poisoned condition. While Poisoned, it has the Paralyzed condition.',
    ')',
  ],
  ['. On a critical hit, the target takes an additional 27 (5d10) slashing damage.', ')'],
  ['. Dealing 5 slashing damage to the net frees the target.', ')'],
])('a hit that goes on "%s" adds "%s"', ([bite, added]) => {
  expect(understood({ bite })).toContain(`Bite (+5 to hit, 2d6+3 piercing${added}`);
});

const SAVE =
  'must make a DC 13 Dexterity saving throw, taking 14 (4d6) fire damage on a failure, or half as much on a success.';
const HALF = '4d6 fire, DC 13 DEX for half';

test.for([
  [`The gloam targets a creature within 60 feet, which ${SAVE}`, `${HALF}, 1 target`],
  [`Up to three creatures within 60 feet ${SAVE}`, `${HALF}, 3 targets`],
  [`Each creature in a 30-foot cone ${SAVE}`, `${HALF}, up to 3 targets`],
  [`A bolt 5 feet wide and 100 feet long leaps out. Each creature in it ${SAVE}`, `${HALF}, up to 4 targets`],
  [
    `It picks a point within 100 feet. All targets within 10 feet of that point ${SAVE}`,
    `${HALF}, up to 2 targets`,
  ],
  [`As a bonus action, it spits at one creature, which ${SAVE}`, `${HALF}, 1 target, bonus action`],
  [
    `It can target one hearing creature within a 100-foot radius, as creatures sleep. It ${SAVE}`,
    `${HALF}, 1 target`,
  ],
  [
    `When a creature starts its turn within 10 feet of the gloam, it ${SAVE}`,
    `${HALF}, up to 2 targets, each turn, with no action`,
  ],
  [`One prone creature ${SAVE}`, `${HALF}, 1 target, only if the target is prone`],
  [
    'Each creature in a 20-foot cone takes 14 (4d6) fire damage and is blinded; a successful DC 13 Dexterity saving throw halves the damage.',
    '4d6 fire, blinded, DC 13 DEX for half, up to 2 targets',
  ],
])('"%s" is read as %s', ([text, reading]) => {
  expect(understood({ actions: [`Flare. ${text}`] })).toContain(`Flare (${reading})`);
});

test.for([
  [{ actions: [`Flare. If the weather is stormy, each creature within 10 feet ${SAVE}`] }, ['Flare']],
  [{ actions: ['Call. The gloam calls 2d4 wolves.'] }, ['Call']],
  [{ bite: '. On a hit, the gloam can use a bonus action to make a second bite attack.' }, ['part of Bite']],
  [
    { traits: ['Innate Spellcasting. It casts these (spell save DC 13). At will: light, toll the dead'] },
    ['toll the dead'],
  ],
  [
    { traits: ['Sunlight Weakness. It takes 5 radiant damage in sunlight.', 'Keen Nose. It smells well.'] },
    [],
  ],
])('what is left out of %j has the threats %j', ([parts, threats]) => {
  expect(threatsIn(parts)).toEqual(threats);
});

test('an action that may be one of the attacks is a choice in one step', () => {
  const multiattack = 'Multiattack. The gloam makes two attacks, no more than one of which can be a flare.';

  expect(understood({ actions: [multiattack, `Flare. One creature ${SAVE}`] })).toContain(
    'Multiattack (Bite or Claw or Flare, Bite or Claw)',
  );
});

test('the note on what is left out is whole, with threats first', () => {
  const traits = 'ABCDEFGHIJKLMNOP'.split('').map((letter) => `Very Harmless ${letter}. It hums.`);

  const [{ message }] = check(file(block({ traits, actions: ['Call. The gloam calls 2d4 wolves.'] }))).notes;

  expect(message).toMatch(/^Gloam fights without Call, Very Harmless A, .* and Very Harmless P\.$/);
});

test.for([
  [
    'by slots',
    [
      'Spellcasting. It is a 5th-level spellcaster (spell save DC 13).',
      '1st level (4 slots): shield',
      '3rd level (2 slots): fireball, slow',
    ],
  ],
  [
    'with its commas lost',
    [
      'Spellcasting. It is a 5th-level spellcaster (spell save DC 13).',
      '1st-level (4 slots): shield',
      '3rd-level (2 slots): fireball',
      'slow',
    ],
  ],
  [
    'by uses',
    ['Spellcasting. It casts these (spell save DC 13): At Will: Shield 2/Day Each: Fireball, Slow'],
  ],
])('a list of spells %s is read, and so is the trait after it', ([, list]) => {
  const { actions, traits } = statisticsIn({
    traits: [list, 'Magic Resistance. It has advantage on saving throws against spells.'].flat(),
  });

  expect(
    [actions, traits]
      .flat()
      .map(({ name }) => name)
      .join(),
  ).toBe('Bite,Claw,Fireball,Slow,Shield,Magic Resistance');
});

test("a spell that a book writes out keeps the book's numbers, and costs what the list says", () => {
  const traits = ['Innate Spellcasting. It casts these (spell save DC 13). 2/day: fireball'];
  const actions = [`Fireball (3rd-Level; V, S). Each creature in a 20-foot radius ${SAVE}`];

  expect(understood({ traits, actions }).match(/Fireball \(.*?\)/g)).toEqual([
    `Fireball (${HALF}, up to 4 targets, 3rd level, 2/day)`,
  ]);
});

test('"poison" among conditions is a condition, and a defence of one form is named and not used', () => {
  const text = block({}).replace(
    'Challenge',
    'Damage Resistances fire (only when in mist form)\nCondition Immunities poison, paralysis\nChallenge',
  );

  const [{ defences, conditionImmunities, leftOut }] = valueOf(readSession({ characters: file(text) })).party
    .statistics;

  expect([defences, conditionImmunities, leftOut.length]).toEqual([undefined, ['paralyzed', 'poisoned'], 1]);
});

test('nothing that is put anywhere in a good file vanishes', () => {
  const extras = [
    block({}).replace('Gloam', 'Quillon'),
    'Name,HP,AC,Damage\nQuillon,9,9,1d6',
    '| Name | HP | AC | Damage |\n|---|---|---|---|\n| Quillon | 9 | 9 | 1d6 |',
    'Quillon,9,9,1d6',
    'Quillon: level 3 bard',
    'Quillon: Owlbear',
    'Quillon waits outside',
    'Quillon was here.',
    '```statblock\nname: Quillon\nac: 12\nhp: 9\nactions:\n  - name: Jab\n    desc: "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d4 + 2) piercing damage."\n```',
  ];
  const goodFiles = [
    read('examples/ambush.txt'),
    '4 at level 5\n2 Owlbears\nWolf',
    ...['party-sheet.md', 'homebrewery-v3.md', 'obsidian-yaml.md', 'harmless-attack-2024.txt'].map((name) =>
      read(casePath(name)),
    ),
  ];

  fc.assert(
    fc.property(fc.constantFrom(...goodFiles), fc.constantFrom(...extras), fc.nat(), (good, extra, place) => {
      const lines = good.trimEnd().split('\n');
      const text = lines.toSpliced(place % (lines.length + 1), 0, extra).join('\n');
      const { creatures = [], notes, problems } = check(file(text));
      const before = check(file(good)).creatures.map(({ name }) => name.replace(/ \d$/, ''));
      const told = [...creatures.map(({ name }) => name), ...notes.map(({ message }) => message)].join('\n');
      const lost = problems.length > 0 ? [] : ['Quillon', ...before].filter((name) => !told.includes(name));

      expect({ text, lost }).toEqual({ text, lost: [] });
    }),
    runs(1000),
  );
});

test('YAML with no-break spaces, as a web page gives it, is the same monster', () => {
  const text = read(casePath('obsidian-yaml.md'));

  expect(check(file(text.replaceAll(' ', '\u00a0'))).understood).toEqual(check(file(text)).understood);
});
