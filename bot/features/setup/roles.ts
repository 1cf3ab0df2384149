// What a server's roles allow the bot, and a manager, to do with one of them.
import {
  type APIGuild,
  type APIGuildMember,
  type APIOverwrite,
  type APIRole,
  GuildMFALevel,
  PermissionsBitField,
  type PermissionsString,
  Routes,
} from 'discord.js';
import { ask } from '../../discord/rest.js';
import { unlessDenied } from '../../errors.js';
import { isLaterId } from '../../ids.js';
import type { Services } from '../feature.js';

/** Any other permission counts as a moderating power, so one that Discord adds later is refused too. */
const HARMLESS: PermissionsString[] = [
  'AddReactions',
  'AttachFiles',
  'ChangeNickname',
  'Connect',
  'CreateInstantInvite',
  'CreatePrivateThreads',
  'CreatePublicThreads',
  'EmbedLinks',
  'ReadMessageHistory',
  'RequestToSpeak',
  'SendMessages',
  'SendMessagesInThreads',
  'SendPolls',
  'SendTTSMessages',
  'SendVoiceMessages',
  'Speak',
  'Stream',
  'UseApplicationCommands',
  'UseEmbeddedActivities',
  'UseExternalApps',
  'UseExternalEmojis',
  'UseExternalSounds',
  'UseExternalStickers',
  'UseSoundboard',
  'UseVAD',
  'ViewChannel',
];

const NEEDS_2FA =
  'This server requires two-factor authentication for moderation. I can hand out the role only if whoever runs me has that turned on for their Discord account.';

const DELETED = 'That role has been deleted. Choose another, or clear the setting.';

const permissionsOf = (roles: APIRole[]): PermissionsBitField =>
  new PermissionsBitField(roles.map(({ permissions }) => BigInt(permissions)));

/** Each `why…` gives a reason with its fix, or undefined if there is no problem. */
export class ServerRoles {
  private constructor(
    private readonly guild: APIGuild,
    private readonly botRoleIds: string[],
    private readonly overwrites: APIOverwrite[],
  ) {}

  static async read(guildId: string, { rest, botId }: Services): Promise<ServerRoles> {
    const [guild, bot, channels = []] = await Promise.all([
      ask<APIGuild>(rest.get(Routes.guild(guildId))),
      ask<APIGuildMember>(rest.get(Routes.guildMember(guildId, botId()))),
      ask<{ permission_overwrites?: APIOverwrite[] }[]>(rest.get(Routes.guildChannels(guildId))).catch(
        unlessDenied,
      ),
    ]);
    const overwrites = channels.flatMap((channel) => channel.permission_overwrites ?? []);
    return new ServerRoles(guild, bot.roles, overwrites);
  }

  /** Anyone can win a tournament, so a champion's role must be harmless. */
  whyUnfit(roleId: string): string | undefined {
    const role = this.find(roleId);
    if (!role) return DELETED;
    if (roleId === this.guild.id) return 'Everyone has that role already. Make a new one for the champion.';
    if (role.managed)
      return 'That role belongs to a bot or an integration, so nobody can hand it out. Make a new one for the champion.';
    if (this.hasPowers(role.permissions))
      return 'That role has moderating powers, and anyone can win a tournament. Use a role with no permissions of its own.';
    if (this.overwrites.some(({ id, allow }) => id === roleId && this.hasPowers(allow)))
      return "That role has moderating powers in a channel, and anyone can win a tournament. Take them off in that channel's permissions, or use a new role.";
    return undefined;
  }

  /** The bot cannot see whether its owner has two-factor authentication, so this is only a warning. */
  whyBotMayNeed2fa(): string | undefined {
    return this.guild.mfa_level === GuildMFALevel.Elevated ? NEEDS_2FA : undefined;
  }

  whyMemberCannotGive(roleId: string, userId: string, roleIds: string[]): string | undefined {
    if (userId === this.guild.owner_id || (this.may(roleIds, 'ManageRoles') && this.isAbove(roleIds, roleId)))
      return undefined;
    return 'You could not hand out that role yourself: that takes Manage Roles, and a role above it. Ask someone who can.';
  }

  whyBotCannotGive(roleId: string): string | undefined {
    if (!this.may(this.botRoleIds, 'ManageRoles'))
      return 'I cannot hand it out without **Manage Roles**. Under Server Settings > Roles, turn that on for my role.';
    return this.isAbove(this.botRoleIds, roleId)
      ? undefined
      : 'I cannot hand it out, since it is above my own role. Under Server Settings > Roles, drag my role above it.';
  }

  whyBotCannotPing(roleId: string): string | undefined {
    const role = this.find(roleId);
    if (!role) return DELETED;
    if (role.mentionable || this.may(this.botRoleIds, 'MentionEveryone')) return undefined;
    return 'I cannot ping it. Under Server Settings > Roles, open it, and turn on **Allow anyone to mention this role**.';
  }

  private hasPowers(permissions: string): boolean {
    const everyone = permissionsOf(this.heldBy([]));
    return new PermissionsBitField(BigInt(permissions)).remove(HARMLESS, everyone).bitfield !== 0n;
  }

  private find(roleId: string): APIRole | undefined {
    return this.guild.roles.find(({ id }) => id === roleId);
  }

  /** Those roles and @everyone, which has the server's own id. */
  private heldBy(roleIds: string[]): APIRole[] {
    return this.guild.roles.filter(({ id }) => id === this.guild.id || roleIds.includes(id));
  }

  private may(roleIds: string[], permission: PermissionsString): boolean {
    return permissionsOf(this.heldBy(roleIds)).has(permission);
  }

  /** Of two roles in one position, the older is above. */
  private isAbove(roleIds: string[], roleId: string): boolean {
    const position = this.find(roleId)?.position ?? Infinity;
    return this.heldBy(roleIds).some(
      (held) =>
        held.id !== this.guild.id &&
        (held.position > position || (held.position === position && isLaterId(roleId, held.id))),
    );
  }
}
