// What the last name of a side may be, while it is still being typed.
import { NUMBER } from '../../../text/number-words.js';
import { bestiary, findMonster } from '../data/bestiary.js';
import { CLASS_NAMES } from '../data/heroes.js';
import { MONSTERS, nearestNames, readNamedLine } from './named.js';

/** All up to the last name: the earlier items, and its own name and count. */
const BEFORE_THE_NAME = new RegExp(`^(?:.*(?:[,;:+&]| and | vs ))? *(?:${NUMBER}(?: ?[x×])? +)?`, 'i');
const USUAL_LEVEL = '5';
const USUAL_LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20];
const USUAL_MONSTERS = [
  'Goblin Warrior',
  'Wolf',
  'Skeleton',
  'Bandit',
  'Ogre',
  'Owlbear',
  'Troll',
  'Young Green Dragon',
  'Lich',
];

/** Those that start with it, then those with a word that does, and failing any, the nearest. */
export function namesLike(typed: string, names: string[]): string[] {
  const lower = typed.toLowerCase();
  const starting = names.filter((name) => name.toLowerCase().startsWith(lower));
  const within = names.filter((name) => name.toLowerCase().includes(` ${lower}`));
  const found = [...new Set([...starting.sort((x, y) => x.length - y.length), ...within])];
  return found.length > 0
    ? found
    : nearestNames(typed).flatMap(({ name }) => (names.includes(name) ? name : []));
}

/** What is already right comes first, so that a tap on the top keeps it. */
function withTypedFirst(typed: string, completions: string[], team?: string): string[] {
  const { items = [], unknown = [], faults = [] } = readNamedLine(typed, team) ?? {};
  const isWhole = items.length > 0 && unknown.length + faults.length === 0 && !/[,;] *$/.test(typed);
  const others = completions.filter((one) => !isWhole || one.toLowerCase() !== typed.trim().toLowerCase());
  return isWhole ? [typed.trim(), ...others] : others;
}

export function monsterNames(): string[] {
  return [...new Set(bestiary().map(({ name }) => name))];
}

export function completeMonsters(typed: string): string[] {
  const before = BEFORE_THE_NAME.exec(typed)?.[0] ?? '';
  const last = typed.slice(before.length).trim();
  const names = last === '' ? USUAL_MONSTERS : namesLike(last, monsterNames());
  const hasOlder = findMonster(last)?.edition === '2024' && findMonster(last, '2014');
  const older = hasOlder ? [`${last} (2014)`] : [];
  return withTypedFirst(
    typed,
    [...older, ...names].map((name) => before.replace(/[,;]$/, '$& ') + name),
    MONSTERS,
  );
}

export function completeParty(typed: string): string[] {
  const size = /^(?:(\d{1,2})(?: +a?t?(?: +l[evl]*)?)? *)?$/i.exec(typed.trim());
  if (size) return USUAL_LEVELS.map((level) => `${size[1] ?? 4} at level ${level}`);
  const before = BEFORE_THE_NAME.exec(typed)?.[0] ?? '';
  const last = typed.slice(before.length).trim();
  // The next hero is most often of the last one's level.
  const level = /(\d{1,2})\D*$/.exec(before.replace(/\d+ *$/, ''))?.[1] ?? USUAL_LEVEL;
  const names = /\d/.test(last) ? [] : namesLike(last, CLASS_NAMES);
  return withTypedFirst(
    typed,
    names.map((name) => `${before.replace(/[,;]$/, '$& ')}${name} ${level}`),
  );
}
