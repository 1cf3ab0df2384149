import { RESTJSONErrorCodes } from 'discord.js';
import type { Denied } from '../errors.js';

const LOCKED = 'This thread is locked or archived. Ask a moderator to open it.';

const REASONS: Partial<Record<number | string, string>> = {
  [RESTJSONErrorCodes.MissingPermissions]:
    'Discord will not let me post here: I am timed out, or lack a permission. Ask a moderator to lift the timeout, or to check my permissions.',
  [RESTJSONErrorCodes.MissingAccess]:
    'I have no access to this channel. If it is a private thread, mention me in this thread to add me. Otherwise ask a moderator to let me in.',
  [RESTJSONErrorCodes.UnknownMessage]: 'Its message has been deleted.',
  [RESTJSONErrorCodes.ThreadLocked]: LOCKED,
  [RESTJSONErrorCodes.InvalidActionOnArchivedThread]: LOCKED,
};

/** Why Discord said no, and what to do about it. */
export function explainDenial({ code }: Denied): string {
  return (
    REASONS[code] ??
    `Discord refused my message, with the code ${code}. Ask a moderator whether I may post here.`
  );
}
