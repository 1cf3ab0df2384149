import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { customId, TEXT_FIELD } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import type { FinishedGame, NamedWizard } from '../../members/finished-game.js';
import { HiddenNames } from '../../members/hidden-names.js';
import { fullyKnownTournaments } from '../../members/server.js';
import { type MessageLine, owned } from '../../messages/markdown.js';
import { compose } from '../../messages/post.js';
import type { Feature, Services } from '../feature.js';
import type { SignUps } from '../tournaments/sign-ups.js';
import { myMatchLine, type Shown, unshownRoundLines } from './words.js';

const MY_MATCH = customId('my-match', { id: TEXT_FIELD });
const NOT_PLAYING =
  'You are not playing in this tournament. From the quarter-finals on, anyone can back a side.';
const NOT_KNOWN = 'That tournament is over. If you played in it, `/wizard` has your latest results.';

interface Progress {
  resultUrl: string;
  entrants: NamedWizard[];
  shown: Shown;
  /** As the channel is shown them, while it plays. */
  wizards?: Competitor[];
  finished?: FinishedGame;
}

export function myMatchFeature({ playbacks, servers, settings, games }: Services, signUps: SignUps): Feature {
  signUps.additions.push(({ id }) => ({ stageButtons: [{ label: 'My match', id: MY_MATCH.write({ id }) }] }));

  /** From its playback while it plays, and afterwards from the stored facts. */
  async function progressOf(id: string, guildId: string): Promise<Progress | undefined> {
    const setup = signUps.messages.get(id)?.setup;
    const playback = playbacks.get(setup?.start?.playbackId ?? '')?.playback;
    if (setup && playback) {
      const { cursor, resultUrl } = playback;
      const opened = 'chapter' in cursor ? cursor.chapter + 1 : cursor.at === 'ending' ? Infinity : 0;
      const entrants = setup.players.map(({ owner, wizard }) => ({ owner, wizard: wizard.name }));
      const wizards = setup.players.map(({ wizard }) => wizard);
      return {
        resultUrl,
        entrants,
        wizards,
        shown: { opened, closed: cursor.at === 'closed' ? opened : opened - 1 },
      };
    }
    const finished = fullyKnownTournaments(await servers.of(guildId)).find((one) => one.id === id);
    return (
      finished && {
        resultUrl: `/results/${finished.resultId}`,
        entrants: finished.entrants,
        finished,
        shown: { opened: Infinity, closed: Infinity },
      }
    );
  }

  async function tell(interaction: Interaction, { id }: { id: string }): Promise<void> {
    const guildId = interaction.requireServer();
    const userId = interaction.person.id;
    await interaction.defer('asker');
    const [progress, names] = await Promise.all([progressOf(id, guildId), HiddenNames.in(guildId, settings)]);
    const position = progress?.entrants.findIndex(({ owner }) => owner === userId) ?? -1;
    if (!progress || position === -1)
      throw new Declined(progress && progress.shown.opened < Infinity ? NOT_PLAYING : NOT_KNOWN);
    const who = (other: number): MessageLine =>
      owned(names.nameOf(progress.entrants[other]), progress.entrants[other].owner);
    const outline = await games.use({ resultUrl: progress.resultUrl, turnId: userId }, async (game) =>
      game.outline?.(),
    );
    if (!outline) throw new Declined(NOT_KNOWN);
    const { shown, wizards = outline.tournament.competitors, finished } = progress;
    const renamed = { ...outline, tournament: { ...outline.tournament, competitors: wizards } };
    // The stored result may have names that have been hidden since.
    const body = !finished || names.mayLink(finished) ? unshownRoundLines(renamed, position, shown) : [];
    await interaction.tell(
      compose({ head: [myMatchLine(outline, position, shown, who)], body, overflowName: 'rounds.txt' }),
    );
  }

  return { commands: [], components: [onPress(MY_MATCH, tell)] };
}
