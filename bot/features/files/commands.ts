import type { APIAttachment } from 'discord.js';
import type { Refusal } from '../../../core/text/problems.js';
import { ARROW } from '../../discord/arrow.js';
import { slashCommand } from '../../discord/command.js';
import { explainFailure } from '../../discord/failures.js';
import type { FilledForm } from '../../discord/forms.js';
import type { Interaction } from '../../discord/interaction.js';
import { requirePermissions } from '../../discord/permissions.js';
import { onForm, onPress } from '../../discord/router.js';
import { AnsweredElsewhere, Declined } from '../../errors.js';
import { refusalPost } from '../../messages/findings.js';
import type { Post } from '../../messages/post.js';
import type { Feature, Services } from '../feature.js';
import { encounterCommand, encounterFormRoute } from './encounter.js';
import type { FileRequest } from './file-commands.js';
import type { FileServices } from './file-services.js';
import { FILE_FORM, formFor, mistakesIn, requestIn, uploadsIn } from './form.js';
import { checkCommand, tellBalance } from './inspect.js';
import { BALANCE_IT, KeptFiles } from './kept-files.js';
import { oddsRoutes, tellOdds } from './odds.js';
import { slashOptions, typedOptions } from './options.js';
import { play } from './play.js';
import { requireNoHate } from './screening.js';
import { attachedUploads, type PendingUploads, UploadTurns } from './uploads.js';

/** Does what was asked, and replies. If the files are refused, it returns why, and the caller must still reply. */
function perform(
  interaction: Interaction,
  request: FileRequest,
  uploads: PendingUploads,
  services: FileServices,
): Promise<Refusal | undefined> {
  requireNoHate(interaction, 'The seed', [request.seed]);
  return (request.command === 'odds' ? tellOdds : play)(interaction, request, uploads, services);
}

/** Whatever goes wrong, what was typed is given back. */
async function submitForm(
  interaction: Interaction,
  form: FilledForm,
  request: FileRequest,
  services: FileServices,
): Promise<void> {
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

const fileOption = (description: string): { type: 'Attachment'; description: string } => ({
  type: 'Attachment',
  description,
});

/** The commands that play or inspect a file, with their forms. */
export function filesFeature(shared: Services): Feature {
  const services = { ...shared, keptFiles: new KeptFiles(), uploadTurns: new UploadTurns() };

  /** Uses the attached files. Without any, it opens a form. */
  async function run(
    interaction: Interaction,
    command: FileRequest['command'],
    typed: Record<string, unknown>,
    attachments: Record<string, APIAttachment | undefined>,
  ): Promise<void> {
    const request = { command, ...typedOptions(command, typed) };
    const fileNames = Object.values(attachments).flatMap((attachment) => attachment?.filename ?? []);
    requireNoHate(interaction, "The file's name", fileNames);
    if (fileNames.length > 0) {
      const refused = await perform(
        interaction,
        request,
        attachedUploads(attachments, services.fileOrigins),
        services,
      );
      if (refused) await interaction.reply(refusalPost(refused));
    } else {
      if (command !== 'odds') requirePermissions(interaction.event, { newThread: request.thread });
      await interaction.openForm(formFor(request));
    }
  }

  return {
    commands: [
      slashCommand({
        name: 'battle',
        description: 'Play a tournament of wizards, round by round',
        help: {
          section: 'files',
          text: `📄 **\`/battle\`**: a tournament from a file like wizards.txt. React ${ARROW} for each round.`,
        },
        options: {
          file: fileOption('The roster. Leave it out to type one in a form'),
          ...slashOptions('battle'),
        },
        run: (interaction, typed) => run(interaction, 'battle', typed, { roster: typed.file }),
      }),
      encounterCommand(services),
      slashCommand({
        name: 'session',
        description: "Play a party's free-for-all, round by round",
        help: {
          section: 'files',
          text: '🎲 **`/session`**: plays one, from characters.txt.',
        },
        options: {
          characters: fileOption('characters.txt. Leave it out to type it in a form'),
          session: fileOption('session.txt. Leave it out to let the dice play'),
          ...slashOptions('session'),
        },
        run(interaction, { characters, session, ...typed }) {
          if (session && !characters)
            throw new Declined('A session needs its party. Attach characters.txt as `characters` too.');
          return run(interaction, 'session', typed, { characters, session });
        },
      }),
      slashCommand({
        name: 'odds',
        description: "Who would win: exact chances and advice for a roster, or a party's odds",
        help: { section: 'more', text: '`/odds` tells who would win.' },
        options: {
          file: fileOption('A roster or a party. Leave it out to type one in a form'),
          ...slashOptions('odds'),
        },
        run: (interaction, typed) => run(interaction, 'odds', typed, { roster: typed.file }),
      }),
      slashCommand({
        name: 'check',
        description: 'Check a file for problems. Only you see the answer',
        help: { section: 'more', text: '`/check` finds mistakes.' },
        isPrivate: true,
        options: {
          file: { ...fileOption('A roster, or characters.txt'), required: true },
          session: fileOption('session.txt, to check against the characters'),
          ...slashOptions('check'),
        },
        run: (interaction, typed) => checkCommand(interaction, typed, services),
      }),
    ],
    components: [
      onForm(FILE_FORM, (interaction, form, id) =>
        submitForm(interaction, form, requestIn(form, id), services),
      ),
      onPress(BALANCE_IT, (interaction, { id }) =>
        tellBalance(interaction, services.keptFiles.roster(id), services),
      ),
      ...oddsRoutes(services),
      encounterFormRoute(services),
    ],
  };
}
