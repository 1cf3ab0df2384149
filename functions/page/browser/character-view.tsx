import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { PartyAction, PartyReplay } from '../../../core/api/party-replay.js';
import { PALETTE } from '../../../core/chart/palette.js';
import { sessionChart } from '../../../core/party/chart.js';
import { withCommas } from '../../../core/text/words.js';
import { ChartView } from './chart-view.js';
import { Name, Sentence } from './names.js';
import { OwnView } from './own-view.js';
import { Link, LongList } from './parts.js';

/** Where someone fell for good: the round, from 1, and the blow. */
export interface Fall {
  round: number;
  blow: PartyAction;
}

/** In the order of the falls, by the position of the fallen. */
export function fallsIn({ rounds }: PartyReplay): Map<number, Fall> {
  return new Map(
    rounds.flatMap((round, index) =>
      round
        .filter(({ kills }) => kills)
        .map((blow): [number, Fall] => [blow.target, { round: index + 1, blow }]),
    ),
  );
}

interface CharacterProps {
  /** With marks for names. */
  party: PartyReplay;
  position: number;
  falls: Map<number, Fall>;
}

/** "Started with 14, died in round 3". */
function Fate({
  party: { characters, hp, isStanding, fallen },
  position,
  falls,
}: CharacterProps): JSX.Element {
  const start = `Started with ${withCommas(characters[position].hp)}, `;
  const [fell, stands] = fallen === 'dead' ? ['died', 'alive'] : ['went down', 'up'];
  const round = falls.get(position)?.round;
  if (isStanding(hp[position]) && !round)
    return (
      <>
        {start}
        {stands} with {withCommas(hp[position])}
        {hp[position] === 0 && ', since death is below 0'}
      </>
    );
  return (
    <>
      💀 {start}
      {fell}
      {round && (
        <>
          {' '}
          in <Link to={{ round, about: position + 1 }}>round {withCommas(round)}</Link>
        </>
      )}
    </>
  );
}

export function CharacterCard(props: CharacterProps): JSX.Element {
  const { party, position } = props;
  return (
    <li class={party.isStanding(party.hp[position]) ? '' : 'lost'}>
      <h3>
        <Name of={position} />
      </h3>
      <p>
        <Fate {...props} />
      </p>
      <p>{party.describe(position, false)}</p>
    </li>
  );
}

export function CharacterView({ name, ...props }: CharacterProps & { name: string }): JSX.Element {
  const { party, position, falls } = props;
  const { actions, chart } = useMemo(() => {
    const whole = sessionChart(party);
    return {
      actions: party.rounds.flatMap((round, index) =>
        round
          .filter(({ actor, target }) => actor === position || target === position)
          .map((action) => ({ round: index + 1, action })),
      ),
      chart: { ...whole, paints: whole.lines.map((_, line) => (line === position ? 0 : PALETTE.length)) },
    };
  }, [party, position]);
  const fall = falls.get(position);
  return (
    <OwnView title={name} noun="character" address={{ who: position + 1 }}>
      <p class="verdict">
        <Fate {...props} />
        {fall && (
          <>
            , {party.fallen === 'dead' ? 'killed' : 'dropped'} by <Name of={fall.blow.actor} />
          </>
        )}
      </p>
      <p>{party.describe(position, false)}</p>
      <h3>What it did, and what was done to it</h3>
      {actions.length === 0 && <p>Nothing.</p>}
      <LongList kind="entries" items={actions} first={20}>
        {({ round, action }) => (
          <li class={action.falls ? 'falls' : ''}>
            <Link to={{ round, about: position + 1 }}>Round {withCommas(round)}</Link>:{' '}
            <Sentence text={party.narrate(action).join(' ')} />
          </li>
        )}
      </LongList>
      <p class="quiet">Its line is the blue one.</p>
      <ChartView chart={chart} height={300} />
    </OwnView>
  );
}
