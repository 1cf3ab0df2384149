const filled =
  (start, unit, end = '') =>
  (size) =>
    start + unit.repeat(Math.floor((size - start.length - end.length) / Buffer.byteLength(unit))) + end;

const STING = 'Sting. Melee Attack Roll: +1, Hit: 1 fire damage.';
const nameAt = (at) => String.fromCharCode(65 + (at % 26), 97 + (Math.floor(at / 26) % 26));
const entries = (count, entry) =>
  Array.from({ length: count }, (_, at) => `${nameAt(at)}${entry}\n`).join('');
const blocks = (body) => filled('', `Imp\nAC 1\nHP 1\nActions\n${body}${STING}\n`);
const longEntries = (start, unit) => blocks(entries(3, `. ${start}${unit.repeat(5500 / unit.length)}.`));

/** Files of a given size that would show up a pattern that backtracks, or work that grows faster than the input. */
export const HOSTILE_FILES = {
  spaces: filled('x', ' ', 'x'),
  'leading spaces': filled('', ' ', 'x'),
  'spaces in a value': filled('Name: a\nATT: 1', ' ', 'x'),
  digits: filled('', '9', 'x'),
  'digits in a value': filled('Name: a\nPOW: ', '9'),
  quotes: filled('x', '"', 'x'),
  'quotes in a table': filled('Name,POW,DEF\nx', '"'),
  'open quotes in a table': filled('Name,POW,DEF\n', `"${'x'.repeat(300)},1\n`),
  'commas in a row': filled('x', ',', '1'),
  colons: filled('Name', ':'),
  brackets: filled('roll', '('),
  words: filled('', 'a 1 '),
  'line ends': filled('x', '\r', 'x'),
  'short lines': filled('', 'x\n'),
  'near misses': filled('Name: a\n', 'POWW: 1\n'),
  'bad fields': filled('Name: a\n', 'HP x\n'),
  'quoted rows': filled('', `"${'a,"";\t'.repeat(18)}\n`),
  'unknown names': filled('', `${'Bethryn '.repeat(14)}1\n`),
  'commented rows': filled('', '#a,1\n'),
  'many stat blocks': filled('', 'Imp\nAC 1\nHP 1\nSting. Melee Attack Roll: +1, Hit: 1 fire damage.\n'),
  'a long stat block': filled('Imp\nAC 1\nHP 1\n', `${'A B. '.repeat(900)}\n`),
  'long names of traits': blocks(entries(3, `${'-a'.repeat(2400)}. x.`)),
  'many traits': blocks(
    `${entries(57, ' A A A A A A. x.')}Multiattack. It makes ${'1 sting '.repeat(110)}\n`,
  ),
  'many saves': blocks(
    entries(18, '. Each creature makes a DC 9 Wisdom saving throw or takes 3 (1d6) fire damage.'),
  ),
  'a hit with many clauses': longEntries(
    'Melee Attack Roll: +1, Hit: 1 fire damage',
    ', and it is prone if a b',
  ),
  'a hit with many damages': longEntries('Melee Attack Roll: +1, Hit: 1 fire damage', ' or 3 (1d6) a a a'),
  'a save with many targets': longEntries('', 'each prone creature that is within a DC 9 Wisdom save '),
  'a long list of spells': longEntries('It casts spells. At will: ', 'fire bolt a b c d e f, '),
  'a legend that casts': blocks(
    `Legendary Actions\n${entries(5, `. It ${'casts fireball or '.repeat(50)}.`)}`,
  ),
  'quoted headers under a stat block': filled(`Imp\nAC 1\nHP 1\n${STING}\n`, '"hp","name,a;"\n'),
  'stat blocks in YAML': filled('', '```statblock\nname: Imp\nac: 1\nhp: 1\nactions: [[[[[[]]]]]]\n```\n'),
  'monsters by name': filled('', `${'Lich, '.repeat(300)}Imp\n`),
  'misspelled monsters': filled('', '2 Owlbares\n'),
  'commented headers': filled('', '#,"hp",class,damage\n'),
  headers: filled('', 'Move,Damage\n'),
  'a long move': filled('1\n', 'a ', '\t1\n1\nA\tx\t1\t1\tb'),
};
