// The odds of a file or of an encounter, and the buttons under them that change the fight or play it.
import { ENCOUNTER_FILE, foesIn } from '../../../core/api/encounter.js';
import { readOptions } from '../../../core/api/options.js';
import { fileOfText } from '../../../core/text/file-text.js';
import type { Refusal } from '../../../core/text/problems.js';
import { shorten } from '../../../core/text/words.js';
import { customId, NUMBER_FIELD, TEXT_FIELD } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { type ComponentRoute, onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import type { Button } from '../../messages/buttons.js';
import { refusalPost } from '../../messages/findings.js';
import { md, type MessageLine, unescaped, verbatim } from '../../messages/markdown.js';
import type { FileRequest } from './file-commands.js';
import type { FileServices } from './file-services.js';
import { BALANCE_IT, type KeptFile } from './kept-files.js';
import { oddsPost } from './odds-post.js';
import { DISCORD_OPTIONS, gameParts } from './options.js';
import { play } from './play.js';
import { screenUploads } from './screening.js';
import type { PendingUploads } from './uploads.js';

/** In place of a kept file's id: the message itself says the fight. */
const IN_MESSAGE = 'said';
const FIGHT_MARK = '-# ⚔️ ';
const MAX_CHOICES = 25;
const MAX_LABEL_NAME_LENGTH = 60;

const PLAY_IT = customId('playit', { id: TEXT_FIELD });
const ASK_WHICH = customId('foes', { id: TEXT_FIELD, way: TEXT_FIELD });
const CHANGE_FOE = customId('foe', { id: TEXT_FIELD, way: TEXT_FIELD, foe: NUMBER_FIELD });

function fightLine({ bytes }: KeptFile['file']): MessageLine {
  return md`${verbatim(FIGHT_MARK)}${new TextDecoder().decode(bytes).trim()}`;
}

function fightOf(interaction: Interaction, id: string, { keptFiles }: FileServices): KeptFile {
  if (id !== IN_MESSAGE) return keptFiles.party(id);
  const line = interaction.event.message?.content.split('\n').findLast((one) => one.startsWith(FIGHT_MARK));
  if (!line) throw new Declined('I cannot find the fight in that message. Type `/encounter` again.');
  return { file: fileOfText(ENCOUNTER_FILE, `${unescaped(line.slice(FIGHT_MARK.length))}\n`) };
}

export function requestFor(
  command: FileRequest['command'],
  { strict = false, rules }: Omit<KeptFile, 'file'>,
): FileRequest {
  return { command, ...readOptions(DISCORD_OPTIONS, command, () => undefined), strict, rules };
}

export function uploadOf(part: string, { file }: KeptFile): PendingUploads {
  return { bytes: file.bytes.length, fetch: async () => ({ [part]: file }) };
}

function partyButtons(id: string, canChange: boolean): Button[] {
  const changes = ['more', 'fewer'].map((way) => ({ label: `One ${way}`, id: ASK_WHICH.write({ id, way }) }));
  return [...(canChange ? changes : []), { label: 'Play it', id: PLAY_IT.write({ id }), look: 'Primary' }];
}

/** With `isSaid`, the answer repeats the file, which is one line, and so nothing need be kept. */
export async function tellOdds(
  interaction: Interaction,
  { isSaid, ...request }: FileRequest & { isSaid?: boolean },
  uploads: PendingUploads,
  { quotas, uploadTurns, functions, keptFiles, jobsFor }: FileServices,
): Promise<Refusal | undefined> {
  const userId = interaction.person.id;
  const jobs = jobsFor(userId);
  quotas.reserveOdds(interaction);
  if (!interaction.owesPublicReply) await interaction.defer('everyone');
  return uploadTurns.take(userId, uploads, async ({ roster: file }) => {
    const refused = await screenUploads(interaction, { file }, jobsFor);
    const answer = refused ?? (await functions.odds({ roster: file, ...gameParts('odds', request) }, userId));
    if (!answer.ok) return answer;
    if (!file) throw new Error('There were odds without a file.');
    const odds = answer.value;
    const foes = 'variations' in odds ? await jobs.foesIn(file) : [];
    const id = isSaid
      ? IN_MESSAGE
      : keptFiles.keep({ file, foes, strict: request.strict, rules: request.rules });
    const balance: Button = { label: 'Balance', id: BALANCE_IT.write({ id }), look: 'Primary' };
    const buttons = 'teams' in odds ? partyButtons(id, foes.length > 0) : [balance];
    await interaction.reply({ ...oddsPost(odds, jobs, isSaid ? fightLine(file) : undefined), buttons });
    return undefined;
  });
}

async function changeFoe(
  interaction: Interaction,
  { id, way, foe }: { id: string; way: string; foe: number },
  services: FileServices,
): Promise<void> {
  const fight = fightOf(interaction, id, services);
  services.quotas.countCommand(interaction);
  await interaction.defer('everyone');
  const file = await services
    .jobsFor(interaction.person.id)
    .withFoeCount(fight.file, foe, way === 'more' ? 1 : -1);
  if (!file) throw new Declined('That monster is not in this fight. Press the button under the odds again.');
  const request = { ...requestFor('odds', fight), isSaid: id === IN_MESSAGE };
  const refused = await tellOdds(interaction, request, uploadOf('roster', { file }), services);
  if (refused) await interaction.reply(refusalPost(refused));
}

/** With one kind of monster there is nothing to ask. */
async function askWhich(
  interaction: Interaction,
  { id, way }: { id: string; way: string },
  services: FileServices,
): Promise<void> {
  const fight = fightOf(interaction, id, services);
  // One line is quick to read, and a file may not be.
  const { foes = foesIn(fight.file) } = fight;
  if (foes.length === 1 && foes[0].count === 1 && way === 'fewer')
    throw new Declined(
      md`${foes[0].name} is the only monster, so there would be no fight. Try a weaker one.`.markdown,
    );
  if (foes.length === 1) return changeFoe(interaction, { id, way, foe: 0 }, services);
  const buttons = foes.slice(0, MAX_CHOICES).map(({ name, count }, foe) => ({
    label: `${shorten(name, MAX_LABEL_NAME_LENGTH)}: ${count} → ${count + (way === 'more' ? 1 : -1)}`,
    id: CHANGE_FOE.write({ id, way, foe }),
  }));
  const lines = [md`One ${way} of which?`, ...(id === IN_MESSAGE ? [fightLine(fight.file)] : [])];
  await interaction.tell({ content: lines.map(({ markdown }) => markdown).join('\n'), buttons });
}

export function oddsRoutes(services: FileServices): ComponentRoute[] {
  return [
    onPress(ASK_WHICH, (interaction, values) => askWhich(interaction, values, services)),
    onPress(CHANGE_FOE, (interaction, values) => changeFoe(interaction, values, services)),
    onPress(PLAY_IT, async (interaction, { id }) => {
      const fight = fightOf(interaction, id, services);
      services.quotas.countCommand(interaction);
      const refused = await play(
        interaction,
        requestFor('session', fight),
        uploadOf('characters', fight),
        services,
      );
      if (refused) await interaction.reply(refusalPost(refused));
    }),
  ];
}
