import type { Chart } from '../../../core/chart/chart.js';
import { hitPointLines } from '../../../core/duel/chart.js';
import type { Competitor } from '../../../core/duel/competitor.js';
import { describeSpells } from '../../../core/duel/narrate.js';
import { count, ordinal, withCommas } from '../../../core/text/words.js';
import { battleTitles, stagesOf } from '../../../core/tournament/bracket.js';
import { describeRecord, narrateMatch } from '../../../core/tournament/narrate.js';
import { resultFor } from '../../../core/tournament/schedule.js';
import { hitPercentage, type Standing } from '../../../core/tournament/standings.js';
import { replayBattle, type Tournament } from '../../../core/tournament/tournament.js';
import { ChartView } from './chart-view.js';
import { card, type Child, element, link, longList, quietLine } from './dom.js';
import type { OwnView } from './game-page.js';
import { Names } from './names.js';

/** Replaying more than this for one chart would freeze a phone. */
const MAX_CHARTED_ROUNDS = 20_000;
/** Places in the palette. */
const PAINTS = { won: 2, lost: 4, drew: 0 };

export function wizardCard(competitor: Competitor, { hits, attacks }: Standing, title: Child): HTMLElement {
  const accuracy = `Hit percentage: ${hitPercentage(hits, attacks)} (${withCommas(hits)} of ${withCommas(attacks)})`;
  const { pow, def, hp } = competitor;
  return card(
    title,
    [`POW ${withCommas(pow)}, DEF ${withCommas(def)}, HP ${withCommas(hp)}`],
    [...describeSpells(competitor), accuracy],
  );
}

function fateOf(marked: Tournament, row: Standing): string {
  const place = `${ordinal(row.place)} of ${marked.competitors.length}`;
  const exit = stagesOf(marked)
    .flatMap(({ matches }) => matches)
    .find(({ a, b, winner }) => [a, b].includes(row.position) && winner !== row.position);
  const how = exit ? `Out in ${exit.title}: ${narrateMatch(marked, exit)}.` : `${describeRecord(row)}.`;
  return `${row.place === 1 ? '🏆 ' : ''}${place}. ${how}`;
}

function chartOf(tournament: Tournament, position: number, fought: number[]): Chart | undefined {
  const { battles } = tournament;
  let total = 0;
  const charted = fought.filter(
    (index) => battles[index].rounds > 0 && (total += battles[index].rounds) <= MAX_CHARTED_ROUNDS,
  );
  const lines = charted.map(
    (index) => hitPointLines(replayBattle(tournament, index))[Number(battles[index].b === position)],
  );
  const rounds = Math.max(...charted.map((index) => battles[index].rounds));
  return lines.length === 0
    ? undefined
    : {
        measure: 'Hit points',
        rounds,
        lines,
        paints: charted.map((index) => PAINTS[resultFor(position, battles[index])]),
      };
}

export function wizardView(tournament: Tournament, marked: Tournament, row: Standing, names: Names): OwnView {
  const { battles, competitors } = tournament;
  const { position } = row;
  const titles = battleTitles(tournament);
  const fought = [...battles.keys()].filter((index) =>
    [battles[index].a, battles[index].b].includes(position),
  );
  const entry = (index: number): Node => {
    const battle = battles[index];
    const result = resultFor(position, battle);
    return element(
      'li',
      { class: result },
      link({ battle: index + 1 }, titles[index]),
      `: ${result} against `,
      names.link(battle.a === position ? battle.b : battle.a),
      `, in ${count(battle.rounds, 'round')}`,
    );
  };
  const chart = chartOf(tournament, position, fought);
  const scope =
    chart && chart.lines.length < fought.length ? `${chart.lines.length} of its battles` : 'each battle';
  return {
    name: competitors[position].name,
    parts: [
      element('p', { class: 'verdict' }, names.linked(fateOf(marked, row))),
      element('ul', { class: 'cards' }, wizardCard(competitors[position], row, 'Its lines')),
      element('h3', {}, 'Its battles'),
      longList('entries', fought, entry, { first: 100 }),
      chart && quietLine(`Its hit points in ${scope}: green for a win, red for a loss, and blue for a draw.`),
    ],
    chart: chart && new ChartView(chart, 250),
  };
}
