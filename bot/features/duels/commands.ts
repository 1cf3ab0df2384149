import type { APIUser } from 'discord.js';
import { seededDice } from '../../../core/dice.js';
import type { Competitor } from '../../../core/duel/competitor.js';
import { HOUSE_WIZARDS } from '../../../core/odds/fair.js';
import { slashCommand } from '../../discord/command.js';
import type { Interaction } from '../../discord/interaction.js';
import { requirePermissions } from '../../discord/permissions.js';
import { onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { newShortId } from '../../ids.js';
import { withHiddenNames } from '../../members/game-setup.js';
import type { Feature, Services } from '../feature.js';
import { DUEL_BUTTONS } from './buttons.js';
import {
  type Challenge,
  closedAs,
  mayAccept,
  ownersOf,
  phaseOfChallenge,
  scoreAfter,
  sidesOf,
} from './challenge.js';
import { Duels, NO_LONGER_OPEN } from './duels.js';

const NO_REMATCH = 'A rematch can be asked for within an hour. `/duel` makes a new challenge.';

function houseWizard(seed: string): { house: Competitor } {
  return { house: HOUSE_WIZARDS[seededDice(seed).roll(HOUSE_WIZARDS.length) - 1] };
}

async function duelCommand(
  interaction: Interaction,
  other: APIUser | undefined,
  duels: Duels,
  services: Services,
): Promise<void> {
  const isPractice = interaction.guildId === null || other?.id === services.botId();
  if (!isPractice && other?.id === interaction.person.id)
    throw new Declined('You cannot duel yourself. Challenge someone else, or challenge me for practice.');
  if (!isPractice && other?.bot)
    throw new Declined('Other bots have no wizards. Challenge a member, or challenge me for practice.');
  requirePermissions(interaction.event);
  if (other && !isPractice) services.activity.involve(interaction, other.id);

  await interaction.defer('asker');
  await duels.challenge(interaction, {
    opponent: isPractice ? houseWizard(services.newSeed()) : (other?.id ?? null),
  });
  await interaction.tell(
    `${isPractice ? 'Your practice is starting.' : 'Your challenge is posted.'} \`/wizard\` shows your wizard, and changes it.`,
  );
}

async function accept(interaction: Interaction, challenge: Challenge, duels: Duels): Promise<void> {
  if (phaseOfChallenge(challenge) !== 'open') throw new Declined(NO_LONGER_OPEN);
  if (!mayAccept(challenge, interaction.person.id)) {
    const isOwn = ownersOf(challenge)[0] === interaction.person.id;
    throw new Declined(
      isOwn
        ? 'That is your own challenge. Wait for an answer, or press Decline to withdraw it.'
        : 'That challenge is for someone else. `/duel` makes your own.',
    );
  }
  requirePermissions(interaction.event);
  await interaction.acknowledgePress();
  await duels.accept(interaction, challenge);
}

async function decline(interaction: Interaction, challenge: Challenge, duels: Duels): Promise<void> {
  const { id } = interaction.person;
  const isOwn = ownersOf(challenge)[0] === id;
  if (!isOwn && !mayAccept(challenge, id)) throw new Declined('That challenge is for someone else.');
  await interaction.acknowledgePress();
  const outcome = isOwn ? 'withdrawn' : 'declined';
  const after = await duels.messages.change(challenge.id, (stored) => closedAs(stored, outcome));
  if (after?.outcome !== outcome) throw new Declined(NO_LONGER_OPEN);
}

/** The first player to press makes a new challenge. If the other then presses too, that accepts it. */
async function rematch(interaction: Interaction, fought: Challenge, duels: Duels): Promise<void> {
  const owners = ownersOf(fought);
  const side = owners.indexOf(interaction.person.id);
  const other = sidesOf(fought)[1 - side];
  if (side === -1)
    throw new Declined('Only a player can ask for a rematch. `/duel` makes your own challenge.');
  if (!other || (!other.owner && !fought.isPractice))
    throw new Declined('The other player has left the game. `/duel` makes a new challenge.');
  const earlier = fought.rematch === null ? undefined : duels.messages.get(fought.rematch);
  if (earlier && phaseOfChallenge(earlier) === 'open') return accept(interaction, earlier, duels);
  if (earlier?.setup)
    throw new Declined('That rematch has been accepted. Use the button under the latest duel.');
  requirePermissions(interaction.event);

  await interaction.acknowledgePress();
  const id = newShortId();
  const claimed = await duels.messages.change(fought.id, (stored) =>
    stored.rematch === fought.rematch ? { ...stored, rematch: id } : stored,
  );
  if (claimed?.rematch !== id) throw new Declined('A rematch has just been asked for. Look below.');
  const score = scoreAfter(fought);
  await duels.challenge(interaction, {
    id,
    opponent: other.owner ?? { house: other.wizard },
    score: side === 0 ? score : score.toReversed(),
  });
}

export function duelsFeature(services: Services): Feature {
  const duels = new Duels(services);
  const { messages } = duels;
  return {
    commands: [
      slashCommand({
        name: 'duel',
        description: 'Challenge a member to a duel of wizards',
        help: {
          section: 'members',
          text: '⚔️ **`/duel`**: challenge a friend. You both get a wizard, and `/wizard` changes yours.',
        },
        options: { opponent: { type: 'User', description: 'Leave it out to challenge anyone' } },
        run: (interaction, { opponent }) => duelCommand(interaction, opponent, duels, services),
      }),
    ],
    components: [
      messages.onPress(DUEL_BUTTONS.accept, NO_LONGER_OPEN, (interaction, challenge) =>
        accept(interaction, challenge, duels),
      ),
      messages.onPress(DUEL_BUTTONS.decline, NO_LONGER_OPEN, (interaction, challenge) =>
        decline(interaction, challenge, duels),
      ),
      messages.onPress(DUEL_BUTTONS.rematch, NO_REMATCH, (interaction, fought) => {
        for (const owner of ownersOf(fought)) if (owner) services.activity.involve(interaction, owner);
        return rematch(interaction, fought, duels);
      }),
      onPress(DUEL_BUTTONS.practice, async (interaction) => {
        requirePermissions(interaction.event);
        await interaction.acknowledgePress();
        await duels.challenge(interaction, { opponent: houseWizard(services.newSeed()) });
      }),
    ],
    messages,
    forgetMember: (userId) => duels.forgetMember(userId),
    banMember: (userId, guildId) =>
      messages.changeWhere(
        (challenge) => challenge.guildId === guildId && ownersOf(challenge).includes(userId),
        (challenge) => closedAs(challenge, 'withdrawn'),
      ),
    hideNames: (guildId, names) =>
      messages.changeWhere(
        (challenge) => challenge.guildId === guildId && challenge.setup !== null,
        (challenge) => withHiddenNames(challenge, names),
      ),
  };
}
