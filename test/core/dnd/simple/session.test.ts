import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replayParty } from '../../../../core/api/rulesets.js';
import { sortCharacters } from '../../../../core/dnd/alive.js';
import { rollAttacks, writeAttacks } from '../../../../core/dnd/simple/roll-session.js';
import { narrate, playSession, summarise } from '../../../../core/index.js';
import { MAX_FILE_BYTES } from '../../../../core/limits.js';
import { nameKey } from '../../../../core/text/name-key.js';
import { anyName, runs, share } from '../../../support/arbitraries.js';
import { file, projectFile, read } from '../../../support/files.js';
import { longestName, times, valueOf } from '../../../support/rosters.js';
import { die, scriptedDice } from '../../../support/scripted-dice.js';

const PARTY = 'Axe,5\nBow,3\nAnn,Elf,10,12,Axe\nBo,Orc,5,10,Bow\nCy,Imp,4,10,Bow';
const play = (characters, session, options) =>
  playSession({ characters: file(characters), session: session && file(session) }, { seed: 's', ...options });
const alive = (session) => summarise(valueOf(play(PARTY, session)));

test('the worked example runs as it is', () => {
  const files = {
    characters: projectFile('test/cases/party/characters.txt'),
    session: projectFile('test/cases/party/session.txt'),
  };

  expect(summarise(valueOf(playSession(files, { seed: '' })))).toBe(read('test/cases/party/alive.txt'));
});

test.for([false, true])('and with real tabs (strict: %s)', (strict) => {
  const files = {
    characters: projectFile('test/fixtures/party-tabs/characters.txt'),
    session: projectFile('test/fixtures/party-tabs/session.txt'),
  };

  expect(summarise(valueOf(playSession(files, { seed: '', strict })))).toBe(
    read('test/cases/party/alive.txt'),
  );
});

test('a roll equal to the armor class lands, and one below does not', () => {
  expect(alive('Bo,Bow,Ann,12')).toContain('Ann 7\n');
  expect(alive('Bo,Bow,Ann,11\nBo,Bow,Ann,-20')).toContain('Ann 10\n');
});

test('a character is alive at exactly 0, and dead below it', () => {
  expect(alive('Ann,Axe,Bo,20\nAnn,Axe,Cy,20')).toBe('Ann 10\nBo 0\n');
});

test('any move but the signature move does nothing, and only one in no list gets a note', () => {
  const reading = play(PARTY, 'Ann,Bow,Bo,20\nAnn,Kiss,Bo,20');

  expect(summarise(reading.value)).toBe('Ann 10\nBo 5\nCy 4\n');
  expect(reading.notes).toEqual([
    { file: 'input.txt', line: 2, message: '"Kiss" is not in the move list, so it does nothing.' },
  ]);
});

test('attacks by the dead, on the dead and on oneself count, each with a note, and nobody dies twice', () => {
  const reading = play(PARTY, 'Ann,Axe,Cy,20\nCy,Bow,Bo,20\nBo,Bow,Cy,20\nAnn,Axe,Ann,20');

  expect(reading.value.hp).toEqual([5, 2, -4]);
  expect(reading.notes.map(({ line, message }) => `${line} ${/attack (.*)\. It/.exec(message)[1]}`)).toEqual([
    '2 by the dead',
    '3 on the dead',
    '4 on oneself',
  ]);
  expect(replayParty(reading.value).ending.deaths).toEqual(['Cy dies, killed by Ann']);
});

test('a round ends just before a second attack, and shows rolls, reasons, deaths and hit points', () => {
  const record = valueOf(play(PARTY, 'Ann,Axe,Cy,10\nBo,Bow,Ann,3\nAnn,Bow,Bo,20'));

  expect([...narrate(record)]).toEqual([
    `Round 1
Ann uses Axe on Cy (roll 10 against armor class 10), and hits for 5 damage.
Cy dies, killed by Ann.
Bo uses Bow on Ann (roll 3 against armor class 12), and misses: the roll is too low.
Hit Points:   Ann: 10   Bo: 5   Cy: -1 (dead)
`,
    `Round 2
Ann uses Bow on Bo (roll 20 against armor class 10), and does nothing: the signature move is Axe.
Hit Points:   Ann: 10   Bo: 5   Cy: -1 (dead)
`,
  ]);
});

test.for([
  ['n', 'al AL bo Éva Zed'],
  ['h', 'bo Zed al Éva AL'],
  ['x', 'Zed bo al Éva AL'],
])('sorting by %s gives %s, with ties in file order', ([key, order]) => {
  const characters = [
    ['Zed', 9],
    ['bo', 10],
    ['al', 9],
    ['Éva', 2],
    ['AL', 0],
  ].map(([name, hp]) => ({ name, hp }));

  expect(
    sortCharacters(characters, key)
      .map(({ name }) => name)
      .join(' '),
  ).toBe(order);
});

test('a rolled session goes by initiative, ties in file order, among the living, until one is left', () => {
  const { party } = valueOf(
    play('Axe,9\nAnn,Elf,1,10,Axe\nBo,Orc,1,10,Axe\nCy,Imp,1,10,Axe', 'Ann,Axe,Bo,1'),
  );
  const initiative = [die(20, 5), die(20, 17), die(20, 17)];
  const dice = scriptedDice(
    ...initiative,
    die(2, 2),
    die(20, 10),
    die(1, 1),
    die(20, 9),
    die(1, 1),
    die(20, 20),
  );

  const { attacks, stop } = rollAttacks(party, dice);

  expect([writeAttacks(party, attacks), stop, dice.unused()]).toEqual([
    '3\nBo\tAxe\tCy\t10\nAnn\tAxe\tBo\t9\nBo\tAxe\tAnn\t20\n',
    'one left',
    [],
  ]);
});

test.for([
  { party: 'Axe,5\nA,x,1,21,Axe\nB,x,1,21,Axe', stop: 'nobody can hurt', attacks: 0 },
  { party: 'Axe,5\nHug,0\nA,x,1,1,Axe\nB,x,1,21,Hug', stop: 'nobody can hurt', attacks: 0 },
  { party: 'Axe,5\nA,x,1,1,Axe', stop: 'one left', attacks: 0 },
  { party: 'Axe,1\nA,x,999999,20,Axe\nB,x,999999,21,Axe', stop: 'attack limit', attacks: 20_000 },
])('rolling stops for "$stop" after $attacks attacks', ({ party, stop, attacks }) => {
  const record = valueOf(play(party));

  expect([record.stop, record.attacks.length]).toEqual([stop, attacks]);
});

test('rolling stops just before session.txt would be too large, and says so', () => {
  const party = [
    `${longestName(0)},1`,
    ...[1, 2].map((index) => `${longestName(index)},x,999999,1,${longestName(0)}`),
  ].join('\n');
  const record = valueOf(play(party));
  const session = writeAttacks(record.party, record.attacks);

  expect(MAX_FILE_BYTES - Buffer.byteLength(session)).toSatisfy((spare) => spare >= 0 && spare < 1206);
  expect(replayParty(record).ending.verdict[1]).toContain('limit of 2 MiB');
  expect(valueOf(play(party, session)).hp).toEqual(record.hp);
});

test('an armor class above 20 gets a note only when the session is rolled', () => {
  const party = 'Axe,5\nA,x,1,20,Axe\nB,x,1,21,Axe';

  expect([play(party).notes, play(party, 'A,Axe,B,25').notes]).toMatchObject([
    [{ line: 3, message: expect.stringContaining('No d20') }],
    [],
  ]);
});

test('replaying a rolled session.txt gives the same alive.txt, whatever the names', () => {
  const stats = fc.tuple(fc.nat(30), fc.nat(22), fc.nat(8));
  const parties = fc.uniqueArray(fc.tuple(anyName, stats), {
    minLength: 1,
    maxLength: 6,
    selector: ([name]) => nameKey(name),
  });
  const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

  fc.assert(
    fc.property(parties, fc.string({ minLength: 1 }), fc.boolean(), (rows, seed, strict) => {
      const moves = rows.map(([name, [, , damage]]) => `${quoted(name)}\t${damage}`);
      const characters = rows.map(([name, [hp, armor]]) =>
        [quoted(name), 'Elf', hp, armor, quoted(name)].join('\t'),
      );
      const text = [rows.length, ...moves, rows.length, ...characters].join('\n');
      const rolled = valueOf(play(text, undefined, { seed, strict }));
      const replayed = valueOf(play(text, writeAttacks(rolled.party, rolled.attacks), { strict }));

      expect([summarise(replayed), replayed.attacks, replayed.seed]).toEqual([
        summarise(rolled),
        rolled.attacks,
        null,
      ]);
    }),
    runs(share(300)),
  );
});

test('the ending names a winner, or who is on top', () => {
  const verdict = (session) => replayParty(valueOf(play(PARTY, session))).ending.verdict[0];

  expect(verdict(times(2, () => 'Ann,Axe,Bo,20\nAnn,Axe,Cy,20').join('\n'))).toBe(
    'Ann wins, the last one standing, with 10 hit points.',
  );
  expect(verdict('Ann,Axe,Ann,20')).toBe('Ann and Bo come out on top of 3 survivors, with 5 hit points.');
});
