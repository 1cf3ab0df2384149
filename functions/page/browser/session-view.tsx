import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { SUMMARY_FILE } from '../../../core/api/file-names.js';
import { type SessionRecord, wasRolled } from '../../../core/api/record.js';
import { replayParty, rulesetOf } from '../../../core/api/rulesets.js';
import { aliveIn, summarise } from '../../../core/api/summarise.js';
import { paint } from '../../../core/chart/palette.js';
import { sessionChart, sessionPaints } from '../../../core/dnd/chart.js';
import { NO_ATTACKS, type PartyReplay, SESSION_RULES_CHANGED } from '../../../core/dnd/replay.js';
import { teamLabel } from '../../../core/dnd/sheet/sides.js';
import { type Team, teamsOf } from '../../../core/dnd/sheet/teams.js';
import { withCommas } from '../../../core/text/words.js';
import { type Address, hashOf } from './address.js';
import { CharacterCard, CharacterView, type Fall, fallsIn } from './character-view.js';
import { Page } from './context.js';
import type { GamePage } from './mount.js';
import { Name, Sentence, withMarks } from './names.js';
import { Missing, OwnView, SaveFile } from './own-view.js';
import { DataTable, Link, LongList, Panel } from './parts.js';
import { ReplayPlayer, useReplayAddress } from './player.js';
import { FightOddsView } from './report-view.js';
import { partyRoundLines } from './round-lines.js';
import { samplerPool, usePartyOdds } from './samplers.js';
import { Search } from './search.js';
import { PartyStage } from './stage.js';
import { ChartKey, dashesByTeam, paintsByTeam } from './team-looks.js';

const FIRST_ROWS = 16;

interface SessionProps {
  record: SessionRecord;
  /** With marks for names. */
  party: PartyReplay;
}

function SessionReplayView({ party }: Pick<SessionProps, 'party'>): JSX.Element {
  const rounds = party.rounds.length;
  const { shown, isAsked } = useReplayAddress(({ round, about }) => ({
    round: round && Math.min(round, rounds),
    about,
  }));
  const { paints, charts } = useMemo(() => {
    const chart = sessionChart(party);
    const chosen = paintsByTeam(party.characters) ?? sessionPaints(party);
    const dashes = dashesByTeam(party.characters);
    return { paints: chosen, charts: [{ chart: { ...chart, paints: chosen, dashes }, height: 360 }] };
  }, [party]);
  const round = shown.round ?? 0;
  const about = shown.about && shown.about - 1;
  return (
    <Panel title="Replay" isTarget={isAsked}>
      {rounds === 0 ? (
        <p>{party.rulesChanged ? SESSION_RULES_CHANGED : NO_ATTACKS}</p>
      ) : (
        <ReplayPlayer
          {...{ round, rounds, charts }}
          about={about}
          linesOf={(one) => partyRoundLines(party, one)}
          stage={<PartyStage {...{ party, paints, round, about }} />}
        >
          <ChartKey characters={party.characters} paints={paints} />
        </ReplayPlayer>
      )}
    </Panel>
  );
}

function SessionResult({ record, party, teams }: SessionProps & { teams: Team[] }): JSX.Element {
  const { names } = useContext(Page);
  const { ending, hp, isStanding } = party;
  const among = useMemo(
    () => [
      ...teams.map(({ name }, team) => ({ label: teamLabel(name), to: { team: team + 1 } })),
      ...names.map((label, position) => ({ label, to: { who: position + 1 } })),
    ],
    [teams, names],
  );
  const paints = paintsByTeam(party.characters) ?? [];
  const hasFallen = ({ members }: Team): number => Number(!members.some((at) => isStanding(hp[at])));
  const standingFirst = [...teams.entries()].sort(([, x], [, y]) => hasFallen(x) - hasFallen(y));
  return (
    <section aria-label="The result" class="hero">
      <h2>The result</h2>
      <p class="verdict">
        {ending.hasWinner && '🏆 '}
        <Sentence text={ending.verdict.join(' ')} />
      </p>
      <LongList kind="sides" items={standingFirst} first={6}>
        {([team, { name, members }]) => (
          <li style={{ borderColor: paint(paints[members[0]]).colour }}>
            <Link to={{ team: team + 1 }}>
              <bdi>{name}</bdi>
            </Link>
            <b>
              {withCommas(members.filter((at) => isStanding(hp[at])).length)} of {withCommas(members.length)}
            </b>{' '}
            standing
          </li>
        )}
      </LongList>
      {party.rulesLines.slice(0, 1).map((line) => (
        <p class="quiet">{line}</p>
      ))}
      <div class="controls">
        <SaveFile name={SUMMARY_FILE.session} write={() => summarise(record)} />
        <a class="button" href={hashOf({ round: 0 })}>
          Watch the replay
        </a>
      </div>
      <Search noun={teams.length > 0 ? 'character or team' : 'character'} among={among} />
    </section>
  );
}

function Survivors({ record, party, falls }: SessionProps & { falls: Map<number, Fall> }): JSX.Element {
  const { names } = useContext(Page);
  const alive = aliveIn(record).map(({ name, hp }) => [<Name of={names.indexOf(name)} />, withCommas(hp)]);
  const { words } = party;
  return (
    <div class="columns">
      <Panel title={`Who is ${words.standing}`}>
        {alive.length > 0 ? (
          <DataTable kind="alive" headings={['Character', 'Hit points']} rows={alive} first={FIRST_ROWS} />
        ) : (
          <p>Nobody.</p>
        )}
        <p class="quiet">{words.rule}</p>
      </Panel>
      <Panel title={words.fallenHeadingOnPage}>
        {falls.size === 0 && <p>{party.rulesChanged ? SESSION_RULES_CHANGED : 'Nobody.'}</p>}
        <LongList kind="entries deaths" items={[...falls.values()]} first={FIRST_ROWS}>
          {({ round, blow }) => (
            <li>
              <Link to={{ round, about: blow.target + 1 }}>Round {withCommas(round)}</Link>: 💀{' '}
              <Sentence text={party.narrate(blow)[1]} />
            </li>
          )}
        </LongList>
      </Panel>
    </div>
  );
}

function SessionOdds({ record }: Pick<SessionProps, 'record'>): JSX.Element {
  const { isWorking, value } = usePartyOdds(record.party);
  return (
    <Panel title="The odds, sampled">
      <div class="odds">
        {value ? (
          <FightOddsView sections={value} />
        ) : (
          <p>{isWorking ? 'Working out the odds…' : 'This fight is too large for odds.'}</p>
        )}
      </div>
      <p class="quiet">These odds come from playing the same fight many times. They ignore this result.</p>
    </Panel>
  );
}

function teamOutcome({ ending, hp, isStanding }: PartyReplay, { members }: Team): string {
  const standing = members.filter((at) => isStanding(hp[at])).length;
  const left = `${standing} of ${members.length} standing at the end`;
  if (!ending.hasWinner) return `No team won. ${left}`;
  return standing > 0 ? `🏆 Won, with ${left}` : `Lost, with ${left}`;
}

function SessionView({
  record,
  address: { who, team },
}: {
  record: SessionRecord;
  address: Address;
}): JSX.Element {
  const { names } = useContext(Page);
  const { party, falls, teams } = useMemo(() => {
    const replay = replayParty(record, withMarks);
    return {
      party: replay,
      falls: fallsIn(replay),
      teams: teamsOf(record.party.characters).filter(({ isNamed }) => isNamed),
    };
  }, [record]);
  const cards = (kind: string, members: number[]): JSX.Element => (
    <LongList kind={kind} items={members} first={12}>
      {(position) => <CharacterCard {...{ party, position, falls }} />}
    </LongList>
  );
  // These do not depend on the address, so a step of the replay leaves them alone.
  const [above, below] = useMemo(
    () => [
      <>
        <SessionResult {...{ record, party, teams }} />
        {rulesetOf(record.party).showsOdds(record.party) && <SessionOdds record={record} />}
        <Survivors {...{ record, party, falls }} />
      </>,
      <>
        <Panel title="Characters">{cards('cards', [...names.keys()])}</Panel>
      </>,
    ],
    [record],
  );
  const name: string | undefined = names[(who ?? 0) - 1];
  const ownTeam: Team | undefined = teams[(team ?? 0) - 1];
  return (
    <>
      <div hidden={(name ?? ownTeam) !== undefined}>
        <Missing noun="character" number={who} total={names.length} />
        <Missing noun="team" number={team} total={teams.length} />
        {above}
        <SessionReplayView party={party} />
        {below}
      </div>
      {name !== undefined && who && <CharacterView {...{ name, party, falls }} position={who - 1} />}
      {name === undefined && ownTeam && (
        <OwnView title={ownTeam.name} noun="team" address={{ team }}>
          <p class="verdict">{teamOutcome(party, ownTeam)}</p>
          {cards('cards members', ownTeam.members)}
        </OwnView>
      )}
    </>
  );
}

export function sessionPage(record: SessionRecord): GamePage {
  const ruleset = rulesetOf(record.party);
  return {
    names: record.party.characters.map(({ name }) => name),
    viewAt: (address) => <SessionView record={record} address={address} />,
    derivedFiles: {
      [SUMMARY_FILE.session]: () => summarise(record),
      ...(wasRolled(record) && { [ruleset.logFile.name]: () => ruleset.writeLog(record) }),
    },
    workers: samplerPool,
  };
}
