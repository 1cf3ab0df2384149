import type { APIRole } from 'discord.js';
import { slashCommand } from '../../discord/command.js';
import { type CustomId, customId } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import type { Button } from '../../format/buttons.js';
import { BLANK, md, mention, type MessageLine, roleMention, verbatim } from '../../format/markdown.js';
import { compose, type Post } from '../../format/post.js';
import { FEWEST_TO_COUNT } from '../../members/server.js';
import { COUNTING_RULES, SERVER_SETTINGS, type ServerSettings } from '../../members/settings.js';
import type { Feature, Services } from '../feature.js';
import { ChampionRoles } from './champion-role.js';
import { ServerRoles } from './roles.js';

const CLEAR = {
  counts: customId('setup:clear-counts'),
  pingRole: customId('setup:clear-ping'),
  championRole: customId('setup:clear-champion'),
};

const WHAT_COUNTS = {
  'one-a-day':
    'Scheduled tournaments, those that a moderator hosts, and one hosted by anyone else in any 24 hours.',
  moderators: 'Only scheduled tournaments, and those that a moderator hosts.',
};

function settingsPost(
  { counts, pingRole, championRole, hidden, banned }: ServerSettings,
  roles: ServerRoles | undefined,
): Post {
  const warning = (why: string | undefined): MessageLine[] => (why ? [verbatim(`⚠️ ${why}`)] : []);
  const listed = (title: string, ids: string[]): MessageLine[] =>
    ids.length > 0 ? [BLANK, md`**${title}**`, ...ids.map(mention)] : [];
  const button = (label: string, id: CustomId<void>, isSet: unknown): Button[] =>
    isSet ? [{ label, id: id.write() }] : [];
  return compose({
    head: [md`⚙️ **This server's settings**`],
    body: [
      BLANK,
      md`**What counts in the standings**`,
      md`${WHAT_COUNTS[counts]} Each needs ${FEWEST_TO_COUNT} entrants.`,
      BLANK,
      md`**Ping role**`,
      pingRole
        ? md`${roleMention(pingRole)} is pinged when a scheduled sign-up opens, and 10 minutes before it starts.`
        : md`None, so a scheduled sign-up pings nobody.`,
      ...warning(pingRole ? roles?.whyBotCannotPing(pingRole) : undefined),
      BLANK,
      md`**Champion's role**`,
      championRole
        ? md`${roleMention(championRole)} goes to the champion of the latest tournament that counts.`
        : md`None.`,
      ...warning(
        championRole ? (roles?.whyUnfit(championRole) ?? roles?.whyBotCannotGive(championRole)) : undefined,
      ),
      ...listed('Hidden names', hidden),
      ...listed('Banned', banned),
    ],
    foot: [BLANK, md`-# To change one, type \`/setup\` with \`counts\`, \`ping_role\` or \`champion_role\`.`],
    buttons: [
      ...button('Reset to one a day', CLEAR.counts, counts !== SERVER_SETTINGS.empty.counts),
      ...button('Clear ping role', CLEAR.pingRole, pingRole),
      ...button('Clear champion role', CLEAR.championRole, championRole),
    ],
    overflowName: 'settings.txt',
  });
}

interface Typed {
  counts?: ServerSettings['counts'];
  ping_role?: APIRole;
  champion_role?: APIRole;
}

/** Throws if a role may not be used. Nothing is then changed. */
async function changesIn(
  { counts, ping_role: ping, champion_role: champion }: Typed,
  interaction: Interaction,
  services: Services,
): Promise<Partial<ServerSettings>> {
  const guildId = interaction.requireServer();
  const roles = champion && (await ServerRoles.read(guildId, services));
  const why =
    ping?.id === guildId
      ? 'I never ping everyone. Make a role that members can choose to have, and use that.'
      : champion &&
        (roles?.whyUnfit(champion.id) ??
          roles?.whyMemberCannotGive(
            champion.id,
            interaction.person.id,
            interaction.event.member?.roles ?? [],
          ));
  if (why) throw new Declined(`❌ ${why} Nothing was changed.`);
  return {
    ...(counts && { counts }),
    ...(ping && { pingRole: ping.id }),
    ...(champion && { championRole: champion.id }),
  };
}

export function setupFeature(services: Services): Feature {
  const { settings } = services;
  const championRoles = new ChampionRoles(services);

  async function changeAndShow(interaction: Interaction, changes: Partial<ServerSettings>): Promise<void> {
    const guildId = interaction.requireServer();
    const now = await (Object.keys(changes).length > 0
      ? settings.change(guildId, (stored) => ({ ...stored, ...changes }))
      : settings.of(guildId));
    // Even with no change, since a permission that was missing may have been given.
    void championRoles.update(guildId);
    const roles = now.pingRole || now.championRole ? await ServerRoles.read(guildId, services) : undefined;
    await interaction.reply(settingsPost(now, roles));
  }

  return {
    commands: [
      slashCommand({
        name: 'setup',
        description: "Show this server's settings, and change them",
        help: { section: 'organisers', text: '`/setup` picks its roles.' },
        isForServers: true,
        permission: 'ManageGuild',
        options: {
          counts: {
            type: 'String',
            description: "Whether one member's tournament a day counts in the standings, or only moderators'",
            choices: COUNTING_RULES,
          },
          ping_role: { type: 'Role', description: 'The role to ping for a scheduled tournament' },
          champion_role: { type: 'Role', description: 'The role to give the latest champion' },
        },
        async run(interaction, typed) {
          await interaction.defer('asker');
          await changeAndShow(interaction, await changesIn(typed, interaction, services));
        },
      }),
    ],
    // These buttons are only ever on the private reply to `/setup`, so whoever presses one may use that command.
    components: (['counts', 'pingRole', 'championRole'] as const).map((name) =>
      onPress(CLEAR[name], async (interaction) => {
        await interaction.acknowledgePress();
        await changeAndShow(interaction, { [name]: SERVER_SETTINGS.empty[name] });
      }),
    ),
    async changeInServer(guildId, { userId, isForgotten }) {
      if (!isForgotten) return;
      // The standings no longer name them, so this takes the role back. If Discord refuses, their id must still go.
      await championRoles.update(guildId);
      await settings.amend(guildId, (stored) =>
        stored.roleHolder?.userId === userId ? { ...stored, roleHolder: null } : stored,
      );
    },
    begin: () => championRoles.begin(),
    stop: () => championRoles.stop(),
  };
}
