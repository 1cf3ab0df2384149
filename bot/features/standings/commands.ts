import type { Interaction } from '../../discord/interaction.js';
import type { Router } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { md } from '../../format/markdown.js';
import type { MemberServices } from '../../members/member-services.js';
import { afterSeason } from '../../members/server.js';
import type { Servers } from '../../members/servers.js';
import { standingsPost, winnersLine } from './messages.js';

const NOT_STARTED = 'No tournament has counted in this season, so there is nothing to end.';

async function askToEnd(interaction: Interaction, guildId: string, servers: Servers): Promise<void> {
  await interaction.defer('asker');
  const server = await servers.of(guildId);
  const [ended] = afterSeason(server, server.season).pastWinners;
  if (ended.winners.length === 0) throw new Declined(NOT_STARTED);
  await interaction.tell({
    content:
      md`End season ${server.season}, with ${winnersLine(ended)} as its winner? The table starts again from nothing, and past winners are kept.`
        .markdown,
    buttons: [{ label: 'Confirm', id: `season:end:${server.season}`, look: 'Danger' }],
  });
}

async function endSeason(
  interaction: Interaction,
  guildId: string,
  season: number,
  servers: Servers,
): Promise<void> {
  await interaction.acknowledgePress();
  let wasMine = false;
  const server = await servers.change(guildId, (stored) => {
    wasMine ||= stored.season === season;
    return afterSeason(stored, season);
  });
  await interaction.rewritePressed({
    content: `Season ${season} ${wasMine ? 'is over' : 'had already ended'}.`,
  });
  const ended = server.pastWinners.find((past) => past.season === season);
  if (!wasMine || !ended?.winners.length) return;
  await interaction.announce({
    content:
      md`🏆 **Season ${season} is over**, won by ${winnersLine(ended)}. Season ${season + 1} starts now.`
        .markdown,
  });
}

export function routeStandings(router: Router, servers: Servers, { functions }: MemberServices): void {
  router.onCommand('standings', async (interaction) => {
    const guildId = interaction.requireServer();
    const userId = interaction.person.id;
    await interaction.defer('everyone');
    // The table is worth showing without its links.
    const [server, base] = await Promise.all([
      servers.of(guildId),
      functions.base(userId).catch(() => undefined),
    ]);
    await interaction.reply(standingsPost(server, userId, base));
  });
  router.onButton(['season'], (interaction, id) => {
    const guildId = interaction.requireServer();
    if (!interaction.memberMay('ManageGuild'))
      throw new Declined('Only a member with Manage Server can start a new season.');
    const [, action, season] = id.split(':');
    return action === 'ask'
      ? askToEnd(interaction, guildId, servers)
      : endSeason(interaction, guildId, Number(season), servers);
  });
}
