import type { Chat } from '../discord/chat.js';
import type { Game } from '../games/game.js';
import { type PostDraft, pagesOf } from '../messages/post.js';
import { encodeCursor, isSameChapter } from './cursor.js';
import { draftFor } from './drafts.js';
import { pagesFor, withHighlight } from './pages.js';
import type { Playback } from './playback.js';
import type { PlaybackPolicy } from './policy.js';
import type { Posting } from './step.js';

/** Discord limits edits of a message that is over an hour old, so after a long pause the battle goes on in a new one. */
const EDITABLE_MS = 50 * 60_000;

export interface StepToSend {
  game: Game;
  policy: PlaybackPolicy;
  before: Playback;
  /** With its new cursor, and still its old message. */
  arrived: Playback;
  posting: Posting;
}

/** Runs an edit after those that were asked for earlier. Nothing waits for it. */
type EditLater = (edit: Promise<(() => Promise<void>) | undefined>) => void;

async function fullerEdit(
  chat: Chat,
  { channelId, messageId }: Playback,
  later: NonNullable<PostDraft['later']>,
): Promise<(() => Promise<void>) | undefined> {
  const fuller = await later;
  if (!fuller || chat.isTooBusyForExtras) return undefined;
  const [last] = pagesOf(fuller).slice(-1);
  return () => chat.edit(channelId, messageId, { ...last, buttons: undefined });
}

/** Shows a step, by an edit if it can and otherwise in a new message. Returns the playback as it then is. */
export async function sendStep(
  chat: Chat,
  { game, policy, before, arrived, posting }: StepToSend,
  editLater: EditLater,
): Promise<Playback> {
  const { id, channelId, cursor, live } = arrived;
  const draft = draftFor(game, arrived, policy.presentation, before);
  const pages = pagesFor(draft, arrived, policy);
  const post = pages[pages.length - 1];
  const isInSameChapter = isSameChapter(cursor, before.cursor);
  const canEdit = live && (cursor.at === 'closed' || Date.now() - live.postedAt < EDITABLE_MS);
  if (canEdit && posting.advance !== 'repeat' && isInSameChapter) {
    await chat.edit(channelId, arrived.messageId, withHighlight(post, arrived));
    return arrived;
  }

  // A chapter that is posted again has pinged already.
  const isRepost = isInSameChapter;
  const pings = isRepost ? [] : post.pings;
  const key = posting.nonce ?? id + encodeCursor(cursor);
  // The page with the buttons goes last, so that once catching up finds it, the others are there too.
  for (const [page, earlier] of pages.slice(0, isRepost ? 0 : -1).entries())
    await chat.post(channelId, earlier, `${key}p${page}`);
  const posted = { ...arrived, messageId: await chat.post(channelId, { ...post, pings }, key) };
  if (draft.later) editLater(fullerEdit(chat, posted, draft.later));
  return live ? { ...posted, live: { postedAt: Date.now(), ...(isRepost && { isRepost }) } } : posted;
}
