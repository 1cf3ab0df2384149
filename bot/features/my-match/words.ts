import { ordinal } from '../../../core/text/words.js';
import { narrateHowMatchEnded } from '../../../core/tournament/narrate.js';
import { md, type MessageLine } from '../../format/markdown.js';
import type { Outline } from '../../games/game.js';

/** How far a tournament has been shown. */
export interface Shown {
  /** How many of its chapters have been posted. */
  opened: number;
  /** How many of them have shown their outcome. */
  closed: number;
}

/** Where one entrant stands, from what has been shown and nothing else. `who` names a position in the roster. */
export function myMatchLine(
  { tournament, chapters }: Outline,
  position: number,
  { opened, closed }: Shown,
  who: (position: number) => MessageLine,
): MessageLine {
  const stage = chapters
    .slice(0, Math.max(1, opened))
    .flatMap((chapter) => ('opens' in chapter ? chapter.opens : []))
    .findLast(({ seats }) => seats.includes(position));
  const match = stage?.matches.find(({ a, b }) => a === position || b === position);
  if (!stage || !match)
    return md`🎟️ **${stage?.name ?? 'This stage'}**: you have a bye, so you go through without a fight.`;

  const opponent = who(match.a === position ? match.b : match.a);
  const chapterOf = (battle: number): number =>
    chapters.findIndex((one) =>
      'battle' in one ? one.battle === battle : 'sumsUp' in one && one.sumsUp === stage,
    );
  const last = match.battles[match.battles.length - 1];
  // A list of results shows them all as soon as it is posted.
  const isDecided = chapterOf(last) < ('sumsUp' in chapters[chapterOf(last)] ? opened : closed);
  if (!isDecided)
    return md`⚔️ **${match.title}**: you ${chapterOf(match.battles[0]) < opened ? 'are fighting' : 'will meet'} ${opponent}.`;

  const { ending, rounds, winner } = tournament.battles[last];
  const how = `${winner === null ? '' : ` in round ${rounds}`}${narrateHowMatchEnded(tournament, match)}`;
  if (match.winner !== position)
    return md`💀 **${match.title}**: you ${ending === 'fled' ? 'fled from' : 'lost to'} ${opponent}${how}. You finish ${ordinal(stage.seats.length / 2 + 1)} of ${tournament.competitors.length}.`;
  return md`🏆 **${match.title}**: you beat ${opponent}${how}. ${stage.seats.length === 2 ? 'You are the champion!' : 'You are through to the next stage.'}`;
}
