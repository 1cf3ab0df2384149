import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { type PartyReplay, replayParty, rulesLines } from '../../../core/api/party-replay.js';
import type { SessionRecord } from '../../../core/api/record.js';
import { aliveIn } from '../../../core/api/summarise.js';
import { paint } from '../../../core/chart/palette.js';
import { sessionChart, sessionPaints } from '../../../core/party/chart.js';
import { NO_ATTACKS, SESSION_RULES_CHANGED } from '../../../core/party/narrate.js';
import { teamLabel } from '../../../core/sheet/sides.js';
import { type Team, teamsOf } from '../../../core/sheet/teams.js';
import { withCommas } from '../../../core/text/words.js';
import { type Address, hashOf } from './address.js';
import { CharacterCard, CharacterView, type Fall, fallsIn } from './character-view.js';
import { Page } from './context.js';
import { Name, Sentence, withMarks } from './names.js';
import { Missing, OwnView, SaveSummary } from './own-view.js';
import { DataTable, Link, LongList, Panel, ReportView } from './parts.js';
import { ReplayPlayer, useReplayAddress } from './player.js';
import { partyRoundLines } from './round-lines.js';
import { Search } from './search.js';
import { usePartyOdds } from './solvers.js';
import { paintsByTeam, PartyStage } from './stage.js';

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
    return { paints: chosen, charts: [{ chart: { ...chart, paints: chosen }, height: 360 }] };
  }, [party]);
  const [round, about] = [shown.round ?? 0, shown.about && shown.about - 1];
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
        />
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
  return (
    <section aria-label="The result" class="hero">
      <h2>The result</h2>
      <p class="verdict">
        {ending.hasWinner && '🏆 '}
        <Sentence text={ending.verdict.join(' ')} />
      </p>
      <LongList kind="sides" items={teams} first={6}>
        {({ name, members }, team) => (
          <li style={{ borderColor: paint(team).colour }}>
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
      {rulesLines(record)
        .slice(0, 1)
        .map((line) => (
          <p class="quiet">{line}</p>
        ))}
      <div class="controls">
        <SaveSummary record={record} />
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
  const isSimple = party.fallen === 'dead';
  return (
    <div class="columns">
      <Panel title={isSimple ? 'Who is alive' : 'Who is up'}>
        {alive.length > 0 ? (
          <DataTable kind="alive" headings={['Character', 'Hit points']} rows={alive} first={FIRST_ROWS} />
        ) : (
          <p>Nobody.</p>
        )}
        <p class="quiet">
          {isSimple
            ? 'At exactly 0 a character is alive. Death is below 0.'
            : 'At 0 hit points a creature is down.'}
        </p>
      </Panel>
      <Panel title={isSimple ? 'Deaths' : 'Who is down'}>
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
      <p class="quiet">These odds come from playing the same fight many times. They ignore this result.</p>
      {value ? (
        <ReportView sections={value} />
      ) : (
        <p>{isWorking ? 'Working out the odds…' : 'This fight is too large for odds.'}</p>
      )}
    </Panel>
  );
}

export function SessionPage({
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
        <Survivors {...{ record, party, falls }} />
      </>,
      <>
        {record.party.isEncounter && <SessionOdds record={record} />}
        <Panel title="Characters">{cards('cards', [...names.keys()])}</Panel>
      </>,
    ],
    [record],
  );
  const [name, ownTeam]: [string | undefined, Team | undefined] = [
    names[(who ?? 0) - 1],
    teams[(team ?? 0) - 1],
  ];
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
          <p class="verdict">
            {ownTeam.members.filter((at) => party.isStanding(party.hp[at])).length} of{' '}
            {ownTeam.members.length} standing at the end
          </p>
          {cards('cards members', ownTeam.members)}
        </OwnView>
      )}
    </>
  );
}
