import { InteractionType } from 'discord.js';
import { explainFailure } from '../../discord/failures.js';
import type { Interaction } from '../../discord/interaction.js';
import type { Router } from '../../discord/router.js';
import { AnsweredElsewhere } from '../../errors.js';
import type { Services } from './services.js';

/** Handles one interaction, and never throws. */
export async function dispatch(
  interaction: Interaction,
  router: Router,
  { quotas, log }: Services,
): Promise<void> {
  try {
    if (interaction.event.type === InteractionType.ApplicationCommand) quotas.countCommand(interaction);
    await router.route(interaction);
  } catch (error) {
    if (error instanceof AnsweredElsewhere)
      log.warn('Another bot with this token answered first. Run only one.');
    else
      await interaction
        .tell(explainFailure(error, interaction, log))
        .catch((err: unknown) => log.warn({ playback: interaction.logId, err }, 'Could not answer.'));
  } finally {
    quotas.release(interaction);
  }
}
