import { readRoster } from '../../../core/api/read.js';
import { blankCompetitor, type Competitor } from '../../../core/duel/competitor.js';
import { type Reading, refusal } from '../../../core/text/problems.js';
import { cleanText } from '../../../core/text/words.js';
import { atMost } from '../../async/at-most.js';
import { slashCommand } from '../../discord/command.js';
import { explainFailure } from '../../discord/failures.js';
import type { FilledForm, FormSpec } from '../../discord/forms.js';
import type { Interaction } from '../../discord/interaction.js';
import { onForm, onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { noteLines, refusalPost } from '../../format/findings.js';
import { md } from '../../format/markdown.js';
import type { Post } from '../../format/post.js';
import { unlessNewer } from '../../load-documents.js';
import { HiddenNames } from '../../members/hidden-names.js';
import { whyNotNames } from '../../members/screening.js';
import { titlesOf } from '../../members/season.js';
import { spellNames, wizardFile, wizardLines } from '../../members/wizard.js';
import type { Feature, Services } from '../feature.js';
import { CARD_BUTTONS, type CardExtras, cardPost, menusForm, numbersForm } from './card.js';
import { withChoices } from './menus.js';

/** A form must be the first answer, and Discord waits 3 seconds for that. */
const MAX_READ_MS = 2000;

async function card(
  { person, guildId }: Interaction,
  { members, servers, settings }: Services,
  extras: CardExtras = {},
): Promise<Post> {
  const [wizard, server] = await Promise.all([
    members.wizardOf(person.id),
    guildId === null ? undefined : servers.of(guildId).catch(unlessNewer),
  ]);
  const names = await HiddenNames.in(guildId, settings).catch(unlessNewer);
  const hiddenAs = names?.isHidden(person.id) ? names.wizardOf(person.id, wizard).name : undefined;
  return cardPost(wizard, { ...extras, hiddenAs, titles: server && titlesOf(server, person.id) });
}

async function openForm(
  interaction: Interaction,
  formOf: (wizard: Competitor) => FormSpec,
  { members }: Services,
): Promise<void> {
  const member = await atMost(
    MAX_READ_MS,
    members.get(interaction.person.id).then((found) => found ?? null),
  );
  if (member === undefined) throw new Declined('That took me too long. Please try again.');
  if (!member?.wizard) throw new Declined('You have no wizard any more. `/wizard` gives you one.');
  await interaction.openForm(formOf(member.wizard));
}

/** Both forms are turned into a wizard's lines, so one reader checks both. */
async function readWizard(
  userId: string,
  lines: string,
  { jobsFor }: Services,
): Promise<Reading<Competitor[]>> {
  const file = wizardFile(lines);
  // Finding fair hit points is slow, so a second wizard is refused before that.
  const typed = readRoster(file, { allowOne: true });
  if (typed.ok && typed.value.length > 1)
    return refusal(file.name, 'You have one wizard. Remove all but one Name line, and what follows it.');
  return jobsFor(userId).fair(file);
}

async function saveForm(
  interaction: Interaction,
  form: FilledForm,
  kind: 'menus' | 'numbers',
  services: Services,
): Promise<void> {
  const userId = interaction.person.id;
  const isMenus = kind === 'menus';
  let wizard = blankCompetitor();
  const refuse = (why: Post): Promise<void> =>
    services.fixIt.refuse(interaction, why, (isMenus ? menusForm : numbersForm)(wizard), form);
  await interaction.defer('asker');
  try {
    wizard = await services.members.wizardOf(userId);
    const lines = isMenus
      ? wizardLines({ ...withChoices(wizard, form), name: cleanText(form.get('name') ?? '') })
      : (form.get('wizard') ?? '');
    const reading = await readWizard(userId, lines, services);
    // The menus have no lines to point to.
    if (!reading.ok)
      return await refuse(
        isMenus ? { content: md`❌ ${reading.problems[0].message}`.markdown } : refusalPost(reading),
      );
    const [saved] = reading.value;
    const offence = whyNotNames([saved.name, ...spellNames(saved)]);
    if (offence) return await refuse({ content: offence });
    await services.members.setWizard(userId, saved);
    await interaction.tell(
      await card(interaction, services, { news: [md`✅ Saved.`, ...noteLines(reading.notes)] }),
    );
  } catch (error) {
    await refuse({ content: explainFailure(error, interaction, services.log) });
  }
}

export function wizardsFeature(services: Services): Feature {
  const { members } = services;
  return {
    commands: [
      slashCommand({
        name: 'wizard',
        description: 'See your own wizard, and change it',
        async run(interaction) {
          await interaction.defer('asker');
          await interaction.tell(await card(interaction, services));
        },
      }),
    ],
    components: [
      onPress(CARD_BUTTONS.edit, (interaction) => openForm(interaction, menusForm, services)),
      onPress(CARD_BUTTONS.numbers, (interaction) => openForm(interaction, numbersForm, services)),
      onForm(CARD_BUTTONS.edit, (interaction, form) => saveForm(interaction, form, 'menus', services)),
      onForm(CARD_BUTTONS.numbers, (interaction, form) => saveForm(interaction, form, 'numbers', services)),
      onPress(CARD_BUTTONS.reroll, async (interaction) => {
        const { id } = interaction.person;
        await interaction.acknowledgePress();
        await members.setWizard(id, await members.roll(id), { undoable: true });
        await interaction.rewritePressed(await card(interaction, services, { canUndo: true }));
      }),
      onPress(CARD_BUTTONS.undo, async (interaction) => {
        await interaction.acknowledgePress();
        await members.undo(interaction.person.id);
        await interaction.rewritePressed(await card(interaction, services));
      }),
    ],
  };
}
