import { paint } from '../../../core/chart/palette.js';
import type { Interaction } from '../../discord/interaction.js';
import { onPress } from '../../discord/router.js';
import { md } from '../../messages/markdown.js';
import { isSameCursor } from '../../playback/cursor.js';
import type { Feature, Services } from '../feature.js';
import { withPick } from '../tournaments/picks.js';
import { saveWithRetries } from '../tournaments/saving.js';
import type { SignUp } from '../tournaments/sign-up.js';
import type { SignUps } from '../tournaments/sign-ups.js';
import { BACK, bestPickersLines, faceOffOf, namedPickerIds } from './messages.js';

const TOO_LATE = 'Too late: the picks for that match have closed. Any pick that you made in time stands.';

/** A tournament's picks that arrived in time, and are still being saved. */
interface Saving {
  saves: Set<Promise<unknown>>;
  /** The chapter whose face-off has ended, though the next message may not be there yet. */
  closed?: number;
}

export function picksFeature(shared: Services, signUps: SignUps): Feature {
  const services = { ...shared, signUps };
  const { playbacks, members, displayNames } = services;
  /** By playback id. None of this is stored, so after a restart in a face-off, its picks are open again. */
  const saving = new Map<string, Saving>();
  function savingFor(playbackId: string): Saving {
    const found = saving.get(playbackId) ?? { saves: new Set() };
    saving.set(playbackId, found);
    return found;
  }

  signUps.additions.push((signUp) => ({
    faceOff: faceOffOf(signUp),
    endingLines: async () => bestPickersLines(signUp, displayNames.labelIn(signUp.guildId)),
  }));
  playbacks.listen(async ({ id }, event) => {
    if (event.kind === 'game ends') saving.delete(id);
    if (event.kind === 'face-off opens') savingFor(id).closed = undefined;
    if (event.kind !== 'face-off ends') return;
    savingFor(id).closed = event.chapter;
    // Round 1 waits for these, so that it shows every pick that is confirmed.
    await Promise.allSettled(savingFor(id).saves);
    // After a restart, the names of those who picked before it are no longer in memory.
    const signUp = signUps.playedBy({ id });
    if (signUp) void displayNames.fetch(signUp.guildId, namedPickerIds(signUp));
  });

  async function back(
    interaction: Interaction,
    signUp: SignUp,
    pick: { chapter: number; a: number; b: number; side: number },
  ): Promise<void> {
    const { chapter, a, b, side } = pick;
    const userId = interaction.person.id;
    const runner = playbacks.get(signUp.setup?.start?.playbackId ?? '');
    const deferring = interaction.defer('asker');
    if (runner?.isUnsure) await Promise.all([deferring, runner.caughtUp()]);

    // Whether it is in time is settled now, however long saving it takes.
    const isOpen =
      runner?.isLive &&
      isSameCursor(runner.playback.cursor, { at: 'face-off', chapter }) &&
      savingFor(runner.playback.id).closed !== chapter;
    if (!isOpen) return deferring.then(() => interaction.tell(TOO_LATE));
    const { saves } = savingFor(runner.playback.id);
    // A member's document has one queue, so their presses are saved in order, and the last one stands.
    const save = members.noteServer(userId, signUp.guildId).then(() =>
      saveWithRetries(services, signUp.id, (stored) => ({
        ...stored,
        picks: withPick(stored.picks, [a, b], userId, side),
      })),
    );
    saves.add(save);
    await Promise.allSettled([deferring, save.finally(() => saves.delete(save))]);
    const [, after] = await Promise.all([deferring, save]);
    const wizard = after?.setup?.players[[a, b][side]].wizard;
    await interaction.tell(
      wizard
        ? md`✅ You back ${paint(side).square} **${wizard.name}**. You can change that until round 1.`
            .markdown
        : TOO_LATE,
    );
  }

  return {
    commands: [],
    components: [
      onPress(BACK, (interaction, { id, ...pick }) => {
        const signUp = signUps.messages.get(id);
        return signUp ? back(interaction, signUp, pick) : interaction.tell(TOO_LATE);
      }),
    ],
  };
}
