import { readRoster } from '../../../core/api/read.js';
import { blankCompetitor, type Competitor } from '../../../core/duel/competitor.js';
import { type Reading, refusal } from '../../../core/text/problems.js';
import { cleanText } from '../../../core/text/words.js';
import { atMost } from '../../async/at-most.js';
import { explainFailure } from '../../discord/failures.js';
import type { FixIt } from '../../discord/fix-it.js';
import type { FilledForm, FormSpec } from '../../discord/forms.js';
import type { Interaction } from '../../discord/interaction.js';
import { requirePermissions } from '../../discord/permissions.js';
import type { Router } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { noteLines, refusalPost } from '../../format/findings.js';
import { md } from '../../format/markdown.js';
import type { Post } from '../../format/post.js';
import type { MemberServices } from '../../members/member-services.js';
import { titlesOf } from '../../members/server.js';
import type { Servers } from '../../members/servers.js';
import { wizardFile, wizardLines } from '../../members/wizard.js';
import { houseWizard } from '../duels/commands.js';
import type { Duels } from '../duels/duels.js';
import type { SignUps } from '../tournaments/sign-ups.js';
import { type CardExtras, cardPost, menusForm, numbersForm } from './card.js';
import { withChoices } from './menus.js';

/** A form must be the first answer, and Discord waits 3 seconds for that. */
const MAX_READ_MS = 2000;

export interface WizardTools extends MemberServices {
  duels: Duels;
  signUps: SignUps;
  servers: Servers;
  fixIt: FixIt;
}

async function card(
  { person, guildId }: Interaction,
  { members, servers }: WizardTools,
  extras: CardExtras = {},
): Promise<Post> {
  const [wizard, server] = await Promise.all([
    members.wizardOf(person.id),
    guildId === null ? undefined : servers.of(guildId),
  ]);
  return cardPost(wizard, { ...extras, titles: server && titlesOf(server, person.id) });
}

/** The card of a wizard that has just changed. */
async function changedCard(interaction: Interaction, tools: WizardTools, extras: CardExtras): Promise<Post> {
  const { id } = interaction.person;
  await tools.signUps.showWizard(id, await tools.members.wizardOf(id));
  return card(interaction, tools, extras);
}

async function openForm(
  interaction: Interaction,
  formOf: (wizard: Competitor) => FormSpec,
  { members }: WizardTools,
): Promise<void> {
  let found: { wizard?: Competitor } | undefined;
  await atMost(
    MAX_READ_MS,
    members.get(interaction.person.id).then((member) => (found = member ?? {})),
  );
  if (!found) throw new Declined('That took me too long. Please try again.');
  if (!found.wizard) throw new Declined('You have no wizard any more. `/wizard` gives you one.');
  await interaction.openForm(formOf(found.wizard));
}

async function pressOnCard(interaction: Interaction, action: string, tools: WizardTools): Promise<void> {
  const { members, duels } = tools;
  const userId = interaction.person.id;
  if (action === 'edit' || action === 'numbers')
    return openForm(interaction, action === 'edit' ? menusForm : numbersForm, tools);
  if (action === 'practice') requirePermissions(interaction.event);
  await interaction.acknowledgePress();
  if (action === 'practice') return duels.challenge(interaction, { opponent: houseWizard(tools.newSeed()) });

  if (action === 'reroll') await members.setWizard(userId, await members.roll(userId), { undoable: true });
  else await members.undo(userId);
  await interaction.rewritePressed(await changedCard(interaction, tools, { canUndo: action === 'reroll' }));
}

/** Both forms come down to a wizard's lines, which the one reader judges. */
async function readWizard(
  userId: string,
  { id, values }: FilledForm,
  { members, jobsFor }: WizardTools,
): Promise<Reading<Competitor[]>> {
  const name = cleanText(values.get('name') ?? '');
  const lines =
    id === 'wizard:edit'
      ? wizardLines({ ...withChoices(await members.wizardOf(userId), values), name })
      : (values.get('wizard') ?? '');
  const file = wizardFile(lines);
  // Each wizard is a solve, so a second is refused before any is done.
  const typed = readRoster(file, { allowOne: true });
  if (typed.ok && typed.value.length > 1)
    return refusal(file.name, 'You have one wizard. Remove all but one Name line, and what follows it.');
  return jobsFor(userId).fair(file);
}

async function saveForm(interaction: Interaction, form: FilledForm, tools: WizardTools): Promise<void> {
  const userId = interaction.person.id;
  const isMenus = form.id === 'wizard:edit';
  let wizard = blankCompetitor();
  const refuse = (why: Post): Promise<void> =>
    tools.fixIt.refuse(interaction, why, (isMenus ? menusForm : numbersForm)(wizard), form);
  await interaction.defer('asker');
  try {
    wizard = await tools.members.wizardOf(userId);
    const reading = await readWizard(userId, form, tools);
    // The menus have no lines to point to.
    if (!reading.ok)
      return await refuse(
        isMenus ? { content: md`❌ ${reading.problems[0].message}`.markdown } : refusalPost(reading),
      );
    await tools.members.setWizard(userId, reading.value[0]);
    await interaction.tell(
      await changedCard(interaction, tools, { news: [md`✅ Saved.`, ...noteLines(reading.notes)] }),
    );
  } catch (error) {
    await refuse({ content: explainFailure(error, interaction, tools.log) });
  }
}

export function routeWizards(router: Router, tools: WizardTools): void {
  router.onCommand('wizard', async (interaction) => {
    await interaction.defer('asker');
    await interaction.tell(await card(interaction, tools));
  });
  router.onButton(['wizard'], (interaction, id) => pressOnCard(interaction, id.split(':')[1], tools));
  router.onForm(['wizard'], (interaction, form) => saveForm(interaction, form, tools));
}
