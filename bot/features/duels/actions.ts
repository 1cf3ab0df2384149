import { seededDice } from '../../../core/dice.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { CIRCLE, type StanceName } from '../../../core/wizards/roster/stances.js';
import { expiringCache } from '../../async/expiring-cache.js';
import type { Interaction } from '../../discord/interaction.js';
import { Declined } from '../../errors.js';
import { isLaterId, newShortId } from '../../ids.js';
import { newStart, type Player } from '../../members/game-setup.js';
import { HiddenNames } from '../../members/hidden-names.js';
import { requireNotBanned } from '../../members/settings.js';
import type { StoredMessages } from '../../members/stored-messages.js';
import { LIVE_TAKEN } from '../../playback/trouble.js';
import type { Services } from '../feature.js';
import {
  type Acceptance,
  accepted,
  type Challenge,
  CHALLENGE_LIFE_MS,
  closedAs,
  hashOfSides,
  ownersOf,
  phaseOfChallenge,
} from './challenge.js';
import { duelLaunchOptions, type Duels } from './duels.js';

/** One challenger pings one member at most this often, so that challenges cannot be used to pester. */
const PING_GAP_MS = 10 * 60_000;

export const NO_LONGER_OPEN = 'That challenge is no longer open. `/duel` makes another.';
const WIZARDS_CHANGED =
  'A wizard has been changed since that message was shown. The challenge has the new one: look again, and answer it there.';

/** What a new challenge is made from. */
export interface Terms extends Partial<Pick<Challenge, 'id' | 'score' | 'earlier' | 'earlierStances'>> {
  /** A member's id, a house wizard, or null for anyone. */
  opponent: string | { house: Competitor } | null;
}

/** Posts challenges, and accepts them, for the member who asks. */
export class ChallengeActions {
  private readonly pinged = expiringCache<number>(PING_GAP_MS, 50_000);
  readonly messages: StoredMessages<Challenge>;

  constructor(
    private readonly duels: Duels,
    private readonly services: Services,
  ) {
    this.messages = duels.messages;
  }

  /** Against a house wizard, the challenge is accepted at once. */
  async challenge(
    interaction: Interaction,
    { id = newShortId(), opponent, score = [0, 0], earlier, earlierStances }: Terms,
  ): Promise<void> {
    const { members, settings } = this.services;
    const { person, guildId, channelId } = interaction;
    await requireNotBanned(interaction, settings);
    if (guildId && typeof opponent === 'string' && settings.peek(guildId).banned.includes(opponent))
      throw new Declined('That member cannot duel in this server.');
    const challenger = { owner: person.id, wizard: await members.wizardOf(person.id) };
    // Being challenged stores nothing about a member, so one without a wizard is only shown one.
    const challenged =
      typeof opponent === 'string'
        ? {
            owner: opponent,
            wizard: (await members.get(opponent))?.wizard ?? (await members.roll(person.id)),
          }
        : opponent && { owner: null, wizard: opponent.house };
    const challenge: Challenge = {
      format: 3,
      id,
      guildId,
      channelId,
      messageId: null,
      madeBy: interaction.event.id,
      sides: [challenger, challenged],
      isPractice: challenged?.owner === null,
      odds: null,
      earlier,
      earlierStances,
      score,
      lapsesAt: Date.now() + CHALLENGE_LIFE_MS,
      setup: null,
      outcome: null,
      rematch: null,
    };
    if (challenged && challenge.isPractice)
      return this.startPractice(interaction, challenge, [challenger, challenged]);
    await this.messages.open(
      { ...challenge, pings: this.mayPing(person.id, challenged?.owner) },
      interaction.event.id,
    );
    await this.withdrawEarlier(person.id);
  }

  /** `shown` is the hash of the wizards that the member saw. Throws, saying why, unless it was this press that started the duel. */
  async accept(
    interaction: Interaction,
    stored: Challenge,
    shown: string,
    stance: StanceName | null,
  ): Promise<void> {
    const { members, launcher, settings } = this.services;
    const owner = interaction.person.id;
    const guildId = interaction.requireServer();
    await requireNotBanned(interaction, settings);
    let hasStarted = false;
    const hasSlot = await launcher.startHoldingSlot(
      stored,
      duelLaunchOptions(stored),
      interaction,
      async () => {
        const { sides } = await this.duels.upToDate(stored, 'get');
        const [challenger, challenged] = sides;
        // The message shows a hidden wizard under its invented names.
        const names = this.namesNow(guildId);
        const asShown = sides.map(
          (side) => side && { ...side, wizard: names.wizardOf(side.owner, side.wizard) },
        );
        if (![sides, asShown].map(hashOfSides).includes(shown) || !challenger?.owner)
          throw new Declined(WIZARDS_CHANGED);
        const players = [challenger, { owner, wizard: await members.wizardOf(owner, challenged?.wizard) }];
        for (const userId of [challenger.owner, owner]) await members.noteServer(userId, guildId);
        const terms = this.acceptance(interaction, players, stance);
        const after = await this.messages.change(stored.id, (latest) =>
          accepted(latest, { ...terms, isRecorded: true, names }),
        );
        hasStarted = after?.setup?.start?.playbackId === terms.start.playbackId;
        return after;
      },
    );
    if (!hasSlot) throw new Declined(`${LIVE_TAKEN} The challenge stays open.`);
    if (!hasStarted) throw new Declined(NO_LONGER_OPEN);
  }

  /** It is stored as accepted, so that no crash can leave its message without a duel. */
  private async startPractice(
    interaction: Interaction,
    challenge: Challenge,
    players: Player[],
  ): Promise<void> {
    const stance = CIRCLE[seededDice(this.services.newSeed()).roll(CIRCLE.length) - 1];
    const started = accepted(challenge, this.acceptance(interaction, players, stance));
    const hasSlot = await this.services.launcher.startHoldingSlot(
      started,
      duelLaunchOptions(started),
      interaction,
      async () => {
        await this.messages.open(started, interaction.event.id);
        return started;
      },
    );
    if (!hasSlot) throw new Declined(LIVE_TAKEN);
  }

  private acceptance(
    { guildId, maxFileBytes }: Interaction,
    players: Player[],
    stance: StanceName | null,
  ): Acceptance {
    const { members, newSeed } = this.services;
    const needsHint = players.some(({ owner }) => owner && !members.documents.peek(owner)?.hasSeenCard);
    return {
      players,
      stance,
      needsHint,
      seed: newSeed(),
      start: newStart(maxFileBytes),
      names: this.namesNow(guildId),
    };
  }

  private namesNow(guildId: string | null): HiddenNames {
    return new HiddenNames(guildId, guildId ? this.services.settings.peek(guildId).hidden : []);
  }

  private mayPing(challengerId: string, challengedId: string | null | undefined): boolean {
    const key = `${challengerId} ${challengedId}`;
    if (!challengedId || performance.now() - (this.pinged.get(key) ?? -Infinity) < PING_GAP_MS) return false;
    this.pinged.set(key, performance.now());
    return true;
  }

  private async withdrawEarlier(userId: string): Promise<void> {
    const own = this.messages.where(
      (challenge) =>
        phaseOfChallenge(challenge) === 'open' && !challenge.isPractice && ownersOf(challenge)[0] === userId,
    );
    const earlier = own.filter(({ madeBy }) => own.some((other) => isLaterId(other.madeBy, madeBy)));
    for (const { id } of earlier)
      await this.messages.change(id, (challenge) => closedAs(challenge, 'withdrawn'));
  }
}
