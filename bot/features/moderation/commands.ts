import type { APIUser } from 'discord.js';
import { type Command, slashCommand } from '../../discord/command.js';
import type { Interaction } from '../../discord/interaction.js';
import { Declined } from '../../errors.js';
import { md, mention, type MessageLine } from '../../messages/markdown.js';
import { HiddenNames } from '../../members/hidden-names.js';
import type { ServerSettings } from '../../members/settings.js';
import type { Feature, Services } from '../feature.js';
import { voidCommand, voidRoutes } from './void.js';

type MemberAction = (userId: string, guildId: string) => Promise<MessageLine>;

function memberSubcommand(name: string, description: string, act: MemberAction): Command {
  async function run(interaction: Interaction, { member }: { member: APIUser }): Promise<void> {
    const guildId = interaction.requireServer();
    if (member.bot) throw new Declined('Bots have no wizards. Choose a member.');
    await interaction.defer('asker');
    await interaction.tell((await act(member.id, guildId)).markdown);
  }
  return slashCommand({
    name,
    description,
    options: { member: { type: 'User', description: 'The member', required: true } },
    run,
  });
}

/** Each action can be repeated, so a moderator whose command failed half way just types it again. */
export function moderationFeature(services: Services, features: () => Feature[]): Feature {
  const { settings, members } = services;
  const setListed = (
    list: 'hidden' | 'banned',
    userId: string,
    guildId: string,
    isListed: boolean,
  ): Promise<ServerSettings> =>
    settings.change(guildId, (stored) => ({
      ...stored,
      [list]: [...stored[list].filter((id) => id !== userId), ...(isListed ? [userId] : [])],
    }));

  const hide: MemberAction = async (userId, guildId) => {
    const names = new HiddenNames(guildId, (await setListed('hidden', userId, guildId, true)).hidden);
    for (const feature of features()) await feature.hideNames?.(guildId, names);
    const untraced = (await members.get(userId))?.wizard
      ? ''
      : md` They have no wizard now. If they used \`/forget\`, I cannot tell which games were theirs: **Finish** one that is playing, and \`/moderate void\` it.`;
    return md`🙈 In this server, the wizard of ${mention(userId)} is now **${names.nameOf({ owner: userId, wizard: '' })}**, and its spells have invented names too. I no longer link to results that have the old names. Messages that are already posted stay until you delete them.${untraced}`;
  };
  const unhide: MemberAction = async (userId, guildId) => {
    const names = new HiddenNames(guildId, (await settings.of(guildId)).hidden);
    if (!names.isHidden(userId)) return md`The wizard of ${mention(userId)} is not hidden.`;
    const name = (await members.get(userId))?.wizard?.name;
    for (const feature of features()) await feature.changeInServer?.(guildId, names.unhiding(userId, name));
    await setListed('hidden', userId, guildId, false);
    return md`✅ The wizard of ${mention(userId)} has its own names again${name ? md`, as **${name}**` : ''}. Any name that it had before stays hidden, and so do the links to its games from before it was hidden.`;
  };
  const ban: MemberAction = async (userId, guildId) => {
    await setListed('banned', userId, guildId, true);
    for (const feature of features()) await feature.banMember?.(userId, guildId);
    return md`🚫 ${mention(userId)} cannot play here, or make me post anything, until \`/moderate unban\`. A game that is already playing goes on, until you press **Finish** on it.`;
  };
  const unban: MemberAction = async (userId, guildId) => {
    await setListed('banned', userId, guildId, false);
    return md`✅ ${mention(userId)} may play in this server again.`;
  };

  return {
    commands: [
      {
        name: 'moderate',
        description: 'Hide a name, ban a member, or void a tournament',
        help: { section: 'organisers', text: '`/moderate`, for names and bans.' },
        isForServers: true,
        permission: 'ManageMessages',
        isPrivate: true,
        subcommands: [
          memberSubcommand('hide', "Give a member's wizard and spells invented names in this server", hide),
          memberSubcommand('unhide', "Show a member's own names again", unhide),
          memberSubcommand('ban', 'Stop a member from playing or posting through me in this server', ban),
          memberSubcommand('unban', 'Let a banned member play again', unban),
          {
            name: 'void',
            description: 'Take one of the latest tournaments out of the standings',
            run: (interaction) => voidCommand(interaction, services),
          },
        ],
      },
    ],
    components: voidRoutes(services),
  };
}
