import { count, listInWords } from '../../text/words.js';
import { narrateBattle } from '../duel/narrate.js';
import { loserOf, type Match } from './bracket.js';
import { placesInTable } from './formats/round-robin.js';
import { type Standing, standings } from './standings.js';
import { tableSoFar } from './table-so-far.js';
import { hasTable, pairingAt, replayBattle, tableBattlesIn, type Tournament } from './tournament.js';

export function describeRecord({ wins, draws, losses }: Standing): string {
  return `${count(wins, 'win')}, ${count(draws, 'draw')}, ${count(losses, 'loss', 'losses')}`;
}

const MAX_NAMED_CHAMPIONS = 3;

/** `event` is its name, if it has one. */
export function narrateChampions(tournament: Tournament, event?: string): string {
  const table = standings(tournament);
  const names = table.filter(({ place }) => place === 1).map(({ name }) => name);
  const isDuel = table.length === 2;
  const how = tournament.battles.at(-1)?.toss === undefined ? '' : ' on the toss of a coin';
  if (names.length === 1)
    return `${names[0]} wins ${event ?? (isDuel ? 'the duel' : 'the tournament')}${how}`;
  if (isDuel) return `${listInWords(names)} draw the duel`;
  return `${names.length > MAX_NAMED_CHAMPIONS ? count(names.length, 'competitor') : listInWords(names)} share first place`;
}

/** What follows a draw in a bracket: another battle, or a coin. Undefined after any other battle. */
export function narrateSequel(tournament: Tournament, index: number): string | undefined {
  const { battles, competitors } = tournament;
  const battle = battles[index];
  if (index < tableBattlesIn(tournament) || battle.winner !== null) return undefined;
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

/** For each group in a table whose records are equal and whose places are not: why. */
export function narrateTieBreaks(tournament: Tournament): string[] {
  if (!hasTable(tournament)) return [];
  const table = tableSoFar(tournament, tableBattlesIn(tournament));
  const byWins = placesInTable(table.length, tournament.battles.slice(0, tableBattlesIn(tournament)));
  return table.flatMap((row, index) => {
    const level = table.filter(({ wins, draws }) => wins === row.wins && draws === row.draws);
    if (table.indexOf(level[0]) !== index || level.every(({ place }) => place === row.place)) return [];
    const who =
      level.length > MAX_NAMED_CHAMPIONS
        ? count(level.length, 'competitor')
        : listInWords(level.map(({ name }) => name));
    if (level.some(({ place, position }) => place !== byWins[position]))
      return [
        `${who} are level on ${count(row.wins, 'win')} in the table, so the hit points that they had left count too.`,
      ];
    if (level.length === 2)
      return [`${level[0].name} is above ${level[1].name}, with the same record, for winning their battle.`];
    return [`${who} are level on ${count(row.wins, 'win')}, so their wins against each other set the order.`];
  });
}
