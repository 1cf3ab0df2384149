import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Chart } from '../../../core/chart/chart.js';
import { hitPointLines } from '../../../core/wizards/duel/chart.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { describeSpells } from '../../../core/wizards/duel/narrate.js';
import type { TitleOdds } from '../../../core/wizards/odds/title.js';
import { count, ordinal, percent, withCommas } from '../../../core/text/words.js';
import { battleTitles, stagesOf } from '../../../core/wizards/tournament/bracket.js';
import { describeRecord, narrateMatch } from '../../../core/wizards/tournament/narrate.js';
import { resultFor } from '../../../core/wizards/tournament/formats/format.js';
import { hitPercentage, type Standing } from '../../../core/wizards/tournament/standings.js';
import { hasTable, replayBattle, type Tournament } from '../../../core/wizards/tournament/tournament.js';
import { ChartView } from './chart-view.js';
import { Name, Sentence } from './names.js';
import { OwnView } from './own-view.js';
import { Link, LongList, Portrait } from './parts.js';

/** Replaying more than this for one chart would freeze a phone. */
const MAX_CHARTED_ROUNDS = 20_000;
/** Places in the palette. */
const PAINTS = { won: 2, lost: 4, drew: 0 };

function fateOf(marked: Tournament, row: Standing): string {
  const place = `${ordinal(row.place)} of ${marked.competitors.length}`;
  const exit = stagesOf(marked)
    .flatMap(({ matches }) => matches)
    .find(({ a, b, winner }) => [a, b].includes(row.position) && winner !== row.position);
  const how = exit ? `${exit.title}: ${narrateMatch(marked, exit)}.` : `${describeRecord(row)}.`;
  return `${row.place === 1 ? '🏆 ' : ''}${place}. ${how}`;
}

function chartOf(tournament: Tournament, position: number, fought: number[]): Chart | undefined {
  const { battles } = tournament;
  let total = 0;
  const charted = fought.filter((index) => {
    total += battles[index].rounds;
    return battles[index].rounds > 0 && total <= MAX_CHARTED_ROUNDS;
  });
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

export function WizardCard({
  wizard,
  row: { hits, attacks },
  children,
}: {
  wizard: Competitor;
  row: Standing;
  children: ComponentChildren;
}): JSX.Element {
  const { pow, def, hp } = wizard;
  return (
    <li>
      <Portrait of={wizard} />
      {children}
      <p>
        POW {withCommas(pow)}, DEF {withCommas(def)}, HP {withCommas(hp)}
      </p>
      <ul>
        {describeSpells(wizard).map((line) => (
          <li>{line}</li>
        ))}
        <li>
          Hit percentage: {hitPercentage(hits, attacks)} ({withCommas(hits)} of {withCommas(attacks)})
        </li>
      </ul>
    </li>
  );
}

interface WizardViewProps {
  tournament: Tournament;
  marked: Tournament;
  row: Standing;
  chances: TitleOdds | undefined;
}

export function WizardView({ tournament, marked, row, chances }: WizardViewProps): JSX.Element {
  const { battles, competitors } = tournament;
  const { position } = row;
  const { titles, fought, chart } = useMemo(() => {
    const own = [...battles.keys()].filter((index) =>
      [battles[index].a, battles[index].b].includes(position),
    );
    return { titles: battleTitles(tournament), fought: own, chart: chartOf(tournament, position, own) };
  }, [tournament, position]);
  const bye = stagesOf(tournament).find(({ byes }) => byes.includes(position));
  const entry = (index: number): JSX.Element => {
    const battle = battles[index];
    const result = resultFor(position, battle);
    const coin =
      battle.toss !== undefined && ([battle.a, battle.b][battle.toss] === position ? 'won' : 'lost');
    return (
      <li class={coin || result}>
        <Link to={{ battle: index + 1 }}>{titles[index]}</Link>: {result} against{' '}
        <Name of={battle.a === position ? battle.b : battle.a} />, in {count(battle.rounds, 'round')}
        {coin && `, and ${coin} the toss of a coin`}
      </li>
    );
  };
  const scope =
    chart && chart.lines.length < fought.length ? `${chart.lines.length} of its battles` : 'each battle';
  return (
    <OwnView title={competitors[position].name} noun="wizard" address={{ who: position + 1 }}>
      <ul class="cards own">
        <WizardCard wizard={competitors[position]} row={row}>
          <p class="verdict">
            <Sentence text={fateOf(marked, row)} />
          </p>
          {chances && (
            <p>
              Its chance of the title was {percent(chances.title[position].chance, 1)} before the first match.
            </p>
          )}
        </WizardCard>
      </ul>
      {!hasTable(tournament) && (
        <p>
          <Link to={{ path: position + 1 }}>Find it in the bracket</Link>
        </p>
      )}
      <h3>Its battles</h3>
      {bye && <p>{bye.name}: a bye, so it went through without a battle.</p>}
      <LongList kind="entries" items={fought} first={100}>
        {entry}
      </LongList>
      {chart && (
        <p class="quiet">Its hit points in {scope}: green for a win, red for a loss, and blue for a draw.</p>
      )}
      {chart && <ChartView chart={chart} height={250} />}
    </OwnView>
  );
}
