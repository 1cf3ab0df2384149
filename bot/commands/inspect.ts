import type { OddsAnswer } from '../../core/api/answers.js';
import { describeOdds } from '../../core/odds/narrate.js';
import type { InputFile } from '../../core/text/decode.js';
import { download } from '../discord/attachments.js';
import { CommandOptions, type Interaction } from '../discord/interaction.js';
import { Declined } from '../errors.js';
import { noteLines, problemLines, refusalPost } from '../format/findings.js';
import { BLANK, md } from '../format/markdown.js';
import { compose, type Post } from '../format/post.js';
import { gameParts, typedOptions } from './options.js';
import type { Services } from './services.js';

function requiredFile(typed: CommandOptions, { fileOrigins }: Services): Promise<InputFile> {
  const attachment = typed.attachment('file');
  if (!attachment) throw new Declined('Attach a file as `file`. `/help` has examples.');
  return download(attachment, fileOrigins);
}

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
    body: [...noteLines(odds.notes), ...sections],
    overflowName: 'odds.txt',
  });
}

export async function oddsCommand(
  interaction: Interaction,
  typed: CommandOptions,
  services: Services,
): Promise<void> {
  services.quotas.reserveOdds(interaction);
  await interaction.defer('everyone');
  const answer = await services.functions.odds({
    roster: await requiredFile(typed, services),
    ...gameParts('odds', typedOptions('odds', typed)),
  });
  await interaction.reply(answer.ok ? oddsPost(answer.value) : refusalPost(answer));
}

export async function checkCommand(
  interaction: Interaction,
  typed: CommandOptions,
  services: Services,
): Promise<void> {
  await interaction.defer('asker');
  const attached = typed.attachment('session');
  const file = await requiredFile(typed, services);
  const session = attached && (await download(attached, services.fileOrigins));
  const { verdict, problems, notes, understood } = await services.jobs.check(file, {
    session,
    ...gameParts('check', typedOptions('check', typed)),
  });
  await interaction.reply(
    compose({
      head: [md`${problems.length > 0 ? '⚠️' : '✅'} **${verdict}**`],
      body: [...problemLines(problems), ...noteLines(notes), ...understood.map((line) => md`- ${line}`)],
      overflowName: 'check.txt',
    }),
  );
}
