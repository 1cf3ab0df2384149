import { slashCommand } from '../../discord/command.js';
import { customId, NUMBER_FIELD } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { md } from '../../format/markdown.js';
import { afterSeason, serverWithout } from '../../members/server.js';
import type { Servers } from '../../members/servers.js';
import type { Feature, Services } from '../feature.js';
import { NEW_SEASON, standingsPost, winnersLine } from './messages.js';

const END_SEASON = customId('season:end', { season: NUMBER_FIELD });
const NOT_STARTED = 'No tournament has counted in this season, so there is nothing to end.';

/** The server's id. Throws unless the member may end its season. */
function managedServer(interaction: Interaction): string {
  if (!interaction.memberMay('ManageGuild'))
    throw new Declined('Only a member with Manage Server can start a new season.');
  return interaction.requireServer();
}

async function askToEnd(interaction: Interaction, servers: Servers): Promise<void> {
  const guildId = managedServer(interaction);
  await interaction.defer('asker');
  const server = await servers.of(guildId);
  const [ended] = afterSeason(server, server.season).pastWinners;
  if (ended.winners.length === 0) throw new Declined(NOT_STARTED);
  await interaction.tell({
    content:
      md`End season ${server.season}, with ${winnersLine(ended)} as its winner? The table starts again from nothing, and past winners are kept.`
        .markdown,
    buttons: [{ label: 'Confirm', id: END_SEASON.write({ season: server.season }), look: 'Danger' }],
  });
}

async function endSeason(interaction: Interaction, season: number, servers: Servers): Promise<void> {
  const guildId = managedServer(interaction);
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

export function standingsFeature({ servers, functions }: Services): Feature {
  return {
    commands: [
      slashCommand({
        name: 'standings',
        description: "This server's table, and its latest tournaments",
        isForServers: true,
        async run(interaction) {
          const guildId = interaction.requireServer();
          const userId = interaction.person.id;
          await interaction.defer('everyone');
          // The table is worth showing without its links.
          const [server, base] = await Promise.all([
            servers.of(guildId),
            functions.base(userId).catch(() => undefined),
          ]);
          await interaction.reply(standingsPost(server, userId, base));
        },
      }),
    ],
    components: [
      onPress(NEW_SEASON, (interaction) => askToEnd(interaction, servers)),
      onPress(END_SEASON, (interaction, { season }) => endSeason(interaction, season, servers)),
    ],
    forgetInServer: (userId, guildId) => servers.amend(guildId, (server) => serverWithout(userId, server)),
  };
}
