import { slashCommand } from '../../discord/command.js';
import { customId, NUMBER_FIELD } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { md } from '../../messages/markdown.js';
import { HiddenNames } from '../../members/hidden-names.js';
import { afterSeason, seasonTable } from '../../members/season.js';
import { type Server } from '../../members/server.js';
import type { Feature, Services } from '../feature.js';
import { bestPickerIds, NEW_SEASON, seasonEndPost, standingsPost, winnersLine } from './messages.js';

const END_SEASON = customId('season:end', { season: NUMBER_FIELD });
const NOT_STARTED = 'No tournament has counted in this season, so there is nothing to end.';

/** The server's id. Throws unless the member may end its season. */
function managedServer(interaction: Interaction): string {
  if (!interaction.memberMay('ManageGuild'))
    throw new Declined('Only a member with Manage Server can start a new season.');
  return interaction.requireServer();
}

async function askToEnd(interaction: Interaction, { servers, settings }: Services): Promise<void> {
  const guildId = managedServer(interaction);
  await interaction.defer('asker');
  const [server, names] = await Promise.all([servers.of(guildId), HiddenNames.in(guildId, settings)]);
  const winners = seasonTable(server).filter(({ place }) => place === 1);
  if (winners.length === 0) throw new Declined(NOT_STARTED);
  await interaction.tell({
    content:
      md`End season ${server.season}, with ${winnersLine(winners, names)} as its winner? I will post the final table, and start a new one from nothing. This cannot be undone.`
        .markdown,
    buttons: [{ label: 'Confirm', id: END_SEASON.write({ season: server.season }), look: 'Danger' }],
  });
}

async function endSeason(
  interaction: Interaction,
  season: number,
  { servers, settings, displayNames }: Services,
): Promise<void> {
  const guildId = managedServer(interaction);
  await interaction.acknowledgePress();
  const names = await HiddenNames.in(guildId, settings);
  // Set only if it is this press that ends the season.
  let ended: Server | undefined;
  await servers.change(guildId, (stored) => {
    if (stored.season === season) ended = stored;
    return afterSeason(stored, season);
  });
  if (ended && seasonTable(ended).length > 0) {
    const label = await displayNames.fetch(guildId, bestPickerIds(ended));
    await interaction.announce(seasonEndPost(ended, names, label));
  }
  await interaction.rewritePressed({
    content: `Season ${season} ${ended ? 'is over' : 'had already ended'}.`,
  });
}

async function standingsCommand(
  interaction: Interaction,
  { records, settings, functions, displayNames }: Services,
): Promise<void> {
  const guildId = interaction.requireServer();
  const userId = interaction.person.id;
  await interaction.defer('everyone');
  const [games, names, base] = await Promise.all([
    records.of(guildId),
    HiddenNames.in(guildId, settings),
    // The table is worth showing without its links.
    functions.base(userId).catch(() => undefined),
  ]);
  const label = await displayNames.fetch(guildId, bestPickerIds(games.server));
  const mayEndSeason = interaction.memberMay('ManageGuild');
  await interaction.reply(standingsPost(games, names, { userId, base, label, mayEndSeason }));
}

export function standingsFeature(services: Services): Feature {
  return {
    commands: [
      slashCommand({
        name: 'standings',
        description: "This server's table, its duel ladder and its latest tournaments",
        isForServers: true,
        run: (interaction) => standingsCommand(interaction, services),
      }),
    ],
    components: [
      onPress(NEW_SEASON, (interaction) => askToEnd(interaction, services)),
      onPress(END_SEASON, (interaction, { season }) => endSeason(interaction, season, services)),
    ],
    changeInServer: (guildId, change) => services.records.changeMember(guildId, change),
  };
}
