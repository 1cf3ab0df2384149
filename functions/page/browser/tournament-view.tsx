import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { SUMMARY_FILE } from '../../../core/api/file-names.js';
import type { TournamentRecord } from '../../../core/api/record.js';
import { ordinal, percent } from '../../../core/text/words.js';
import type { TitleOdds } from '../../../core/wizards/odds/title.js';
import { stagesOf } from '../../../core/wizards/tournament/bracket.js';
import { narrateChampions, narrateTieBreaks } from '../../../core/wizards/tournament/narrate.js';
import { hitPercentage, type Standing, standings } from '../../../core/wizards/tournament/standings.js';
import { summariseTournament } from '../../../core/wizards/tournament/summary.js';
import { formatOf, hasTable, type Tournament } from '../../../core/wizards/tournament/tournament.js';
import { type Address, hashOf } from './address.js';
import { BattleView } from './battle-view.js';
import { BracketView, TitleChances } from './bracket-view.js';
import { Page } from './context.js';
import { GridView } from './grid-view.js';
import type { GamePage } from './mount.js';
import { Name, Sentence, withMarks } from './names.js';
import { Missing, SaveFile } from './own-view.js';
import { DataTable, LongList, Panel, Portrait } from './parts.js';
import { Search } from './search.js';
import { solverPool, useTitleOdds } from './solvers.js';
import { WizardCard, WizardView } from './wizard-view.js';

const FIRST_ROWS = 16;
const MAX_TIE_BREAKS = 3;
const MEDALS = ['🥇', '🥈', '🥉'];
const MAX_ON_PODIUM = 4;

interface ResultProps {
  record: TournamentRecord;
  /** With marks for names. */
  marked: Tournament;
  ranked: Standing[];
}

/** Those of the last place shown for whom the podium has no room. */
function othersLine(ranked: Standing[], placed: Standing[]): string | undefined {
  const { place } = placed[placed.length - 1];
  const others = ranked.filter((row) => row.place === place && !placed.includes(row)).length;
  return others > 0 ? `And ${others} more in ${ordinal(place)} place.` : undefined;
}

function ResultHero({ record, marked, ranked }: ResultProps): JSX.Element {
  const { names } = useContext(Page);
  const among = useMemo(
    () => names.map((label, position) => ({ label, to: { who: position + 1 } })),
    [names],
  );
  const placed = ranked.filter(({ place }) => place <= MEDALS.length).slice(0, MAX_ON_PODIUM);
  const champion = ranked[1].place > 1 ? ranked[0] : undefined;
  const isDraw = !champion && ranked.length === 2;
  const others = othersLine(ranked, placed);
  const final = stagesOf(record).at(-1)?.matches[0];
  return (
    <section aria-label="The result" class="hero">
      <h2>The result</h2>
      {champion && <Portrait of={record.competitors[champion.position]} />}
      <p class="verdict">
        {isDraw ? '🤝' : '🏆'} <Sentence text={narrateChampions(marked)} />
      </p>
      <ol class="podium">
        {placed.slice(champion ? 1 : 0).map(({ place, position }) => (
          <li>
            <Portrait of={record.competitors[position]} />
            <span class="quiet">{isDraw ? 'A draw' : `${MEDALS[place - 1]} ${ordinal(place)}`}</span>
            <Name of={position} />
          </li>
        ))}
      </ol>
      {others && <p class="quiet">{others}</p>}
      <div class="controls">
        <SaveFile name={SUMMARY_FILE.battle} write={() => summariseTournament(record)} />
        <a class="button" href={hashOf({ battle: (final?.battles[0] ?? 0) + 1 })}>
          Watch {final ? 'the final' : 'the replay'}
        </a>
      </div>
      <Search noun="wizard" among={among} />
    </section>
  );
}

function Standings({
  record,
  marked,
  ranked,
  chances,
}: ResultProps & { chances: TitleOdds | undefined }): JSX.Element {
  const hasChances = formatOf(record).odds === 'bracket';
  const rows = ranked.map(({ place, position, wins, draws, losses, hits, attacks }) => [
    <span class="entrant">
      <span class="place">{place}.</span> <Portrait of={record.competitors[position]} />
      <span class="whole-words">
        <Name of={position} />
      </span>
    </span>,
    wins,
    draws,
    losses,
    hasChances ? chances && percent(chances.title[position].chance, 1) : hitPercentage(hits, attacks),
  ]);
  return (
    <Panel title="Standings">
      <DataTable
        kind="standings"
        headings={['Wizard', 'Won', 'Drew', 'Lost', hasChances ? 'Title chance' : 'Hit rate']}
        rows={rows}
        first={FIRST_ROWS}
      />
      {hasChances && <p class="quiet">A title chance is from before the first match.</p>}
      {narrateTieBreaks(marked)
        .slice(0, MAX_TIE_BREAKS)
        .map((line) => (
          <p class="quiet">
            <Sentence text={line} />
          </p>
        ))}
    </Panel>
  );
}

function TournamentView({
  record,
  address: { who, path },
}: {
  record: TournamentRecord;
  address: Address;
}): JSX.Element {
  const marked = useMemo(() => ({ ...record, competitors: withMarks(record.competitors) }), [record]);
  const ranked = useMemo(() => standings(marked), [marked]);
  const chances = useTitleOdds(formatOf(record).odds === 'bracket' ? record.competitors : undefined);
  // These do not depend on the address, so a step of the replay leaves them alone.
  const above = useMemo(
    () => (
      <>
        <ResultHero {...{ record, marked, ranked }} />
        {!hasTable(record) && <BracketView tournament={record} chances={chances.value} path={path} />}
        <Standings {...{ record, marked, ranked }} chances={chances.value} />
        {hasTable(record) && ranked.length > 2 && <GridView tournament={record} ranked={ranked} />}
      </>
    ),
    [record, chances.value, path],
  );
  const below = useMemo(
    () => (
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
      </Panel>
    ),
    [record],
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

export function tournamentPage(record: TournamentRecord): GamePage {
  return {
    names: record.competitors.map(({ name }) => name),
    viewAt: (address) => <TournamentView record={record} address={address} />,
    derivedFiles: { [SUMMARY_FILE.battle]: () => summariseTournament(record) },
    tournament: record,
    workers: solverPool,
  };
}
