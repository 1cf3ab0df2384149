import type { JSX } from 'preact';
import type { PartyReplay } from '../../../core/api/party-replay.js';
import type { BattleReplay } from '../../../core/duel/events.js';
import { narrateEvents, narrateOutcome } from '../../../core/duel/narrate.js';
import { narrateSequel } from '../../../core/tournament/narrate.js';
import type { Tournament } from '../../../core/tournament/tournament.js';
import { Sentence } from './names.js';
import { LongList } from './parts.js';

export interface RoundLine {
  /** With marks for names. */
  text: string;
  look?: 'falls' | 'ends';
  /** The positions of those whom it is about. */
  about?: number[];
}

/** A battle's round, from 1. The last one also says how it ended. */
export function battleLines(
  marked: Tournament,
  index: number,
  replay: BattleReplay,
  round: number,
): RoundLine[] {
  const { rounds, pairing, outcome } = replay;
  const ending =
    round === rounds.length
      ? [narrateOutcome(outcome, pairing), narrateSequel(marked, index) ?? []].flat()
      : [];
  return [
    ...(round > 0 ? narrateEvents(rounds[round - 1], pairing).map((text) => ({ text })) : []),
    ...ending.map((text): RoundLine => ({ text, look: 'ends' })),
  ];
}

export function partyRoundLines(marked: PartyReplay, round: number): RoundLine[] {
  return (marked.rounds[round - 1] ?? []).flatMap((action) => {
    const [what, fall] = marked.narrate(action);
    const about = [action.actor, action.target];
    return [{ text: what, about }, ...(fall ? [{ text: `💀 ${fall}`, look: 'falls' as const, about }] : [])];
  });
}

export function RoundLines({
  lines,
  first,
  kind = 'lines',
}: {
  lines: RoundLine[];
  first: number;
  kind?: string;
}): JSX.Element {
  return (
    <LongList kind={kind} items={lines} first={first}>
      {({ text, look }) => (
        <li class={look}>
          <Sentence text={text} />
        </li>
      )}
    </LongList>
  );
}
