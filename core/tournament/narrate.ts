import { narrateBattle } from '../duel/narrate.js';
import { count, listInWords } from '../text/words.js';
import { loserOf, type Match } from './bracket.js';
import type { Standing } from './standings.js';
import { pairingAt, replayBattle, type Tournament } from './tournament.js';

export function describeRecord({ wins, draws, losses }: Standing): string {
  return `${count(wins, 'win')}, ${count(draws, 'draw')}, ${count(losses, 'loss', 'losses')}`;
}

const MAX_NAMED_CHAMPIONS = 3;

export function narrateChampions(table: Standing[]): string {
  const names = table.filter(({ place }) => place === 1).map(({ name }) => name);
  if (names.length === 1) return `${names[0]} wins the ${table.length === 2 ? 'duel' : 'tournament'}`;
  return `${names.length > MAX_NAMED_CHAMPIONS ? count(names.length, 'competitor') : listInWords(names)} share first place`;
}

/** What follows a draw in a knockout: another battle, or a coin. Undefined after any other battle. */
export function narrateSequel({ battles, competitors }: Tournament, index: number): string | undefined {
  const battle = battles[index];
  if (battle.stage === undefined || battle.winner !== null) return undefined;
  if (battle.toss === undefined) return 'They fight again, from full hit points.';
  const why = battle.ending === 'stalemate' ? 'Another battle would go the same way' : 'That is three draws';
  const prize = index === battles.length - 1 ? 'takes the title' : 'goes through';
  return `${why}, so a coin is tossed: ${pairingAt(competitors, battle)[battle.toss].name} ${prize}.`;
}

/** "Ann beat Bo", and how, if it was not in one battle. */
export function narrateMatch(tournament: Tournament, match: Match): string {
  const [winner, loser] = [match.winner, loserOf(match)].map(
    (position) => tournament.competitors[position].name,
  );
  return `${winner} beat ${loser}${narrateHowMatchEnded(tournament, match)}`;
}

/** Such as " after 1 draw". Empty for a match of one battle. */
export function narrateHowMatchEnded({ battles }: Tournament, { battles: fought }: Match): string {
  const last = battles[fought[fought.length - 1]];
  const draws = count(fought.length - Number(last.winner !== null), 'draw');
  if (last.winner === null) return ` on the toss of a coin, after ${draws}`;
  return fought.length > 1 ? ` after ${draws}` : '';
}

/** A battle's plain log in one piece a round, with what follows it in a knockout. */
export function narrateBattleAt(tournament: Tournament, index: number): string[] {
  const pieces = narrateBattle(replayBattle(tournament, index));
  const sequel = narrateSequel(tournament, index);
  if (sequel) pieces[pieces.length - 1] += `${sequel}\n`;
  return pieces;
}

/** For each group in a round robin whose records are equal and whose places are not: why. */
export function narrateTieBreaks(table: Standing[]): string[] {
  return table.flatMap((row, index) => {
    const level = table.filter(({ wins, draws }) => wins === row.wins && draws === row.draws);
    if (table.indexOf(level[0]) !== index || level.every(({ place }) => place === row.place)) return [];
    if (level.length === 2)
      return [`${level[0].name} is above ${level[1].name}, with the same record, for winning their battle.`];
    const who =
      level.length > MAX_NAMED_CHAMPIONS
        ? count(level.length, 'competitor')
        : listInWords(level.map(({ name }) => name));
    return [`${who} are level on ${count(row.wins, 'win')}, so their wins against each other set the order.`];
  });
}
