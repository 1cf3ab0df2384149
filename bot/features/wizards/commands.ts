import pTimeout from 'p-timeout';
import { readRoster } from '../../../core/api/read.js';
import { type Reading, refusal } from '../../../core/text/problems.js';
import { cleanText } from '../../../core/text/words.js';
import { blankCompetitor, type Competitor } from '../../../core/wizards/duel/competitor.js';
import { slashCommand } from '../../discord/command.js';
import type { CustomId } from '../../discord/custom-id.js';
import { explainFailure } from '../../discord/failures.js';
import type { FilledForm, FormSpec } from '../../discord/forms.js';
import type { Interaction } from '../../discord/interaction.js';
import { type ComponentRoute, markPrivate, onForm, onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { requireNotBanned } from '../../members/settings.js';
import { spellNames, wizardFile, wizardLines } from '../../members/wizard.js';
import { noteLines, refusalPost } from '../../messages/findings.js';
import { md } from '../../messages/markdown.js';
import type { Post } from '../../messages/post.js';
import { whyNotNames } from '../../screening/names.js';
import type { Feature, Services } from '../feature.js';
import { CARD_BUTTONS } from './buttons.js';
import { Cards } from './card.js';
import { menusForm, numbersForm } from './forms.js';
import { looksPost } from './looks.js';
import { withChoices } from './menus.js';

/** A form must be the first answer, and Discord waits 3 seconds for that. */
const MAX_READ_MS = 2000;

async function openForm(
  interaction: Interaction,
  formOf: (wizard: Competitor) => FormSpec,
  { members }: Services,
): Promise<void> {
  const member = await pTimeout(
    members.get(interaction.person.id).then((found) => found ?? null),
    { milliseconds: MAX_READ_MS, message: false },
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
  services: Services & { cards: Cards },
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
      await services.cards.own(interaction, {
        news: [md`✅ Saved.`, ...noteLines(reading.notes)],
      }),
    );
  } catch (error) {
    await refuse({ content: explainFailure(error, interaction, services.log) });
  }
}

export function wizardsFeature(shared: Services): Feature {
  const cards = new Cards(shared);
  const services = { ...shared, cards };
  const { members, newSeed } = services;
  /** A press that turns the card into another. */
  const rewriting = <Values>(
    button: CustomId<Values>,
    next: (interaction: Interaction, values: Values) => Promise<Post>,
  ): ComponentRoute =>
    onPress(button, async (interaction, values) => {
      await interaction.acknowledgePress();
      await interaction.rewritePressed(await next(interaction, values));
    });
  return {
    commands: [
      slashCommand({
        name: 'wizard',
        description: "See your own wizard and change it, or see another member's",
        options: { member: { type: 'User', description: 'Whose card to see. Leave it out for your own' } },
        isPrivate: true,
        async run(interaction, { member }) {
          const isOwn = !member || member.id === interaction.person.id;
          if (member?.bot) throw new Declined('Bots have no card. Challenge me with `/duel` for practice.');
          if (!isOwn) interaction.requireServer();
          await interaction.defer('asker');
          await interaction.tell(
            await (isOwn ? cards.own(interaction) : cards.seenByOthers(member.id, interaction)),
          );
        },
      }),
    ],
    components: [
      ...markPrivate(
        onPress(CARD_BUTTONS.edit, (interaction) => openForm(interaction, menusForm, services)),
        onPress(CARD_BUTTONS.numbers, (interaction) => openForm(interaction, numbersForm, services)),
        onForm(CARD_BUTTONS.edit, (interaction, form) => saveForm(interaction, form, 'menus', services)),
        onForm(CARD_BUTTONS.numbers, (interaction, form) => saveForm(interaction, form, 'numbers', services)),
        rewriting(CARD_BUTTONS.reroll, ({ person }) => cards.offer(person.id, newSeed())),
        rewriting(CARD_BUTTONS.back, (interaction) => cards.own(interaction)),
        rewriting(CARD_BUTTONS.keep, async (interaction, { seed }) => {
          const { id } = interaction.person;
          await members.setWizard(id, await members.roll(id, seed), { undoable: true });
          return cards.own(interaction, { news: [md`✅ This is your wizard now.`] });
        }),
        rewriting(CARD_BUTTONS.looks, async ({ person: { id } }, { first }) =>
          looksPost(await members.wizardOf(id), first, services.jobsFor(id)),
        ),
        rewriting(CARD_BUTTONS.keepLook, async (interaction, { look }) => {
          const { id } = interaction.person;
          await members.setWizard(id, { ...(await members.wizardOf(id)), look }, { undoable: true });
          return cards.own(interaction, { news: [md`✅ That is its look now.`] });
        }),
        rewriting(CARD_BUTTONS.undo, async (interaction) => {
          await members.undo(interaction.person.id);
          return cards.own(interaction);
        }),
      ),
      onPress(CARD_BUTTONS.show, async (interaction) => {
        services.quotas.countCommand(interaction);
        await interaction.acknowledgePress();
        await requireNotBanned(interaction, services.settings);
        await interaction.announce(await cards.seenByOthers(interaction.person.id, interaction));
      }),
    ],
  };
}
