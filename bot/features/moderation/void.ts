// Taking a tournament out of the standings, and putting it back.
import { shorten } from '../../../core/text/words.js';
import { type CustomId, customId, TEXT_FIELD } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { type ComponentRoute, onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { md, type MessageLine, owned, timestamp } from '../../messages/markdown.js';
import { compose, type Post } from '../../messages/post.js';
import { SHORT_NAME_LENGTH } from '../../games/live-steps.js';
import { HiddenNames } from '../../members/hidden-names.js';
import { championOf, type FinishedTournament, withVoid } from '../../members/server.js';
import type { Services } from '../feature.js';

const LISTED = 10;
const ASK_TO_VOID = customId('void:ask', { id: TEXT_FIELD });
const VOID = customId('void:confirm', { id: TEXT_FIELD });
const UNDO_VOID = customId('void:undo', { id: TEXT_FIELD });

function describe(tournament: FinishedTournament, names: HiddenNames): MessageLine {
  const champion = championOf(tournament);
  return md`**${shorten(tournament.name, SHORT_NAME_LENGTH)}**, ${timestamp(tournament.at, 'f')}, won by ${owned(shorten(names.nameOf(champion), SHORT_NAME_LENGTH), champion.owner)}`;
}

export async function voidCommand(interaction: Interaction, { servers, settings }: Services): Promise<void> {
  const guildId = interaction.requireServer();
  await interaction.defer('asker');
  const [{ tournaments, season }, names] = await Promise.all([
    servers.of(guildId),
    HiddenNames.in(guildId, settings),
  ]);
  const latest = tournaments
    .filter((one) => one.season === season)
    .slice(-LISTED)
    .toReversed();
  if (latest.length === 0)
    throw new Declined(
      'No tournament has been played in this season. A season that has ended cannot be changed.',
    );
  await interaction.tell(
    compose({
      head: [md`**Which tournament shall I take out of the standings?**`],
      body: latest.map(
        (one, at) =>
          md`**${at + 1}** · ${describe(one, names)}${one.isVoid ? ' (void)' : one.counts ? '' : ' (not counted)'}`,
      ),
      buttons: latest.map(({ id, isVoid }, at) =>
        isVoid
          ? { label: `Undo ${at + 1}`, id: UNDO_VOID.write({ id }) }
          : { label: `Void ${at + 1}`, id: ASK_TO_VOID.write({ id }) },
      ),
      overflowName: 'tournaments.txt',
    }),
  );
}

/** These buttons are only ever on the private reply to `/moderate`, so whoever presses one may use that command. */
export function voidRoutes({ servers, settings }: Services): ComponentRoute[] {
  const route = (
    button: CustomId<{ id: string }>,
    isVoid: boolean | undefined,
    answer: (tournament: FinishedTournament, what: MessageLine) => Post,
  ): ComponentRoute =>
    onPress(button, async (interaction, { id }) => {
      const guildId = interaction.requireServer();
      await interaction.acknowledgePress();
      const names = await HiddenNames.in(guildId, settings);
      const server = await (isVoid === undefined
        ? servers.of(guildId)
        : servers.change(guildId, (stored) => withVoid(stored, id, isVoid)));
      const tournament = server.tournaments.find((one) => one.id === id && one.season === server.season);
      if (!tournament)
        throw new Declined(
          'That tournament can no longer be changed: its season has ended, or it is no longer among the latest.',
        );
      await interaction.rewritePressed(answer(tournament, describe(tournament, names)));
    });
  return [
    route(ASK_TO_VOID, undefined, ({ id, onlyChampionKnown }, what) => ({
      content:
        md`Void ${what}?\n${onlyChampionKnown ? 'It is older than my records of entrants, so only its title can be taken away. Its other points stay.' : 'Its points, title and picks will no longer count.'} You can undo this.`
          .markdown,
      buttons: [{ label: 'Confirm', id: VOID.write({ id }), look: 'Danger' }],
    })),
    route(VOID, true, ({ id }, what) => ({
      content: md`✅ Out of the standings: ${what}.`.markdown,
      buttons: [{ label: 'Undo', id: UNDO_VOID.write({ id }) }],
    })),
    route(UNDO_VOID, false, (_, what) => ({ content: md`✅ Back in the standings: ${what}.`.markdown })),
  ];
}
