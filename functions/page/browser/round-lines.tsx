import type { JSX } from 'preact';
import { ACTION_ICONS, type ActionLook, type PartyReplay } from '../../../core/dnd/replay.js';
import { narrateTurningPoint } from '../../../core/wizards/commentary/call-outs.js';
import { Commentary } from '../../../core/wizards/commentary/commentary.js';
import type { BattleReplay } from '../../../core/wizards/duel/events.js';
import { narrateOutcome } from '../../../core/wizards/duel/narrate.js';
import type { WinChances } from '../../../core/wizards/odds/win-chances.js';
import { narrateSequel } from '../../../core/wizards/tournament/narrate.js';
import type { Tournament } from '../../../core/wizards/tournament/tournament.js';
import { Sentence } from './names.js';
import { useShowMore } from './parts.js';

export interface RoundLine {
  /** With marks for names. */
  text: string;
  /** Its class. A line that `falls` or `ends` is never hidden. */
  look?: 'falls' | 'ends' | 'stands-out' | 'call-out';
  /** The positions of those whom it is about. */
  about?: number[];
}

/** The lines of each round of a battle, from 1. The last round also says how it ended. */
export function battleLines(
  marked: Tournament,
  index: number,
  replay: BattleReplay,
): (round: number, chances?: WinChances) => RoundLine[] {
  const { rounds, pairing, outcome } = replay;
  const commentary = new Commentary(marked, index, replay);
  const endingOf = (chances: WinChances | undefined): string[] =>
    [
      narrateOutcome(outcome, pairing),
      narrateSequel(marked, index) ?? [],
      (chances && narrateTurningPoint(replay, chances)) ?? [],
    ].flat();
  return (round, chances) => {
    const callOut = commentary.callOut(round, chances);
    return [
      ...(round > 0 ? commentary.lines(round).map(({ text }) => ({ text })) : []),
      ...(callOut ? [{ text: callOut, look: 'call-out' as const }] : []),
      ...(round === rounds.length ? endingOf(chances) : []).map((text): RoundLine => ({
        text,
        look: 'ends',
      })),
    ];
  };
}

const STANDS_OUT: Partial<Record<ActionLook, RoundLine['look']>> = {
  spell: 'stands-out',
  area: 'stands-out',
  legendary: 'stands-out',
  'critical hit': 'stands-out',
  'gets up': 'stands-out',
  death: 'falls',
};

export function partyRoundLines(marked: PartyReplay, round: number): RoundLine[] {
  return (marked.rounds[round - 1] ?? []).flatMap((action) => {
    const [what, fall] = marked.narrate(action);
    const about = [action.actor, action.target];
    const look = STANDS_OUT[action.look];
    return [
      { text: `${ACTION_ICONS[action.look]} ${what}`, look, about },
      ...(fall ? [{ text: `💀 ${fall}`, look: 'falls' as const, about }] : []),
    ];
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
  const ordinary = lines.filter(({ look }) => look !== 'falls' && look !== 'ends');
  const [shown, more] = useShowMore(kind, ordinary.length, first);
  const hidden = new Set(ordinary.slice(shown));
  return (
    <>
      <ul class={kind}>
        {lines
          .filter((line) => !hidden.has(line))
          .map(({ text, look }) => (
            <li class={look}>
              <Sentence text={text} />
            </li>
          ))}
      </ul>
      {more}
    </>
  );
}
