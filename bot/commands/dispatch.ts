import { type APIInteraction, ApplicationCommandType, InteractionType } from 'discord.js';
import { apology, Declined, Outage } from '../errors.js';
import { readForm } from './form.js';
import { helpCommand } from './help.js';
import { checkCommand, oddsCommand } from './inspect.js';
import { Interaction, Options } from './interaction.js';
import { play, playCommand } from './play.js';
import type { Services } from './services.js';
import { pressButton, resumeCommand } from './steer.js';

const OUTAGE =
  'Sorry, I cannot reach a service that I need. Nothing was started. Please try again in a minute.';

function runCommand(
  name: string,
  interaction: Interaction,
  options: Options,
  services: Services,
): Promise<void> {
  services.quotas.countCommand(interaction);
  switch (name) {
    case 'battle':
    case 'session':
      return playCommand(name, interaction, options, services);
    case 'odds':
      return oddsCommand(interaction, options, services);
    case 'check':
      return checkCommand(interaction, options, services);
    case 'resume':
      return resumeCommand(interaction, services);
    case 'help':
      return helpCommand(interaction);
    default:
      throw new Declined('I do not know that command. `/help` lists mine.');
  }
}

async function route(interaction: Interaction, services: Services): Promise<void> {
  const { event } = interaction;
  if (
    event.type === InteractionType.ApplicationCommand &&
    event.data.type === ApplicationCommandType.ChatInput
  ) {
    await runCommand(event.data.name, interaction, new Options(event.data), services);
  } else if (event.type === InteractionType.MessageComponent) {
    await pressButton(interaction, event.data.custom_id, services);
  } else if (event.type === InteractionType.ModalSubmit) {
    const { request, files } = readForm(event.data);
    await play(interaction, request, () => Promise.resolve(files), services);
  }
}

/** Handles one interaction. This is the one place where errors become replies, and it never throws. */
export async function dispatch(event: APIInteraction, services: Services): Promise<void> {
  const interaction = new Interaction(event, services.rest);
  try {
    await route(interaction, services);
  } catch (err) {
    const context = { playback: interaction.logId };
    if (!(err instanceof Declined)) services.log.error({ ...context, err }, 'A command failed.');
    const words =
      err instanceof Declined
        ? err.message
        : err instanceof Outage
          ? `${OUTAGE} (\`${interaction.logId}\`)`
          : apology(interaction.logId);
    await interaction
      .tell(words)
      .catch((error: unknown) => services.log.warn({ ...context, err: error }, 'Could not answer.'));
  } finally {
    services.quotas.release(interaction);
  }
}
