// What the audience is told when a playback cannot go on as it should.
import { RESTJSONErrorCodes } from 'discord.js';
import { explainDenial } from '../discord/denials.js';
import { isDenied } from '../discord/rest.js';
import { apology, Denied, DiscordOutage, FunctionsOutage, isOutage, ResultGone } from '../errors.js';
import type { Post } from '../messages/post.js';
import { buttonFor } from './controls.js';
import type { Playback } from './playback.js';
import type { PlaybackPolicy } from './policy.js';

export function whyStopped(error: unknown, { id, applicationId }: Playback): string {
  if (error instanceof Denied) return explainDenial(error, applicationId);
  if (error instanceof ResultGone) return 'Its results have been deleted.';
  if (error instanceof DiscordOutage) return 'Discord is not answering me.';
  if (error instanceof FunctionsOutage)
    return `I cannot reach the service that keeps its results (\`${id}\`).`;
  return isOutage(error) ? `I cannot save its progress (\`${id}\`).` : apology(id);
}

export function waitingNotice(error: unknown, playback: Playback): Post {
  const content = `⏳ This game is waiting. ${whyStopped(error, playback)} It will go on by itself when that passes, or **Finish** ends it.`;
  return { content, buttons: [buttonFor('finish', playback)] };
}

/** What a failure that no wait will fix does to a playback. */
export function afterFailure(
  error: unknown,
  playback: Playback,
  { isFinishing, policy }: { isFinishing: boolean; policy: PlaybackPolicy },
): { ends: boolean; pauses: boolean; notice: Post } {
  const why = whyStopped(error, playback);
  const { cursor, autoplayLeft } = playback;
  // Finish ends the game even when nothing at all can be posted.
  if (isFinishing || error instanceof ResultGone)
    return {
      ends: true,
      pauses: false,
      notice: { content: `This game is over, and I cannot show how it ended. ${why}` },
    };
  if (policy.endsIfFirstPostFails && cursor.at === 'introduction' && error instanceof Denied)
    return {
      ends: true,
      pauses: false,
      notice: { content: `⚠️ This game could not begin. ${why} Then start it again.` },
    };

  const content = `⚠️ This game has stopped. ${why}\nType \`/resume\` to try again, or press **Finish** to end it.`;
  // A live game whose message was deleted plays on by itself after /resume.
  const pauses =
    autoplayLeft > 0 && policy.pausesOnFailure && !isDenied(error, RESTJSONErrorCodes.UnknownMessage);
  return { ends: false, pauses, notice: { content, buttons: [buttonFor('finish', playback)] } };
}

export const LIVE_TAKEN =
  'Another live game is playing in this channel. Wait for it to end, or play in another channel.';
