import type { APIAttachment } from 'discord.js';
import type { InputFile } from '../../../core/text/decode.js';
import { describeBalance, describeNewHitPoints } from '../../../core/wizards/odds/narrate-balance.js';
import type { Interaction } from '../../discord/interaction.js';
import { Declined } from '../../errors.js';
import { noteLines, problemLines, refusalPost } from '../../messages/findings.js';
import { md } from '../../messages/markdown.js';
import { compose, textFile } from '../../messages/post.js';
import type { FileServices } from './file-services.js';
import { gameParts, typedOptions } from './options.js';
import { attachedUploads } from './uploads.js';

export async function tellBalance(
  interaction: Interaction,
  roster: InputFile,
  { quotas, jobsFor }: FileServices,
): Promise<void> {
  quotas.countCommand(interaction);
  quotas.reserveOdds(interaction);
  await interaction.defer('everyone');
  const reading = await jobsFor(interaction.person.id).balance(roster);
  if (!reading.ok) {
    await interaction.reply(refusalPost(reading));
    return;
  }
  const balance = reading.value;
  const name = `balanced.${/\.(csv|tsv)$/i.exec(roster.name)?.[1].toLowerCase() ?? 'txt'}`;
  await interaction.reply(
    compose({
      head: [md`⚖️ ${describeBalance(balance).join(' ')}`],
      body: [
        ...noteLines(reading.notes.filter(({ line }) => line === null)),
        ...describeNewHitPoints(balance).map((line) => md`- ${line}`),
      ],
      foot: [md`-# Attach ${name} to \`/battle\` to play it.`],
      files: [textFile(name, balance.text)],
      overflowName: 'changes.txt',
    }),
  );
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
