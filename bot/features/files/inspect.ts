import type { APIAttachment } from 'discord.js';
import type { OddsAnswer } from '../../../core/api/answers.js';
import { describeOdds, notesBeside } from '../../../core/api/odds.js';
import type { Refusal } from '../../../core/text/problems.js';
import type { Interaction } from '../../discord/interaction.js';
import { Declined } from '../../errors.js';
import { noteLines, problemLines } from '../../format/findings.js';
import { BLANK, md } from '../../format/markdown.js';
import { compose, type Post } from '../../format/post.js';
import type { FileRequest, FileServices, PendingUploads } from './file-commands.js';
import { gameParts, typedOptions } from './options.js';
import { attachedUploads } from './uploads.js';

function oddsPost(odds: OddsAnswer): Post {
  const sections = describeOdds(odds).flatMap(({ title, entries }) => [
    BLANK,
    md`**${title}**`,
    ...entries.flatMap(([heading, ...details]) => [
      md`${heading}`,
      ...details.map((detail) => md`> ${detail}`),
    ]),
  ]);
  return compose({
    head: [md`📊 **The odds**`],
    body: [...noteLines(notesBeside(odds, odds.notes)), ...sections],
    overflowName: 'odds.txt',
  });
}

export async function tellOdds(
  interaction: Interaction,
  request: FileRequest,
  uploads: PendingUploads,
  { quotas, uploadTurns, functions, playIt }: FileServices,
): Promise<Refusal | undefined> {
  const userId = interaction.person.id;
  quotas.reserveOdds(interaction);
  await interaction.defer('everyone');
  const { answer, buttons } = await uploadTurns.take(userId, uploads, async ({ roster }) => {
    const given = await functions.odds({ roster, ...gameParts('odds', request) }, userId);
    return {
      answer: given,
      buttons: roster && given.ok && 'teams' in given.value ? [playIt.buttonFor(roster, request)] : [],
    };
  });
  if (!answer.ok) return answer;
  await interaction.reply({ ...oddsPost(answer.value), buttons });
  return undefined;
}

export async function checkCommand(
  interaction: Interaction,
  typed: Record<'file' | 'session', APIAttachment | undefined>,
  { uploadTurns, fileOrigins, jobsFor }: FileServices,
): Promise<void> {
  const userId = interaction.person.id;
  await interaction.defer('asker');
  const uploads = attachedUploads({ file: typed.file, session: typed.session }, fileOrigins);
  const { verdict, problems, notes, understood } = await uploadTurns.take(
    userId,
    uploads,
    ({ file, session }) => {
      if (!file) throw new Declined('Attach a file as `file`. `/help` has examples.');
      return jobsFor(userId).check(file, { session, ...gameParts('check', typedOptions('check', typed)) });
    },
  );
  await interaction.reply(
    compose({
      head: [md`${problems.length > 0 ? '⚠️' : '✅'} **${verdict}**`],
      body: [...problemLines(problems), ...noteLines(notes), ...understood.map((line) => md`- ${line}`)],
      overflowName: 'check.txt',
    }),
  );
}
