const filled =
  (start, unit, end = '') =>
  (size) =>
    start + unit.repeat(Math.floor((size - start.length - end.length) / Buffer.byteLength(unit))) + end;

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
  'commented headers': filled('', '#,"hp",class,damage\n'),
  headers: filled('', 'Move,Damage\n'),
  'a long move': filled('1\n', 'a ', '\t1\n1\nA\tx\t1\t1\tb'),
};
