import type { Refusal } from '../../../core/text/problems.js';
import type { CommandOptions } from '../../discord/command-options.js';
import { explainFailure } from '../../discord/failures.js';
import type { FilledForm } from '../../discord/forms.js';
import type { Interaction } from '../../discord/interaction.js';
import { requirePermissions } from '../../discord/permissions.js';
import type { Router } from '../../discord/router.js';
import { AnsweredElsewhere, Declined } from '../../errors.js';
import { refusalPost } from '../../format/findings.js';
import type { Post } from '../../format/post.js';
import { BUTTON_ACTIONS } from '../../playback/controls.js';
import { pressButton, resumeCommand } from '../controls/commands.js';
import { helpCommand } from '../help/commands.js';
import { FILE_COMMANDS, type FileRequest, type PendingUploads } from './file-commands.js';
import { FORM_PREFIXES, formFor, mistakesIn, requestIn, uploadsIn } from './form.js';
import { checkCommand, tellOdds } from './inspect.js';
import { typedOptions } from './options.js';
import { play } from './play.js';
import type { Services } from './services.js';
import { attachedUploads } from './uploads.js';

/** Does what was asked, and replies. If the files are refused, it returns why, and the reply is still owed. */
function perform(
  interaction: Interaction,
  request: FileRequest,
  uploads: PendingUploads,
  services: Services,
): Promise<Refusal | undefined> {
  return (request.command === 'odds' ? tellOdds : play)(interaction, request, uploads, services);
}

async function fileCommand(
  command: FileRequest['command'],
  interaction: Interaction,
  typed: CommandOptions,
  services: Services,
): Promise<void> {
  const request = { command, ...typedOptions(command, typed) };
  const slots = FILE_COMMANDS[command].files;
  const attachments = Object.fromEntries(slots.map(({ option, part }) => [part, typed.attachment(option)]));
  if (attachments[slots[0].part]) {
    const refused = await perform(
      interaction,
      request,
      attachedUploads(attachments, services.fileOrigins),
      services,
    );
    if (refused) await interaction.reply(refusalPost(refused));
    return;
  }
  if (Object.values(attachments).some(Boolean))
    throw new Declined('A session needs its party. Attach characters.txt as `characters` too.');
  if (command !== 'odds') requirePermissions(interaction.event, { newThread: request.thread });
  await interaction.openForm(formFor(request));
}

/** Whatever goes wrong, what was typed is given back. */
async function fileForm(interaction: Interaction, form: FilledForm, services: Services): Promise<void> {
  const request = requestIn(form);
  const files = uploadsIn(form, request);
  const refuse = (why: Post): Promise<void> =>
    services.fixIt.refuse(interaction, why, formFor(request), form);
  try {
    const refused =
      mistakesIn(files, request) ??
      (await perform(interaction, request, { bytes: 0, fetch: async () => files }, services));
    if (refused) await refuse(refusalPost(refused));
  } catch (error) {
    if (error instanceof AnsweredElsewhere) throw error;
    await refuse({ content: explainFailure(error, interaction, services.log) });
  }
}

/** Routes the commands that play or inspect a file, with their forms and buttons. */
export function routeFileGames(router: Router, services: Services): void {
  for (const command of ['battle', 'session', 'odds'] as const)
    router.onCommand(command, (interaction, typed) => fileCommand(command, interaction, typed, services));
  router.onForm(FORM_PREFIXES, (interaction, form) => fileForm(interaction, form, services));
  router.onButton(['playit'], async (interaction, id) => {
    const { request, uploads } = services.playIt.pressed(id);
    services.quotas.countCommand(interaction);
    const refused = await play(interaction, request, uploads, services);
    if (refused) await interaction.reply(refusalPost(refused));
  });
  router.onCommand('check', (interaction, typed) => checkCommand(interaction, typed, services));
  router.onCommand('resume', (interaction) => resumeCommand(interaction, services));
  router.onCommand('help', (interaction) => helpCommand(interaction, services));
  router.onButton(BUTTON_ACTIONS, (interaction, id) => pressButton(interaction, id, services));
}
