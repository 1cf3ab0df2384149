import { count, listInWords } from '../text/words.js';
import type { Standing } from './standings.js';

export function describeRecord({ wins, draws, losses }: Standing): string {
  return `${count(wins, 'win')}, ${count(draws, 'draw')}, ${count(losses, 'loss', 'losses')}`;
}

const MAX_NAMED_CHAMPIONS = 3;

export function narrateChampions(table: Standing[]): string {
  const names = table.filter(({ place }) => place === 1).map(({ name }) => name);
  if (names.length === 1) return `${names[0]} wins the tournament`;
  return `${names.length > MAX_NAMED_CHAMPIONS ? count(names.length, 'competitor') : listInWords(names)} share first place`;
}
