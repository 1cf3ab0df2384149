import { describeOdds } from '../../core/duel/odds/narrate.js';
import type { InputFile } from '../../core/text/decode.js';
import { Declined } from '../errors.js';
import { noteLines, problemLines, refusalPost } from '../format/findings.js';
import { BLANK, md } from '../format/markdown.js';
import { compose } from '../format/post.js';
import { download } from './attachments.js';
import type { Interaction, Options } from './interaction.js';
import type { Services } from './services.js';

function requiredFile(options: Options, { fileOrigins }: Services): Promise<InputFile> {
  const attachment = options.attachment('file');
  if (!attachment) throw new Declined('Attach a file as `file`. `/help` has examples.');
  return download(attachment, fileOrigins);
}

export async function oddsCommand(
  interaction: Interaction,
  options: Options,
  services: Services,
): Promise<void> {
  services.quotas.reserveOdds(interaction);
  await interaction.defer('everyone');
  const answer = await services.functions.odds({
    roster: await requiredFile(options, services),
    strict: options.flag('strict'),
  });
  if (!answer.ok) return void (await interaction.reply(refusalPost(answer)));

  const body = describeOdds(answer.value).flatMap(({ title, entries }) => [
    BLANK,
    md`**${title}**`,
    ...entries.flatMap(([heading, ...details]) => [
      md`${heading}`,
      ...details.map((detail) => md`> ${detail}`),
    ]),
  ]);
  await interaction.reply(
    compose({
      head: [
        md`
📊 **The odds**
        `,
      ],
      body: [...noteLines(answer.value.notes), ...body],
      overflowName: 'odds.txt',
    }),
  );
}

export async function checkCommand(
  interaction: Interaction,
  options: Options,
  services: Services,
): Promise<void> {
  await interaction.defer('asker');
  const attached = options.attachment('session');
  const file = await requiredFile(options, services);
  const session = attached && (await download(attached, services.fileOrigins));
  const { verdict, problems, notes, understood } = await services.jobs.check(file, {
    session,
    strict: options.flag('strict'),
  });
  await interaction.reply(
    compose({
      head: [md`${problems.length > 0 ? '⚠️' : '✅'} **${verdict}**`],
      body: [...problemLines(problems), ...noteLines(notes), ...understood.map((line) => md`- ${line}`)],
      overflowName: 'check.txt',
    }),
  );
}
