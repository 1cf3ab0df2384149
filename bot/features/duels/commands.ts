import type { APIUser } from 'discord.js';
import { seededDice } from '../../../core/dice.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { HOUSE_WIZARDS } from '../../../core/wizards/odds/fair.js';
import { CIRCLE, type StanceName } from '../../../core/wizards/roster/stances.js';
import { slashCommand } from '../../discord/command.js';
import type { Interaction } from '../../discord/interaction.js';
import { requirePermissions } from '../../discord/permissions.js';
import { onPress } from '../../discord/router.js';
import { Declined } from '../../errors.js';
import { newShortId } from '../../ids.js';
import { withHiddenNames } from '../../members/game-setup.js';
import type { Feature, Services } from '../feature.js';
import { ChallengeActions, NO_LONGER_OPEN } from './actions.js';
import { DUEL_BUTTONS } from './buttons.js';
import {
  type Challenge,
  challengeWithout,
  closedAs,
  hashOfSides,
  mayAccept,
  ownersOf,
  phaseOfChallenge,
  scoreAfter,
  stancesOf,
  usualSidesOf,
  withChallengersStance,
} from './challenge.js';
import { Duels } from './duels.js';

const NO_REMATCH = 'A rematch can be asked for within an hour. `/duel` makes a new challenge.';

function houseWizard(seed: string): { house: Competitor } {
  return { house: HOUSE_WIZARDS[seededDice(seed).roll(HOUSE_WIZARDS.length) - 1] };
}

async function duelCommand(
  interaction: Interaction,
  other: Pick<APIUser, 'id' | 'bot'> | undefined,
  actions: ChallengeActions,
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
  await actions.challenge(interaction, {
    opponent: isPractice ? houseWizard(services.newSeed()) : (other?.id ?? null),
  });
  const hint = services.members.documents.peek(interaction.person.id)?.hasSeenCard
    ? ''
    : ' `/wizard` shows your wizard, and changes it.';
  await interaction.tell(
    (isPractice
      ? 'Your practice is starting. Tap a stance under it.'
      : 'Your challenge is posted. Tap your secret stance under it.') + hint,
  );
}

async function accept(
  interaction: Interaction,
  challenge: Challenge,
  { shown, stance = null }: { shown: string; stance?: StanceName | null },
  actions: ChallengeActions,
): Promise<void> {
  if (challenge.isChoosing && ownersOf(challenge)[1] === interaction.person.id)
    throw new Declined('You have already accepted, and a choice is final. The duel begins in a moment.');
  if (phaseOfChallenge(challenge) !== 'open') throw new Declined(NO_LONGER_OPEN);
  if (!mayAccept(challenge, interaction.person.id)) {
    const isOwn = ownersOf(challenge)[0] === interaction.person.id;
    throw new Declined(
      isOwn
        ? 'That is your own challenge. Pick a stance and wait for an answer, or press Decline to withdraw it.'
        : 'That challenge is for someone else. `/duel` makes your own.',
    );
  }
  requirePermissions(interaction.event);
  await interaction.acknowledgePress();
  await actions.accept(interaction, challenge, shown, stance);
}

async function chooseAsChallenger(
  interaction: Interaction,
  { id }: Challenge,
  stance: StanceName,
  actions: ChallengeActions,
): Promise<void> {
  await interaction.defer('asker');
  const after = await actions.messages.change(id, (stored) => withChallengersStance(stored, stance));
  const [chosen] = after && phaseOfChallenge(after) !== 'closed' ? stancesOf(after) : [null];
  if (chosen === null)
    throw new Declined(
      after?.setup ? 'Too late: the duel has begun, and your wizard fights as it is.' : NO_LONGER_OPEN,
    );
  await interaction.tell(
    chosen === stance
      ? `🤫 Your stance is **${chosen}**. Nobody sees that until the duel begins.`
      : `You have already chosen **${chosen}**, and a choice is final.`,
  );
}

async function decline(
  interaction: Interaction,
  challenge: Challenge,
  actions: ChallengeActions,
): Promise<void> {
  const { id, moderates } = interaction.person;
  const [from, to] = ownersOf(challenge);
  const isOwn = from === id;
  if (!isOwn && to && to !== id) throw new Declined('That challenge is for someone else.');
  if (!isOwn && !to && !moderates)
    throw new Declined(
      'That challenge is open to anyone, so only whoever made it, or a moderator, can close it.',
    );
  await interaction.acknowledgePress();
  const outcome = isOwn ? 'withdrawn' : 'declined';
  const after = await actions.messages.change(challenge.id, (stored) => closedAs(stored, outcome));
  if (after?.outcome !== outcome) throw new Declined(NO_LONGER_OPEN);
}

/** A duel's two values, with those of `first` first. */
const inOrder = <T>(pair: T[], first: number): T[] => (first === 0 ? pair : pair.toReversed());

/** The first player to press makes a new challenge. If the other presses too, they are sent to it, so that they still get their guess. */
async function rematch(
  interaction: Interaction,
  fought: Challenge,
  actions: ChallengeActions,
): Promise<void> {
  const owners = ownersOf(fought);
  const side = owners.indexOf(interaction.person.id);
  const other = usualSidesOf(fought)[1 - side];
  if (side === -1)
    throw new Declined('Only a player can ask for a rematch. `/duel` makes your own challenge.');
  if (!other || (!other.owner && !fought.isPractice))
    throw new Declined('The other player has left the game. `/duel` makes a new challenge.');
  const earlier = fought.rematch === null ? undefined : actions.messages.get(fought.rematch);
  if (earlier && phaseOfChallenge(earlier) === 'open')
    throw new Declined('The rematch is waiting below. Tap a stance under it.');
  if (earlier?.setup)
    throw new Declined('That rematch has been accepted. Use the button under the latest duel.');
  requirePermissions(interaction.event);

  await interaction.acknowledgePress();
  const id = newShortId();
  const claimed = await actions.messages.change(fought.id, (stored) =>
    stored.rematch === fought.rematch ? { ...stored, rematch: id } : stored,
  );
  if (claimed?.rematch !== id) throw new Declined('A rematch has just been asked for. Look below.');
  await actions.challenge(interaction, {
    id,
    opponent: other.owner ?? { house: other.wizard },
    score: inOrder(scoreAfter(fought), side),
    earlier: inOrder(usualSidesOf(fought), side).map((one) => hashOfSides([one])),
    earlierStances: inOrder(stancesOf(fought), side),
  });
}

export function duelsFeature(services: Services): Feature {
  const actions = new ChallengeActions(new Duels(services), services);
  const { messages } = actions;
  /** Both players' ids may be stored by what follows. */
  const involved = (interaction: Interaction, challenge: Challenge): Challenge => {
    for (const owner of ownersOf(challenge)) if (owner) services.activity.involve(interaction, owner);
    return challenge;
  };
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
        run: (interaction, { opponent }) => duelCommand(interaction, opponent, actions, services),
      }),
    ],
    components: [
      messages.onPress(DUEL_BUTTONS.accept, NO_LONGER_OPEN, (interaction, challenge, { shown }) =>
        accept(interaction, involved(interaction, challenge), { shown }, actions),
      ),
      messages.onPress(DUEL_BUTTONS.stance, NO_LONGER_OPEN, (interaction, challenge, { shown, stance }) =>
        ownersOf(challenge)[0] === interaction.person.id
          ? chooseAsChallenger(interaction, challenge, CIRCLE[stance], actions)
          : accept(interaction, involved(interaction, challenge), { shown, stance: CIRCLE[stance] }, actions),
      ),
      messages.onPress(DUEL_BUTTONS.decline, NO_LONGER_OPEN, (interaction, challenge) =>
        decline(interaction, challenge, actions),
      ),
      messages.onPress(DUEL_BUTTONS.rematch, NO_REMATCH, (interaction, fought) =>
        rematch(interaction, involved(interaction, fought), actions),
      ),
      onPress(DUEL_BUTTONS.challenge, (interaction, { userId }) => {
        services.quotas.countCommand(interaction);
        return duelCommand(interaction, { id: userId }, actions, services);
      }),
      onPress(DUEL_BUTTONS.practice, async (interaction) => {
        requirePermissions(interaction.event);
        await interaction.acknowledgePress();
        await actions.challenge(interaction, { opponent: houseWizard(services.newSeed()) });
      }),
    ],
    messages,
    forgetMember: (userId) =>
      messages.changeForAllProcesses(
        (challenge) => ownersOf(challenge).includes(userId),
        (challenge) => challengeWithout(userId, challenge),
      ),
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
