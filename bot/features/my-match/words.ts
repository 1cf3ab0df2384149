import { ordinal } from '../../../core/text/words.js';
import { Commentary } from '../../../core/wizards/commentary/commentary.js';
import { versus } from '../../../core/wizards/duel/narrate.js';
import { narrateHowMatchEnded } from '../../../core/wizards/tournament/narrate.js';
import { replayBattle } from '../../../core/wizards/tournament/tournament.js';
import type { Outline } from '../../games/game.js';
import { BLANK, md, type MessageLine } from '../../messages/markdown.js';

/** How far a tournament has been shown. */
export interface Shown {
  /** How many of its chapters have been posted. */
  opened: number;
  /** How many of them have shown their outcome. */
  closed: number;
}

/** The rounds of the entrant's latest match that the channel was told only as a result. */
export function unshownRoundLines(
  { tournament, chapters }: Outline,
  position: number,
  { opened }: Shown,
): MessageLine[] {
  const matches = chapters
    .slice(0, opened)
    .flatMap((chapter) => ('sumsUp' in chapter ? chapter.sumsUp.matches : []));
  const match = matches.findLast(({ a, b }) => a === position || b === position);
  if (!match) return [];
  const battle = match.battles[match.battles.length - 1];
  const replay = replayBattle(tournament, battle);
  const commentary = new Commentary(tournament, battle, replay);
  const rounds = replay.rounds.flatMap(({ number, after }) => [
    ...commentary.lines(number).map(({ text }) => md`${text}`),
    md`-# After round ${number}: ${after.map(({ hp }, side) => `${replay.pairing[side].name} ${Math.max(0, hp)} HP`).join(', ')}`,
  ]);
  return [BLANK, md`**${match.title}: ${versus(replay.pairing)}**`, ...rounds];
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
