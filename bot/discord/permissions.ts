import {
  type APIInteraction,
  ChannelType,
  PermissionsBitField,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import { listInWords } from '../../core/text/words.js';
import { Declined } from '../errors.js';
import { inviteLink, NEEDED_PERMISSIONS } from '../invite.js';
import { ask, isDenied, type Rest } from './rest.js';

type Permission = keyof typeof NEEDED_PERMISSIONS;

const ALWAYS: Permission[] = [
  'View Channel',
  'Embed Links',
  'Attach Files',
  'Add Reactions',
  'Read Message History',
];
const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

/** Their chat can be read only by those who may connect. */
const VOICE_CHANNELS = [ChannelType.GuildVoice, ChannelType.GuildStageVoice];

export function canHaveThread({ channel }: APIInteraction): boolean {
  return channel?.type === ChannelType.GuildText || channel?.type === ChannelType.GuildAnnouncement;
}

function neededToSend(event: APIInteraction, newThread: boolean): Permission[] {
  if (newThread && canHaveThread(event)) return ['Create Public Threads', 'Send Messages in Threads'];
  if (event.channel && VOICE_CHANNELS.includes(event.channel.type)) return ['Send Messages', 'Connect'];
  return event.channel && THREADS.includes(event.channel.type)
    ? ['Send Messages in Threads']
    : ['Send Messages'];
}

/** What the bot lacks to play where this happened, as a reply. Direct messages need nothing. */
export function missingPermissions(event: APIInteraction, { newThread = false } = {}): string | undefined {
  if (!event.guild_id || !event.app_permissions) return undefined;
  const granted = new PermissionsBitField(BigInt(event.app_permissions));
  const missing = [...neededToSend(event, newThread), ...ALWAYS].filter(
    (name) => !granted.has(NEEDED_PERMISSIONS[name]),
  );
  if (missing.length === 0) return undefined;
  const names = listInWords(missing.map((name) => `**${name}**`));
  return `I cannot play here without ${names}. Ask a moderator to allow that for me in this channel. If I am not in the member list, they must first add me with <${inviteLink(event.application_id)}>.`;
}

export function requirePermissions(event: APIInteraction, place: { newThread?: boolean } = {}): void {
  const lacking = missingPermissions(event, place);
  if (lacking) throw new Declined(lacking);
}

/** Commands arrive even from a private thread that the bot is not in, and its permissions there look whole. */
export async function requireMembership({ channel }: APIInteraction, rest: Rest): Promise<void> {
  if (channel?.type !== ChannelType.PrivateThread) return;
  await ask(
    rest.get(Routes.channelMessages(channel.id), { query: new URLSearchParams({ limit: '1' }) }),
  ).catch((error: unknown) => {
    throw isDenied(error, RESTJSONErrorCodes.MissingAccess)
      ? new Declined(
          'I am not in this private thread. Please mention me in this thread to add me, and then try again.',
        )
      : error;
  });
}
