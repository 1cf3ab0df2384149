import { retryOutages } from '../../async/back-off.js';
import { Declined, isOutage } from '../../errors.js';
import { md, timestamp } from '../../messages/markdown.js';
import type { Services } from '../feature.js';
import type { SignUp } from './sign-up.js';
import type { SignUps } from './sign-ups.js';

export const SIGN_UP_CLOSED = 'That sign-up is closed. `/tournament` opens another.';

const UNSURE =
  'I cannot reach my store, so I cannot tell whether that was saved. Please tap it again in a minute.';
const SAVE_RETRIES = { attempts: 3, firstMs: 100 };

export interface TournamentServices extends Services {
  signUps: SignUps;
}

/** A write that fails may have been stored, so it is tried again until the member can be told what is true. */
export function saveWithRetries(
  { signUps }: TournamentServices,
  id: string,
  change: (signUp: SignUp) => SignUp,
): Promise<SignUp | undefined> {
  return retryOutages(() => signUps.messages.change(id, change), SAVE_RETRIES).catch((error: unknown) => {
    throw isOutage(error) ? new Declined(UNSURE) : error;
  });
}

/** Why a member's tournament may not start at that time, if it would run into a scheduled one. */
export function whyClashesWithSchedule(
  at: number | null,
  signUp: SignUp,
  { signUps }: TournamentServices,
): string | undefined {
  const start = at === null ? undefined : signUps.scheduledStartAfter(signUp, at);
  return start === undefined
    ? undefined
    : md`That would run into this channel's weekly tournament, which starts ${timestamp(start, 'R')}. Play yours after it, or in another channel.`
        .markdown;
}
