import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../../../core/api/check.js';
import { readSession } from '../../../../core/api/read.js';
import { diceOf, meanOfDice } from '../../../../core/dnd/fifth/rules/damage-parts.js';
import { runs, share } from '../../../support/arbitraries.js';
import { file, projectFile } from '../../../support/files.js';
import { valueOf } from '../../../support/rosters.js';

const messages = (findings) => findings.map(({ message }) => message).join('\n');
const row = (heading, cell, options) =>
  check(file(`Name,HP,AC,Damage,${heading}\nA,9,9,1d6,${cell}`), options);
const partyIn = (text) => valueOf(readSession({ characters: file(text) })).party;
const creaturesIn = (text) => check(file(text)).creatures;
const turnOf = ({ attacks }) => attacks.map(({ bonus, damage }) => `${bonus} ${damage}`).join(', ');

test.for([
  ['Attacks', '2', '5e'],
  ['Area', '2d6 DC 12', '5e'],
  ['Heal', '1d4', '5e'],
  ['Regen', '5', '5e'],
  ['Init', '+2', 'simple'],
  ['Area', 'Swamp', 'simple'],
  ['Attacks', 'Bite and claw', 'simple'],
])('%s of "%s" gives the %s rules', ([heading, cell, rules]) => {
  expect(row(heading, cell).rules).toBe(rules);
});

test('the rules can be chosen, but a session file is always played by the simple ones, with a note', () => {
  const withSession = row('Attacks', '2', { rules: '5e', session: file('A,Attack,A,1') });

  expect([
    row('Attacks', '2', { rules: 'simple' }).rules,
    check(projectFile('examples/characters.txt'), { rules: '5e' }).rules,
    withSession.rules,
  ]).toEqual(['simple', '5e', 'simple']);
  expect(messages(withSession.notes)).toContain('always played by the simple rules');
});

test.for([
  ['8d6 DC 15', 'Area attack (8d6 damage, DC 15, 2 targets, 1/day)'],
  ['8d6 Fireball 2/day 4 targets DC15', 'Fireball (8d6 damage, DC 15, 4 targets, 2/day)'],
  [
    '28 (8d6) DC 14 Dex save (Recharge 5–6) Fire Breath',
    'Fire Breath (8d6 damage, DC 14, 2 targets, recharge 5-6)',
  ],
])('the area "%s" is read', ([cell, area]) => {
  expect(row('Area', cell).understood[0]).toContain(area);
});

test.for([
  ['Area', '8d6 Fireball', 'no DC. Write it like "8d6 DC 15'],
  ['Area', '8d6 DC 15 20 ft', 'like "8d6 DC 15'],
  ['Area', '8d6 DC 15 recharge 7', 'a d6'],
  ['Area', '8d6 DC 15 recharge 5 2/day', 'both'],
  ['Heal', '1d4 or 2d4', 'like "1d4+4'],
  ['Area', '8d6 DC 15 three targets', 'like "8d6 DC 15'],
  ['Area', '8d6 DC 15 Fireball at will', 'like "8d6 DC 15'],
  ['Heal', '1d4+WIS Healing Word', 'like "1d4+4'],
  ['Attacks', '11', '1 to 10, like 2'],
  ['Regen', '1d6', 'like 10'],
  ['Init', 'fast', 'like +4 or -1'],
])('%s of "%s" gets its line and an example', ([heading, cell, fix]) => {
  expect(row(heading, cell, { rules: '5e' }).problems).toMatchObject([
    { line: 2, message: expect.stringContaining(fix) },
  ]);
});

test('a range that a spreadsheet made into a date is no list of attacks', () => {
  expect(check(file('Name,HP,AC,Damage\nA,9,9,2/12/2026')).problems).toHaveLength(1);
});

test.for(['simple', '5e'])('under the %s rules, a move named like healing gets a note', (rules) => {
  expect(messages(row('Move', 'Cure Wounds', { rules }).notes)).toMatch(
    /^"Cure Wounds" is being used as an attack[^\n]*$/,
  );
});

const block = (multiattack, more = '') => `### Mire Hound x2
*Large monstrosity, unaligned*
**Armor Class** 14 (natural armor)
**Hit Points** 45 (6d10 + 12)
| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| 16 (+3) | 8 (−1) | 14 (+2) | 3 (−4) | 12 (+1) | 6 (−2) |
**Saving Throws** Dex +1, Con +4
**Challenge** 2 (450 XP)
***Regeneration.*** The hound regains 5 hit points at the start of its turn.
***Mud Nose.*** The hound smells anything that wades.
#### Actions
${multiattack && `***Multiattack.*** The hound ${multiattack}`}
***Bite.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 10 (2d6 + 3) piercing damage plus 2 (1d4) acid damage.
***Claws.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 6 (1d6 + 3) slashing damage, plus 7 (2d6) cold damage if the target is wet.
***Spit.*** *Ranged Weapon Attack:* +1 to hit, range 30 ft., one target. *Hit:* 13 (3d8) acid damage, and the target must succeed on a DC 12 Constitution saving throw or take 7 (2d6) poison damage.
***Howl (Recharge 5–6).*** Each creature nearby must make a DC 12 Wisdom saving throw, taking 14 (4d6) psychic damage on a failure, or half on a success.
${more}`;
const [BITE, CLAWS, SPIT] = ['5 2d6+1d4+3', '4 1d6+3', '1 3d8'];
const USUAL = block('makes three attacks: one with its bite and two with its claws.');

const NEWER_LAYOUT = `3x Glass Moth
Small Fey, Neutral
AC 12 Initiative +4 (14)
HP 10 (3d6)
MOD SAVE MOD SAVE MOD SAVE
Str 4 −3 −3 Dex 15 +2 +6 Con 10 +0 +0
CR 1/4 (XP 50; PB +2)
Actions
Multiattack. The moth makes two Wing attacks.
Wing. Melee Attack Roll: +4, reach 5 ft. Hit: 4 (1d4 + 2) Slashing damage.
Glitter (Recharge 6). Dexterity Saving Throw: DC 11, each creature close by. Failure: 7 (2d6) Radiant damage. Success: Half damage.
Bonus Actions
Flit. Melee Attack Roll: +9, reach 5 ft. Hit: 45 (10d8) Force damage.`;

test('stat blocks of both layouts are read under a table, whose rows are then the party', () => {
  const { creatures, understood, notes } = check(
    file(`Name,HP,AC,Damage\nAnn,9,9,1\n\n${USUAL}\n${NEWER_LAYOUT}`),
  );
  const [ann, hound, , moth] = creatures;

  expect([ann.team, creatures.length, turnOf(hound), turnOf(moth)]).toEqual([
    'Party',
    6,
    [BITE, CLAWS, CLAWS].join(', '),
    '4 1d4+2, 4 1d4+2',
  ]);
  expect(understood.slice(1)).toEqual([
    expect.stringMatching(
      /^2 Mire Hounds: .*HP 45, AC 14, initiative -1, saves STR \+3 DEX \+1 CON \+4.*DC 12 WIS.*regenerates 5, team Monsters/,
    ),
    expect.stringMatching(
      /^3 Glass Moths: .*HP 10, AC 12, initiative \+4.*DEX \+6.*Flit .*bonus action.*DC 11 DEX.*recharge 6/,
    ),
  ]);
  expect(messages(notes)).toBe('Mire Hound fights without part of Claws and Mud Nose.');
});

test('a table may also stand under the stat blocks', () => {
  expect(creaturesIn(`${NEWER_LAYOUT}\nName,HP,AC,Damage\nAnn,9,9,1`).map(({ team }) => team)).toEqual([
    'Party',
    'Monsters',
    'Monsters',
    'Monsters',
  ]);
});

test.for([
  ['', [SPIT]],
  ['makes two Claw attacks and a Bite attack.', [CLAWS, CLAWS, BITE]],
  ['makes a bite attack and two claw attacks.', [BITE, CLAWS, CLAWS]],
  ['makes two claw attacks. It then makes one bite attack.', [CLAWS, CLAWS, BITE]],
  ['makes three Claws attacks. It can replace two attacks with Bite attacks.', [CLAWS, BITE, BITE]],
  ['makes two melee attacks.', [BITE, BITE]],
  ['makes two claw attacks or uses Spit twice.', [SPIT, SPIT]],
  ['makes two attacks, using Bite or Claws in any combination.', [BITE, BITE]],
  ['makes two Claws attacks. It can replace one attack with a Bite attack.', [CLAWS, BITE]],
  ['makes two Bite attacks. It can replace one attack with a Claws attack.', [BITE, BITE]],
  ['can use its Howl. It then makes two Bite attacks. If both hit, it makes one Claws attack.', [BITE, BITE]],
  ['makes two attacks, only one of which can be a spit attack.', [SPIT, BITE]],
])('a Multiattack of "%s" gives %s', ([sentence, turn]) => {
  expect(turnOf(creaturesIn(block(sentence))[0])).toBe(turn.join(', '));
});

test.for([
  [block('makes two Tusk attacks.'), 'Multiattack that cannot be read'],
  [
    block('makes three attacks: one with its bite and one with its claws.'),
    'Multiattack that cannot be read',
  ],
  [block('makes a number of attacks equal to half its level.'), 'Multiattack that cannot be read'],
  [USUAL.replace('+5 to hit', 'your spell attack modifier to hit'), 'Bite, that cannot be read'],
  [USUAL.replace('14 (natural', '11 + the level (natural'), 'no armor class'],
  [USUAL.replace(/.*(Attack:|Howl).*\n/g, ''), 'no attack that does damage'],
])('stat block %# is refused by name', ([text, why]) => {
  expect(check(file(text)).problems).toMatchObject([
    { line: 1, message: expect.stringMatching(new RegExp(`^Mire Hound .*${why}`)) },
  ]);
});

const HOUND = creaturesIn(USUAL)[0];

test.for([
  ['a save with no space', USUAL.replace('Dex +1', 'Dex+1')],
  ['saves under another label', USUAL.replace('Saving Throws', 'Saves')],
  [
    'labels in sentence case',
    USUAL.replace('Armor Class', 'Armor class').replace('Hit Points', 'Hit points'),
  ],
  ['a source under the name', USUAL.replace('x2', 'x2\nMM p237')],
  ['a banner under the name', USUAL.replace('x2', 'x2\nLegacy This content is old. Learn More')],
  ['a count in brackets', USUAL.replace('x2', '(2)')],
  ['a condition that starts with "only"', USUAL.replace('if the target is wet', 'only if it moved')],
  [
    'a damage that needs a failed save',
    USUAL.replace('if the target is wet', 'with a failed DC 12 Constitution saving throw'),
  ],
  [
    'a breath of two damages',
    USUAL.replace('14 (4d6) psychic damage', '7 (2d6) psychic damage plus 7 (2d6) cold damage'),
  ],
])('a second stat block with %s is read rightly', ([, text]) => {
  const [, , , hound, ...others] = creaturesIn(`${NEWER_LAYOUT}\n${text}`);

  const { saves } = partyIn(`${NEWER_LAYOUT}\n${text}`).statistics[1];

  expect([hound.name, saves[1], turnOf(hound), meanOfDice(diceOf(hound.area.damage)), others.length]).toEqual(
    [HOUND.name, 1, turnOf(HOUND), 14, 1],
  );
});

test.for(['Longsword +1', '+1 Longsword', 'Great axe'])('an attack called "%s" is one of its own', (name) => {
  const text = block(
    '',
    `${name}. Melee Weapon Attack: +9 to hit, reach 5 ft., one target. Hit: 30 (4d12 + 4) slashing damage.`,
  );

  expect(check(file(text)).understood[0]).toContain(`, ${name} (+9 to hit, 4d12+4 slashing)`);
});

test.for([
  ['Goblin,7,15,+4,1d6+2', 'looks like a row'],
  [NEWER_LAYOUT.replace('AC 12', 'Defence 12'), 'runs into another stat block'],
])('what follows a stat block is never swallowed by it: %#', ([text, why]) => {
  expect(messages(check(file(`Name,HP,AC,Bonus,Damage\nAnn,9,9,1,1\n${USUAL}\n${text}`)).problems)).toContain(
    why,
  );
});

const plain = (text) => text.replace(/^\|[-|]+\|\n|^#+ |\*/gm, '').replace(/ *\| */g, ' ');

test('a stat block reads the same as plain text, wrapped at any width', () => {
  for (const text of [USUAL, NEWER_LAYOUT])
    for (let width = 28; width < 90; width++) {
      const wrapped = plain(text).replace(new RegExp(`(.{1,${width}})(?: +|$)`, 'gm'), '$1\n');

      expect({ width, party: partyIn(wrapped) }).toEqual({ width, party: partyIn(text) });
    }
});

test('a mangled stat block never throws, and every number that is read is one that it has', () => {
  const edit = fc.tuple(
    fc.nat(2000),
    fc.nat(40),
    fc.constantFrom('', '\n', ' ', '(', '. ', ' or ', 'Actions\n', 'AC 3\nHP 4\n', 'Multiattack. '),
  );

  fc.assert(
    fc.property(
      fc.constantFrom(USUAL, plain(USUAL), NEWER_LAYOUT),
      fc.array(edit, { maxLength: 4 }),
      (whole, edits) => {
        const text = edits.reduce(
          (left, [at, length, added]) =>
            left.slice(0, at % left.length) + added + left.slice((at % left.length) + length),
          whole,
        );
        const { creatures = [], problems } = check(file(text));
        const numbers = new Set(text.replace(/[*_]/g, '').match(/\d+/g).map(Number));
        const taken = creatures.flatMap(({ hp, ac, attacks, area }) => [
          hp,
          ac,
          ...attacks.map(({ bonus }) => Math.abs(bonus)),
          ...(area ? [area.dc] : []),
        ]);

        expect(taken.filter((number) => !numbers.has(number))).toEqual([]);
        expect(creatures.length > 0).toBe(problems.length === 0);
      },
    ),
    runs(share(500)),
  );
});

test.for([
  ['2d6', '8d6'],
  ['8d6', '2d6'],
])('of two breaths, %s and %s, the stronger is used', (dice) => {
  const breaths = dice.map(
    (one, at) =>
      `${['Fire', 'Frost'][at]} Breath (Recharge 5-6). Each creature in a 30-foot cone must make a DC 13 Dexterity saving throw, taking ${3.5 * one[0]} (${one}) fire damage on a failed save, or half as much on a successful one.`,
  );
  const bite =
    'Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.';
  const block = ['Drake', 'Armor Class 13', 'Hit Points 40', 'Actions', bite, ...breaths].join('\n');

  expect(check(file(block)).creatures[0].area).toEqual({ damage: '8d6', dc: 13, targets: 3 });
});
