// The private panel behind a sign-up's Manage button.
import type { CustomId } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { requirePermissions } from '../../discord/permissions.js';
import { type ComponentRoute, onForm } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import type { Button } from '../../messages/buttons.js';
import { BLANK, md, mention } from '../../messages/markdown.js';
import { compose, textFile } from '../../messages/post.js';
import { NOBODY } from '../../ids.js';
import { spellNames } from '../../members/wizard.js';
import { SIGN_UP_BUTTONS } from './buttons.js';
import { editForm, saveEdit } from './edit-form.js';
import { shownWizards } from './render.js';
import {
  saveWithRetries,
  SIGN_UP_CLOSED,
  type TournamentServices,
  whyClashesWithSchedule,
} from './saving.js';
import { endedAs, isSignUpOpen, type SignUp, withRemoved } from './sign-up.js';
import type { StartVerdict } from './start.js';

const PAGE_SIZE = 10;
const NOT_STARTED: Record<Exclude<StartVerdict, 'started'>, string> = {
  'too few': 'A tournament needs two wizards. Wait for more to join.',
  'slot taken': 'Another tournament is playing in this channel. Press **Start** when it is over.',
  closed: 'That sign-up has already started, or is closed.',
};

/** Every name that a member chose is shown, so that a moderator can check them before the start. */
async function showPanel(
  interaction: Interaction,
  signUp: SignUp,
  asked: number,
  services: TournamentServices,
): Promise<void> {
  if (!isSignUpOpen(signUp)) throw new Declined(NOT_STARTED.closed);
  const { id, guildId, name, entrants } = signUp;
  await (interaction.isOnPrivateMessage ? interaction.acknowledgePress() : interaction.defer('asker'));
  const lines = (await shownWizards(guildId, entrants, services)).map((wizard, at) => {
    const spells = wizard ? spellNames(wizard).join(', ') : '';
    return md`${mention(entrants[at])} · **${wizard?.name ?? 'A new wizard'}**${spells && `: ${spells}`}`;
  });
  const pages = Math.max(1, Math.ceil(lines.length / PAGE_SIZE));
  const page = Math.min(asked, pages - 1);
  const turnTo = (label: string, other: number): Button[] =>
    other >= 0 && other < pages ? [{ label, id: SIGN_UP_BUTTONS.manage.write({ id, page: other }) }] : [];
  const turning = [...turnTo('Previous', page - 1), ...turnTo('Next', page + 1)];
  await interaction.reply(
    compose({
      head: [
        md`🛠️ **${name}**`,
        md`${entrants.length} joined${pages > 1 ? `. Page ${page + 1} of ${pages}` : ''}.`,
      ],
      body: lines.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
      foot: [
        BLANK,
        md`-# **Start** plays it now, whatever time it is set for. A moderator can hide a rude name with \`/moderate hide\`.`,
      ],
      files:
        pages > 1
          ? [
              textFile(
                'entrants.txt',
                lines.map(({ plain }, at) => `Page ${Math.floor(at / PAGE_SIZE) + 1}: ${plain}\n`).join(''),
              ),
            ]
          : [],
      buttons: [
        { label: 'Start', id: SIGN_UP_BUTTONS.start.write({ id }), look: 'Primary' },
        { label: 'Edit', id: SIGN_UP_BUTTONS.edit.write({ id }) },
        { label: 'Remove', id: SIGN_UP_BUTTONS.remove.write({ id }) },
        { label: 'Cancel', id: SIGN_UP_BUTTONS.askToCancel.write({ id }) },
        ...turning.map((button, at) => ({ ...button, startsRow: at === 0 })),
      ],
      overflowName: 'page.txt',
    }),
  );
}

async function remove(interaction: Interaction, signUp: SignUp, services: TournamentServices): Promise<void> {
  const { picked } = interaction;
  if (picked.length === 0)
    return interaction.tell({
      content: 'Whom shall I remove? They cannot join this tournament again.',
      memberMenu: SIGN_UP_BUTTONS.remove.write(signUp),
    });
  await interaction.acknowledgePress();
  const now = Date.now();
  const after = await saveWithRetries(services, signUp.id, (stored) => withRemoved(stored, picked, now));
  const fate = (id: string): string =>
    after?.removed.includes(id)
      ? 'is removed'
      : after?.entrants.includes(id)
        ? 'plays, since it has already started'
        : 'had not joined';
  await interaction.rewritePressed({
    content: picked.map((id) => md`${mention(id)} ${fate(id)}.`.markdown).join('\n'),
  });
}

async function start(interaction: Interaction, signUp: SignUp, services: TournamentServices): Promise<void> {
  requirePermissions(interaction.event);
  const why = isSignUpOpen(signUp) && whyClashesWithSchedule(Date.now(), signUp, services);
  if (why) throw new Declined(why);
  await interaction.acknowledgePress();
  const verdict = await services.signUps.starter.start(signUp, interaction);
  if (verdict !== 'started') throw new Declined(NOT_STARTED[verdict]);
  if (interaction.isOnPrivateMessage)
    await interaction.rewritePressed({ content: '▶️ It is starting, in the channel.' });
}

function askToCancel(interaction: Interaction, { id, name, entrants, week }: SignUp): Promise<void> {
  const told = entrants.length > 0 ? ` I will tell the ${entrants.length} who joined.` : '';
  return interaction.tell({
    content: md`Cancel **${name}**?${told}${week ? " Next week's will open as usual." : ''}`.markdown,
    buttons: [{ label: 'Confirm', id: SIGN_UP_BUTTONS.cancel.write({ id }), look: 'Danger' }],
  });
}

async function cancel(interaction: Interaction, signUp: SignUp, services: TournamentServices): Promise<void> {
  await interaction.acknowledgePress();
  const after = await saveWithRetries(services, signUp.id, (stored) => endedAs(stored, 'cancelled'));
  if (after && !after.outcome)
    throw new Declined('Too late: it has started. **Finish** on its newest message ends it.');
  await interaction.rewritePressed({ content: 'It is cancelled.' });
}

/** Throws unless the sign-up is still there, and the asker may manage it. */
function managed({ person }: Interaction, signUp: SignUp | undefined): SignUp {
  if (!signUp || signUp.outcome) throw new Declined(SIGN_UP_CLOSED);
  if (person.id === signUp.hostId || person.moderates) return signUp;
  throw new Declined(
    signUp.hostId === NOBODY
      ? 'Only a moderator can do that.'
      : 'Only the host, or a moderator, can do that.',
  );
}

export function manageRoutes(services: TournamentServices): ComponentRoute[] {
  const { messages } = services.signUps;
  const route = (button: CustomId<{ id: string }>, run: typeof start): ComponentRoute =>
    messages.onPress(button, SIGN_UP_CLOSED, async (interaction, signUp) =>
      run(interaction, managed(interaction, signUp), services),
    );
  return [
    messages.onPress(SIGN_UP_BUTTONS.manage, SIGN_UP_CLOSED, async (interaction, signUp, { page }) =>
      showPanel(interaction, managed(interaction, signUp), page, services),
    ),
    route(SIGN_UP_BUTTONS.start, start),
    route(SIGN_UP_BUTTONS.remove, remove),
    route(SIGN_UP_BUTTONS.askToCancel, askToCancel),
    route(SIGN_UP_BUTTONS.cancel, cancel),
    route(SIGN_UP_BUTTONS.edit, (interaction, signUp) => interaction.openForm(editForm(signUp))),
    onForm(SIGN_UP_BUTTONS.edit, async (interaction, form, { id }) =>
      saveEdit(interaction, form, managed(interaction, messages.get(id)), services),
    ),
  ];
}
