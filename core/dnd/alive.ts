import { nameKey } from '../text/name-key.js';

export interface Survivor {
  name: string;
  hp: number;
}

export type SortOrder = 'file' | 'name' | 'hp';

const compare = (x: string, y: string): number => Number(x > y) - Number(x < y);

/** Accents count only between names that are otherwise equal. No locale is asked, so every machine agrees. */
function byName(x: Survivor, y: Survivor): number {
  const first = nameKey(x.name);
  const second = nameKey(y.name);
  const bare = (key: string): string => key.normalize('NFD').replace(/[\u0300-\u036f]/g, '');
  return compare(bare(first), bare(second)) || compare(first, second);
}

/** `n` is by name, `h` is by hit points descending, and an unknown key changes nothing. Ties keep their order. */
export function sortCharacters<T extends Survivor>(characters: T[], key: string): T[] {
  if (key === 'name' || key === 'n') return characters.toSorted(byName);
  return key === 'hp' || key === 'h' ? characters.toSorted((x, y) => y.hp - x.hp) : [...characters];
}

export function survivors(
  characters: { name: string }[],
  hp: number[],
  key: string,
  isStanding: (hp: number) => boolean,
): Survivor[] {
  const everyone = characters.map(({ name }, position) => ({ name, hp: hp[position] }));
  return sortCharacters(
    everyone.filter((character) => isStanding(character.hp)),
    key,
  );
}

/** The text of alive.txt. */
export function writeAlive(alive: Survivor[]): string {
  return alive.map(({ name, hp }) => `${name} ${hp}\n`).join('');
}
