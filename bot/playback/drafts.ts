import { BLANK, md, type MessageLine, verbatim } from '../messages/markdown.js';
import type { PostDraft } from '../messages/post.js';
import type { Game, LiveView, Presentation, RoundsView } from '../games/game.js';
import { type Cursor, isSameChapter, isSameCursor } from './cursor.js';
import type { Playback } from './playback.js';
import { afterPosting, AUTOPLAY_ROUNDS } from './step.js';

export function viewOf(game: Game, { live }: Playback): RoundsView | LiveView {
  return live ? game.live : game.rounds;
}

function withFoot(draft: PostDraft, line: MessageLine): PostDraft {
  return { ...draft, foot: [...(draft.foot ?? []), BLANK, line] };
}

/** The playback once it has come to `cursor`. A live game may pause there. */
export function arrivedAt(cursor: Cursor, before: Playback, game: Game): Playback {
  const arrived = afterPosting(before, cursor, before.messageId, Date.now());
  const pauses =
    cursor.at === 'closed' && !isSameCursor(cursor, before.cursor) && game.live.pauseAfter(cursor.chapter);
  return pauses ? { ...arrived, autoplayLeft: 0 } : arrived;
}

/** How many of the chapter's steps had been shown at `before`, if the live view has just moved on from there. */
function stepsShownAt(before: Cursor, cursor: Cursor): number | undefined {
  if (!isSameChapter(before, cursor) || isSameCursor(before, cursor)) return undefined;
  return before.at === 'round' ? before.round + 1 : 0;
}

/** What a playback's newest message says. `before` is the playback as it was a step earlier. */
export function draftFor(
  game: Game,
  playback: Playback,
  presentation: Presentation,
  before = playback,
): PostDraft {
  const { cursor, autoplayLeft } = playback;
  if (!('chapter' in cursor)) throw new Error(`The ${cursor.at} is in no chapter.`);
  const { chapter } = cursor;
  if (cursor.at === 'closed') {
    const why = autoplayLeft === 0 && game.live.pauseAfter(chapter);
    return why
      ? withFoot(game.live.closing(chapter, presentation), md`⏸️ ${why} Press **Continue** to go on.`)
      : game.live.closing(chapter, presentation);
  }

  const faceOff = cursor.at === 'face-off' && game.live.faceOff?.(chapter, presentation);
  if (faceOff) return faceOff;
  const view = viewOf(game, playback);
  let draft = view.step(
    chapter,
    cursor.at === 'round' ? cursor.round : cursor.at === 'skipped' ? view.stepsIn(chapter) - 1 : 0,
    presentation,
    stepsShownAt(before.cursor, cursor),
  );
  if (cursor.at === 'skipped')
    draft = { ...draft, head: [md`-# ⏭️ Skipped to the end of the battle`, ...draft.head] };
  return before.autoplayLeft > 0 && autoplayLeft === 0
    ? withFoot(
        draft,
        verbatim(
          `⏸️ Autoplay has paused, as it does after ${AUTOPLAY_ROUNDS} rounds. Press **Autoplay** to go on.`,
        ),
      )
    : draft;
}
