import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { paint } from '../../../core/chart/palette.js';
import { hitPointsAfter, type PartyReplay } from '../../../core/dnd/replay.js';
import { groupsOf } from '../../../core/dnd/sheet/teams.js';
import { percent, withCommas } from '../../../core/text/words.js';
import type { Pairing, Side } from '../../../core/wizards/duel/competitor.js';
import type { BattleReplay, DuelEvent } from '../../../core/wizards/duel/events.js';
import type { WinChances } from '../../../core/wizards/odds/win-chances.js';
import { Name } from './names.js';
import { Portrait, useShowMore } from './parts.js';

// A round as a picture. Its height is the same in every round, so nothing under it jumps.

function Bar({ share, colour }: { share: number; colour: string }): JSX.Element {
  return (
    <div class="bar">
      <div style={{ width: `${100 * Math.max(0, share)}%`, background: colour }} />
    </div>
  );
}

interface Effect {
  kind: 'hurt' | 'missed' | 'healed' | 'cast' | 'fled';
  text: string;
}

/** What a round's events did to one side, or what it did itself. */
function effectsOn(side: Side, events: DuelEvent[]): Effect[] {
  return events.flatMap((event): Effect[] => {
    if (event.by !== side) {
      if (event.kind === 'miss') return [{ kind: 'missed', text: 'Dodged' }];
      return 'damage' in event
        ? [{ kind: 'hurt', text: `${event.kind === 'hit' ? '💥' : '🌩️'} −${withCommas(event.damage)}` }]
        : [];
    }
    if (event.kind === 'heal') return [{ kind: 'healed', text: `💚 +${withCommas(event.healed)}` }];
    if (event.kind === 'flee') return [{ kind: 'fled', text: '🏃 Flees' }];
    return event.kind === 'environmental' ? [{ kind: 'cast', text: '✨ Casts' }] : [];
  });
}

interface DuelStageProps {
  replay: BattleReplay;
  /** With their own names, for their portraits. */
  wizards: Pairing;
  positions: number[];
  round: number;
  chances?: WinChances;
}

export function DuelStage({
  replay: { rounds, outcome },
  wizards,
  positions,
  round,
  chances,
}: DuelStageProps): JSX.Element {
  const played = round > 0 ? rounds[round - 1] : undefined;
  const isOver = round === rounds.length;
  const fighter = (side: Side): JSX.Element => {
    const full = wizards[side].hp;
    const hp = Math.max(0, played?.after[side].hp ?? full);
    const effects = effectsOn(side, played?.events ?? []);
    const fate = outcome.winner === null ? 'drew' : outcome.winner === side ? 'won' : 'lost';
    const chance = chances?.[round][side];
    return (
      <div class={`fighter side-${side}`}>
        {/* A new key for each round starts its movement again. */}
        <div
          key={round}
          class={['figure', ...effects.map(({ kind }) => `is-${kind}`), isOver ? `has-${fate}` : ''].join(
            ' ',
          )}
        >
          <Portrait of={wizards[side]} sky={paint(side).colour} />
          <div class="effects" aria-hidden="true">
            {effects.map(({ kind, text }) => (
              <span class={kind}>{text}</span>
            ))}
          </div>
        </div>
        <div class="gauge">
          <b class="whole-words">
            <Name of={positions[side]} />
          </b>
          <Bar share={hp / full} colour={paint(side).colour} />
          <span>
            {withCommas(hp)} of {withCommas(full)} HP
          </span>
          <span>{isOver ? fate : chance === undefined ? '' : `${percent(chance)} to win`}</span>
        </div>
      </div>
    );
  };
  return (
    <div class="stage">
      {fighter(0)}
      <span class="versus" aria-hidden="true">
        vs
      </span>
      {fighter(1)}
    </div>
  );
}

/** About as many bars as fit a phone's screen beside the controls and a round's first lines. */
const FIRST_BARS = 20;

interface TeamBarsProps {
  party: PartyReplay;
  group: { name: string | undefined; members: number[] };
  first: number;
  paints: number[];
  hp: number[];
  before: number[];
  about: number | undefined;
}

function TeamBars({
  party: { characters, isStanding, words },
  group: { name, members },
  first,
  paints,
  hp,
  before,
  about,
}: TeamBarsProps): JSX.Element {
  const [shown, more] = useShowMore(`bars ${name}`, members.length, first);
  // Where some are hidden, those shown are the one asked about, then those who stood at the round's start, then those with a colour.
  const rank = (at: number): number => (at === about ? -2 : isStanding(before[at]) ? -1 : 0);
  const order = members
    .toSorted((x, y) => (members.length > shown ? rank(x) - rank(y) : 0) || paints[x] - paints[y])
    .slice(0, shown);
  return (
    <div class="team">
      <h3>
        {name !== undefined && (
          <>
            <i class="dot" style={{ background: paint(paints[members[0]]).colour }} />
            <bdi>{name}</bdi>:{' '}
          </>
        )}
        {withCommas(members.filter((at) => isStanding(hp[at])).length)} of {withCommas(members.length)}{' '}
        standing
      </h3>
      <ul class="gauges">
        {order.map((at) => (
          <li
            class={`gauge ${!isStanding(hp[at]) ? 'has-fallen' : hp[at] < before[at] ? 'was-hurt' : hp[at] > before[at] ? 'was-healed' : ''}`}
          >
            <b>
              <Name of={at} />
            </b>
            <Bar share={hp[at] / Math.max(1, characters[at].hp)} colour={paint(paints[at]).colour} />
            <span>
              {isStanding(hp[at])
                ? `${withCommas(hp[at])}/${withCommas(characters[at].hp)}`
                : `💀 ${words.fallen}`}
            </span>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}

export function PartyStage({
  party,
  paints,
  round,
  about,
}: {
  party: PartyReplay;
  paints: number[];
  round: number;
  /** A position whose bar must be shown. */
  about?: number;
}): JSX.Element {
  const groups = useMemo(() => groupsOf(party.characters), [party]);
  const [hp, before] = [round, Math.max(0, round - 1)].map((played) => hitPointsAfter(party, played));
  const [shown, more] = useShowMore('teams', groups.length, FIRST_BARS / 2);
  const first =
    party.characters.length <= FIRST_BARS
      ? FIRST_BARS
      : 2 * Math.floor(FIRST_BARS / 2 / Math.min(5, groups.length + 1));
  return (
    <div class="teams">
      {groups.slice(0, shown).map((group) => (
        <TeamBars {...{ party, group, first, paints, hp, before, about }} />
      ))}
      {more}
    </div>
  );
}
