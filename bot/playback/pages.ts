import type { Button } from '../messages/buttons.js';
import { type PostDraft, pagesOf, type Post } from '../messages/post.js';
import { actionsFor, buttonFor } from './controls.js';
import type { Playback } from './playback.js';
import type { PlaybackPolicy } from './policy.js';

export function buttonsOf(playback: Playback, policy: PlaybackPolicy): Button[] {
  return actionsFor(playback, policy).map((action) => buttonFor(action, playback));
}

/** The last page has the draft's own buttons, and in a row below them, playback's. */
export function pagesFor(draft: PostDraft, playback: Playback, policy: PlaybackPolicy): Post[] {
  const controls = buttonsOf(playback, policy).map((button, at) => ({ ...button, startsRow: at === 0 }));
  return pagesOf({ ...draft, buttons: [...(draft.buttons ?? []), ...controls] });
}

/** An edit keeps the highlight on those whom the message pinged. A repost pinged nobody. */
export function withHighlight(post: Post, { live }: Playback): Post {
  return live?.isRepost ? { ...post, pings: [] } : post;
}
