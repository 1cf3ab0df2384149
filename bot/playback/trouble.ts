// What the audience is told when a playback cannot go on as it should.
import { explainDenial } from '../discord/denials.js';
import { apology, Denied, DiscordOutage, FunctionsOutage, isOutage, ResultGone } from '../errors.js';
import type { Post } from '../format/post.js';
import { buttonFor } from './controls.js';
import type { Playback } from './playback.js';

export function whyStopped(error: unknown, { id }: Playback): string {
  if (error instanceof Denied) return explainDenial(error);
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

export function stoppedNotice(error: unknown, playback: Playback): Post {
  const content = `⚠️ This game has stopped. ${whyStopped(error, playback)}\nType \`/resume\` to try again, or press **Finish** to end it.`;
  return { content, buttons: [buttonFor('finish', playback)] };
}

export function endedNotice(error: unknown, playback: Playback): Post {
  return { content: `This game is over, and I cannot show how it ended. ${whyStopped(error, playback)}` };
}

export const LIVE_TAKEN =
  'Another live game is playing in this channel. Wait for it to end, or play in another channel.';
