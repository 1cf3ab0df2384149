import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { TournamentRecord } from '../../../core/api/record.js';
import { type TitleOdds } from '../../../core/odds/title.js';
import { ordinal, percent } from '../../../core/text/words.js';
import { narrateChampions, narrateTieBreaks } from '../../../core/tournament/narrate.js';
import { hitPercentage, type Standing, standings } from '../../../core/tournament/standings.js';
import { type Address, hashOf } from './address.js';
import { BattleView } from './battle-view.js';
import { BracketView, TitleChances } from './bracket-view.js';
import { Page } from './context.js';
import { GridView } from './grid-view.js';
import { Name, Sentence, withMarks } from './names.js';
import { Missing, SaveSummary } from './own-view.js';
import { DataTable, LongList, Panel, Portrait } from './parts.js';
import { Search } from './search.js';
import { useTitleOdds } from './solvers.js';
import { WizardCard, WizardView } from './wizard-view.js';

const FIRST_ROWS = 16;
const MAX_TIE_BREAKS = 3;
const MEDALS = ['🥇', '🥈', '🥉'];
const MAX_ON_PODIUM = 4;

function ResultHero({ record, ranked }: { record: TournamentRecord; ranked: Standing[] }): JSX.Element {
  const { names } = useContext(Page);
  const among = useMemo(
    () => names.map((label, position) => ({ label, to: { who: position + 1 } })),
    [names],
  );
  const placed = ranked.filter(({ place }) => place <= MEDALS.length).slice(0, MAX_ON_PODIUM);
  const champion = ranked[1].place > 1 ? ranked[0] : undefined;
  return (
    <section aria-label="The result" class="hero">
      <h2>The result</h2>
      {champion && <Portrait of={record.competitors[champion.position]} />}
      <p class="verdict">
        🏆 <Sentence text={narrateChampions(ranked)} />
      </p>
      <ol class="podium">
        {placed.slice(champion ? 1 : 0).map(({ place, position }) => (
          <li>
            <Portrait of={record.competitors[position]} />
            <span class="quiet">
              {MEDALS[place - 1]} {ordinal(place)}
            </span>
            <Name of={position} />
          </li>
        ))}
      </ol>
      <div class="controls">
        <SaveSummary record={record} />
        <a class="button" href={hashOf({ battle: record.schedule ? record.battles.length : 1 })}>
          Watch {record.schedule ? 'the final' : 'the replay'}
        </a>
      </div>
      <Search noun="wizard" among={among} />
    </section>
  );
}

function Standings({
  record,
  ranked,
  chances,
}: {
  record: TournamentRecord;
  ranked: Standing[];
  chances: TitleOdds | undefined;
}): JSX.Element {
  const rows = ranked.map(({ place, position, wins, draws, losses, hits, attacks }) => [
    <span class="entrant">
      <span class="place">{place}.</span> <Portrait of={record.competitors[position]} />
      <Name of={position} />
    </span>,
    wins,
    draws,
    losses,
    chances ? percent(chances.title[position].chance, 1) : hitPercentage(hits, attacks),
  ]);
  return (
    <Panel title="Standings">
      <DataTable
        kind="standings"
        headings={['Wizard', 'Won', 'Drew', 'Lost', chances ? 'Title chance' : 'Hit rate']}
        rows={rows}
        first={FIRST_ROWS}
      />
      {!record.schedule &&
        narrateTieBreaks(ranked)
          .slice(0, MAX_TIE_BREAKS)
          .map((line) => (
            <p class="quiet">
              <Sentence text={line} />
            </p>
          ))}
    </Panel>
  );
}

export function TournamentPage({
  record,
  address: { who },
}: {
  record: TournamentRecord;
  address: Address;
}): JSX.Element {
  const marked = useMemo(() => ({ ...record, competitors: withMarks(record.competitors) }), [record]);
  const ranked = useMemo(() => standings(marked), [marked]);
  const isKnockout = record.schedule === 'knockout';
  const chances = useTitleOdds(isKnockout ? record.competitors : undefined);
  // These do not depend on the address, so a step of the replay leaves them alone.
  const [above, below] = useMemo(
    () => [
      <>
        <ResultHero record={record} ranked={ranked} />
        {isKnockout && <BracketView tournament={record} chances={chances.value} />}
        <Standings record={record} ranked={ranked} chances={chances.value} />
        {!isKnockout && ranked.length > 2 && <GridView tournament={record} ranked={ranked} />}
      </>,
      <Panel title="Competitors">
        <LongList kind="cards" items={ranked} first={8}>
          {(row) => (
            <WizardCard wizard={record.competitors[row.position]} row={row}>
              <h3>
                <Name of={row.position} />
              </h3>
            </WizardCard>
          )}
        </LongList>
      </Panel>,
    ],
    [record, chances.value],
  );
  const own = ranked.find(({ position }) => position + 1 === who);
  return (
    <>
      <div hidden={own !== undefined}>
        <Missing noun="wizard" number={who} total={ranked.length} />
        <TitleChances.Provider value={chances}>{above}</TitleChances.Provider>
        <BattleView tournament={record} marked={marked} />
        {below}
      </div>
      {own && <WizardView tournament={record} marked={marked} row={own} chances={chances.value} />}
    </>
  );
}
