import { customId, TEXT_FIELD } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { type MessageLine, owned } from '../../format/markdown.js';
import type { NamedWizard } from '../../members/finished-game.js';
import { HiddenNames } from '../../members/hidden-names.js';
import type { Feature, Services } from '../feature.js';
import type { SignUps } from '../tournaments/sign-ups.js';
import { myMatchLine, type Shown } from './words.js';

const MY_MATCH = customId('my-match', { id: TEXT_FIELD });
const NOT_PLAYING =
  'You are not playing in this tournament. From the quarter-finals on, anyone can back a side.';
const NOT_KNOWN = 'That tournament is over, and I have no record of you in it.';

interface Progress {
  resultUrl: string;
  entrants: NamedWizard[];
  shown: Shown;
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
      return { resultUrl, entrants, shown: { opened, closed: cursor.at === 'closed' ? opened : opened - 1 } };
    }
    const finished = (await servers.of(guildId)).tournaments.find((one) => one.id === id && !one.isCarried);
    return (
      finished && {
        resultUrl: `/results/${finished.resultId}`,
        entrants: finished.entrants,
        shown: { opened: Infinity, closed: Infinity },
      }
    );
  }

  async function tell(interaction: Interaction, { id }: { id: string }): Promise<void> {
    const [guildId, userId] = [interaction.requireServer(), interaction.person.id];
    await interaction.defer('asker');
    const [progress, names] = await Promise.all([progressOf(id, guildId), HiddenNames.in(guildId, settings)]);
    const position = progress?.entrants.findIndex(({ owner }) => owner === userId) ?? -1;
    if (!progress || position === -1)
      throw new Declined(progress && progress.shown.opened < Infinity ? NOT_PLAYING : NOT_KNOWN);
    const who = (other: number): MessageLine =>
      owned(names.nameOf(progress.entrants[other]), progress.entrants[other].owner);
    const outline = await games.use({ resultUrl: progress.resultUrl, hostId: userId }, async (game) =>
      game.outline?.(),
    );
    await interaction.tell(
      outline ? myMatchLine(outline, position, progress.shown, who).markdown : NOT_KNOWN,
    );
  }

  return { commands: [], components: [onPress(MY_MATCH, tell)] };
}
