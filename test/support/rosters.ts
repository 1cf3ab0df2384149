import { readRoster } from '../../core/api/read.js';
import { playBattles } from '../../core/wizards/tournament/tournament.js';
import { file, read } from './files.js';

export const competitor = (stats = {}) => ({
  name: 'Wizard',
  pow: 10,
  def: 10,
  hp: 40,
  attacks: [],
  heals: [],
  environmentals: [],
  wimpyChances: [],
  ...stats,
});

/** The value of a reading that must have worked. */
export function valueOf(reading) {
  if (!reading.ok) throw new Error(JSON.stringify(reading.problems));
  return reading.value;
}

export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

export const rosterText = (size, lines = 'POW: 12\nDEF: 15', name = (index) => `Wizard ${index}`) =>
  times(size, (index) => `Name: ${name(index)}\n${lines}\n`).join('');

/** 100 code points that take 4 bytes each, and differ from name to name. */
export const longestName = (index) =>
  String.fromCodePoint(0x1f400 + (index % 200), 0x1f400 + Math.floor(index / 200)).repeat(50);

/** Every pairing in test/cases/odds, with its reference odds. */
export const REFERENCE_PAIRINGS = ['plain', 'misses', 'every-field', 'edges'].flatMap((name) => {
  const competitors = valueOf(readRoster(file(read(`test/cases/odds/${name}.txt`))));
  return JSON.parse(read(`test/cases/odds/${name}.odds.json`)).pairs.map((odds) => ({
    ...odds,
    roster: name,
    pairing: [odds.a, odds.b].map((wanted) => competitors.find((other) => other.name === wanted)),
  }));
});

/** A party and its session, separated by spaces alone. */
export function spacedParty(size, attacks) {
  const name = (index) => `Hero Number${index} the Bold`;
  const moves = times(size, (index) => `Mighty Move${index} of Doom ${index % 7}`);
  const characters = times(
    size,
    (index) => `${name(index)} Fighter 500 ${5 + (index % 12)} Mighty Move${index} of Doom`,
  );
  const rows = times(
    attacks,
    (turn) =>
      `${name(turn % size)} Mighty Move${turn % size} of Doom ${name((turn * 7 + 1) % size)} ${1 + (turn % 19)}`,
  );
  return {
    characters: [size, ...moves, size, ...characters].join('\n'),
    session: [attacks, ...rows].join('\n'),
  };
}

export const playRoundRobin = (competitors, seed) => playBattles({ seed, competitors });

/** The fair field's 32 wizards, over and over, under new names. */
export function fairRoster(size) {
  const wizards = read('test/cases/fair/field.txt')
    .split(/^Name: .*\n/m)
    .slice(1);
  return times(size, (index) => `Name: Wizard ${index + 1}\n${wizards[index % wizards.length]}`).join('');
}
