import type { APIRole } from 'discord.js';
import { slashCommand } from '../../discord/command.js';
import { type CustomId, customId } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import type { Button } from '../../messages/buttons.js';
import { BLANK, md, type MessageLine, roleMention, verbatim } from '../../messages/markdown.js';
import { compose, type Post } from '../../messages/post.js';
import { FEWEST_TO_COUNT, MOST_UNOFFICIAL_A_DAY, RECENT_DAYS } from '../../members/counting.js';
import type { MemberLabel } from '../../members/display-names.js';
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
  auto: `Scheduled tournaments, and those that a moderator hosts. While no schedule is running, up to ${MOST_UNOFFICIAL_A_DAY} others a day count too, if they are at least half the size of the largest that counted in the last ${RECENT_DAYS} days.`,
  moderators: 'Only scheduled tournaments, and those that a moderator hosts.',
};

function settingsPost(
  { counts, pingRole, championRole, hidden, banned }: ServerSettings,
  roles: ServerRoles | undefined,
  label: MemberLabel,
): Post {
  const warning = (why: string | undefined): MessageLine[] => (why ? [verbatim(`⚠️ ${why}`)] : []);
  const listed = (title: string, ids: string[]): MessageLine[] =>
    ids.length > 0 ? [BLANK, md`**${title}**`, ...ids.map(label)] : [];
  const button = (text: string, id: CustomId<void>, isSet: unknown): Button[] =>
    isSet ? [{ label: text, id: id.write() }] : [];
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
      ...warning(championRole ? roles?.whyBotMayNeed2fa() : undefined),
      ...listed('Hidden names', hidden),
      ...listed('Banned', banned),
    ],
    foot: [BLANK, md`-# To change one, type \`/setup\` with \`counts\`, \`ping_role\` or \`champion_role\`.`],
    buttons: [
      ...button('Reset counts to auto', CLEAR.counts, counts !== SERVER_SETTINGS.empty.counts),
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
    void championRoles.tasks.run(guildId);
    const roles = now.pingRole || now.championRole ? await ServerRoles.read(guildId, services) : undefined;
    const label = await services.displayNames.fetch(guildId, [...now.hidden, ...now.banned], 'moderators');
    await interaction.reply(settingsPost(now, roles, label));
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
            description: "Whether members' own tournaments can count in the standings (auto), or never do",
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
      if (isForgotten) await championRoles.forget(guildId, userId);
    },
    begin: () => championRoles.tasks.begin(),
    stop: () => championRoles.tasks.stop(),
  };
}
