import { type APIInteraction, ChannelType, PermissionFlagsBits, PermissionsBitField } from 'discord.js';
import { listInWords } from '../../core/text/words.js';
import { Declined } from '../errors.js';

const NEEDED = {
  'View Channel': PermissionFlagsBits.ViewChannel,
  'Send Messages': PermissionFlagsBits.SendMessages,
  'Embed Links': PermissionFlagsBits.EmbedLinks,
  'Attach Files': PermissionFlagsBits.AttachFiles,
  'Add Reactions': PermissionFlagsBits.AddReactions,
  'Read Message History': PermissionFlagsBits.ReadMessageHistory,
  'Create Public Threads': PermissionFlagsBits.CreatePublicThreads,
  'Send Messages in Threads': PermissionFlagsBits.SendMessagesInThreads,
};
type Permission = keyof typeof NEEDED;

const ALWAYS: Permission[] = [
  'View Channel',
  'Embed Links',
  'Attach Files',
  'Add Reactions',
  'Read Message History',
];
const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

export function inviteLink(applicationId: string): string {
  const permissions = PermissionsBitField.resolve(Object.values(NEEDED));
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${permissions}`;
}

export function canHaveThread({ channel }: APIInteraction): boolean {
  return channel?.type === ChannelType.GuildText || channel?.type === ChannelType.GuildAnnouncement;
}

function neededToSend(event: APIInteraction, newThread: boolean): Permission[] {
  if (newThread && canHaveThread(event)) return ['Create Public Threads', 'Send Messages in Threads'];
  return event.channel && THREADS.includes(event.channel.type)
    ? ['Send Messages in Threads']
    : ['Send Messages'];
}

/** Throws, naming them, if the bot lacks permissions to play where this happened. Direct messages need none. */
export function requirePermissions(event: APIInteraction, { newThread = false } = {}): void {
  if (!event.guild_id || !event.app_permissions) return;
  const granted = new PermissionsBitField(BigInt(event.app_permissions));
  const missing = [...neededToSend(event, newThread), ...ALWAYS].filter((name) => !granted.has(NEEDED[name]));
  if (missing.length === 0) return;
  const names = listInWords(missing.map((name) => `**${name}**`));
  throw new Declined(
    `I cannot play here without ${names}. Ask a moderator to allow that for me in this channel.`,
  );
}
