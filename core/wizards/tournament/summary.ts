import { count } from '../../text/words.js';
import { type Competitor, SIDES } from '../duel/competitor.js';
import { describeSpells, describeStats, narrateHowItEnded, versus } from '../duel/narrate.js';
import { type Stage, stagesOf } from './bracket.js';
import { describeRecord, narrateMatch, narrateSequel } from './narrate.js';
import { hitPercentage, type Standing, standings } from './standings.js';
import { tableSoFar } from './table-so-far.js';
import { formatOf, hasTable, pairingAt, tableBattlesIn, type Tournament } from './tournament.js';

const indent = (line: string): string => `  ${line}`;

function competitorLines(competitor: Competitor): string[] {
  return [competitor.name, ...[describeStats(competitor), ...describeSpells(competitor)].map(indent)];
}

function battleLines(tournament: Tournament, index: number): string[] {
  const battle = tournament.battles[index];
  const sequel = narrateSequel(tournament, index);
  const pairing = pairingAt(tournament.competitors, battle);
  const result = battle.winner === null ? 'Draw' : `Winner: ${pairing[battle.winner].name}`;
  const percentages = SIDES.map(
    (side) => `${pairing[side].name} ${hitPercentage(battle.hits[side], battle.attacks[side])}`,
  );
  return [
    `Battle ${index + 1}: ${versus(pairing)}`,
    indent(`${result} (${narrateHowItEnded(battle, pairing)}), ${count(battle.rounds, 'round')}`),
    indent(`Hit percentage: ${percentages.join(', ')}`),
    ...(sequel ? [indent(sequel)] : []),
  ];
}

function stageLines(tournament: Tournament, { name, matches, byes }: Stage): string[] {
  const resting = byes.map((position) => `${tournament.competitors[position].name} has a bye`);
  return [name, ...[...matches.map((match) => narrateMatch(tournament, match)), ...resting].map(indent)];
}

function standingLine(row: Standing): string {
  return `${String(row.place).padStart(3)}  ${row.name}: ${describeRecord(row)}`;
}

/** The table that led to a bracket, if one did. */
function tableLines(tournament: Tournament): string[] {
  return hasTable(tournament)
    ? ['Table', ...tableSoFar(tournament, tableBattlesIn(tournament)).map(standingLine)]
    : [];
}

/** The text of summary.txt. */
export function summariseTournament(tournament: Tournament): string {
  const { competitors, battles, seed } = tournament;
  const stages = stagesOf(tournament);
  const sections = [
    ['COMPETITORS', ...competitors.flatMap(competitorLines)],
    ['BATTLES', ...battles.flatMap((_, index) => battleLines(tournament, index))],
    ...(stages.length > 0
      ? [
          [
            formatOf(tournament).label.toUpperCase(),
            ...tableLines(tournament),
            ...stages.flatMap((stage) => stageLines(tournament, stage)),
          ],
        ]
      : []),
    ['STANDINGS', ...standings(tournament).map(standingLine)],
    [`Seed: ${seed}`],
  ];
  return `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
