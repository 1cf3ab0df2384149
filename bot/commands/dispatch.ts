import { type APIInteraction, InteractionType } from 'discord.js';
import { Interaction } from '../discord/interaction.js';
import { Router } from '../discord/router.js';
import { apology, Declined, isOutage } from '../errors.js';
import type { Services } from './services.js';

const OUTAGE =
  'Sorry, I cannot reach a service that I need. Nothing was started. Please try again in a minute.';

/** Handles one interaction. This is the one place where errors become replies, and it never throws. */
export async function dispatch(event: APIInteraction, router: Router, services: Services): Promise<void> {
  const interaction = new Interaction(event, services.rest);
  try {
    if (event.type === InteractionType.ApplicationCommand) services.quotas.countCommand(interaction);
    await router.route(interaction);
  } catch (err) {
    const context = { playback: interaction.logId };
    if (!(err instanceof Declined)) services.log.error({ ...context, err }, 'A command failed.');
    const words =
      err instanceof Declined
        ? err.message
        : isOutage(err)
          ? `${OUTAGE} (\`${interaction.logId}\`)`
          : apology(interaction.logId);
    await interaction
      .tell(words)
      .catch((error: unknown) => services.log.warn({ ...context, err: error }, 'Could not answer.'));
  } finally {
    services.quotas.release(interaction);
  }
}
