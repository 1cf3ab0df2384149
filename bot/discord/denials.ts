import { RESTJSONErrorCodes } from 'discord.js';
import type { Denied } from '../errors.js';
import { inviteLink } from '../invite.js';

const LOCKED = 'This thread is locked or archived. Ask a moderator to open it.';

const REASONS: Partial<Record<number | string, string>> = {
  [RESTJSONErrorCodes.MissingPermissions]:
    'Discord will not let me post here: I am timed out, or lack a permission. Ask a moderator to lift the timeout, or to check my permissions.',
  [RESTJSONErrorCodes.UnknownMessage]: 'Its message has been deleted.',
  [RESTJSONErrorCodes.ThreadLocked]: LOCKED,
  [RESTJSONErrorCodes.InvalidActionOnArchivedThread]: LOCKED,
};

/** Why Discord said no, and what to do about it. */
export function explainDenial({ code }: Denied, applicationId: string | undefined): string {
  // Discord's Add App button can install the commands without the bot, which then has access to nothing.
  if (code === RESTJSONErrorCodes.MissingAccess)
    return `I have no access to this channel. If I am not in this server's member list, only my commands were installed, and someone with Manage Server must add me${applicationId ? ` with <${inviteLink(applicationId)}>` : ''}. Otherwise mention me here, or ask a moderator to let me in.`;
  return (
    REASONS[code] ??
    `Discord refused my message, with the code ${code}. Ask a moderator whether I may post here.`
  );
}
