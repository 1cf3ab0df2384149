import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { PALETTE } from '../../../core/chart/palette.js';
import { sessionChart } from '../../../core/dnd/chart.js';
import { ACTION_ICONS, type PartyAction, type PartyReplay } from '../../../core/dnd/replay.js';
import { count, withCommas } from '../../../core/text/words.js';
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
  party: { characters, rounds, hp, isStanding, words },
  position,
  falls,
}: CharacterProps): JSX.Element {
  const start = `Started with ${withCommas(characters[position].hp)}, `;
  const round = falls.get(position)?.round;
  const earlier = rounds.flatMap((actions, index) =>
    actions.some(({ target, falls: goesDown, kills }) => target === position && goesDown && !kills)
      ? index + 1
      : [],
  );
  const roundLink = (one: number): JSX.Element => (
    <Link to={{ round: one, about: position + 1 }}>round {withCommas(one)}</Link>
  );
  const comeback = earlier.length > 0 && (
    <>
      {words.fell} in {roundLink(earlier[0])}
      {earlier.length > 1 && ` and ${count(earlier.length - 1, 'later round')}`}, got back up,{' '}
    </>
  );
  if (isStanding(hp[position]) && !round)
    return (
      <>
        {start}
        {comeback}
        {comeback && 'and is '}
        {words.standing} with {withCommas(hp[position])}
        {hp[position] === 0 && ', since death is below 0'}
      </>
    );
  return (
    <>
      💀 {start}
      {comeback}
      {words.fell}
      {round && <> in {roundLink(round)}</>}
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
            , {party.words.felled} by <Name of={fall.blow.actor} />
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
            {ACTION_ICONS[action.look]} <Sentence text={party.narrate(action).join(' ')} />
          </li>
        )}
      </LongList>
      <p class="quiet">Its line is the blue one.</p>
      <ChartView chart={chart} height={300} />
    </OwnView>
  );
}
