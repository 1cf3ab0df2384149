import { LRUCache } from 'lru-cache';
import type { Competitor } from '../../../core/duel/competitor.js';
import type { Interaction } from '../../discord/interaction.js';
import { Declined } from '../../errors.js';
import type { Cast } from '../../games/cast.js';
import { isLaterId, newShortId, NOBODY } from '../../ids.js';
import { newStart, type Player } from '../../members/game-setup.js';
import { StoredMessages } from '../../members/stored-messages.js';
import type { Playback } from '../../playback/playback.js';
import type { PlaybackEnd } from '../../playback/runner-state.js';
import { LIVE_TAKEN } from '../../playback/trouble.js';
import type { Services } from '../feature.js';
import { DUEL_BUTTONS } from './buttons.js';
import {
  accepted,
  type Challenge,
  CHALLENGE_LIFE_MS,
  CHALLENGES,
  challengeWithout,
  closedAs,
  isChallengeOpen,
  ownersOf,
} from './challenge.js';
import { challengePost } from './messages.js';

/** One challenger pings one member this seldom, so that challenges cannot be used to pester. */
const PING_GAP_MS = 10 * 60_000;

/** What a new challenge is made from. */
export interface Terms {
  id?: string;
  /** A member's id, the house, or null for anyone. */
  opponent: string | { house: Competitor } | null;
  score?: number[];
}

export const NO_LONGER_OPEN = 'That challenge is no longer open. `/duel` makes another.';

/** The challenges, and their way to a duel. */
export class Duels {
  readonly board: StoredMessages<Challenge>;
  private readonly pinged = new LRUCache<string, number>({
    maxSize: 50_000,
    sizeCalculation: () => 1,
    ttl: PING_GAP_MS,
    ttlAutopurge: true,
  });

  constructor(private readonly services: Services) {
    this.board = new StoredMessages(
      {
        kind: CHALLENGES,
        render: challengePost,
        dueAt: ({ draw, outcome, lapsesAt }) => (outcome || !draw ? lapsesAt : services.launcher.dueAt(draw)),
        onDue: (challenge) => this.onDue(challenge),
        isOver: ({ outcome }) => outcome !== null && outcome !== 'fought',
      },
      services,
    );
    services.playbacks.onEnd((playback, how) => this.onEnd(playback, how));
  }

  /** Posts a challenge from whoever asked. Against the house, it starts at once. */
  async challenge(
    interaction: Interaction,
    { id = newShortId(), opponent, score = [0, 0] }: Terms,
  ): Promise<void> {
    const { members } = this.services;
    const { person, guildId, channelId } = interaction;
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
      format: 1,
      id,
      guildId,
      channelId,
      messageId: null,
      madeBy: interaction.event.id,
      sides: [challenger, challenged],
      isPractice: challenged?.owner === null,
      odds: challenged && (await this.oddsOf(challenger, challenged, person.id)),
      score,
      lapsesAt: Date.now() + CHALLENGE_LIFE_MS,
      draw: null,
      outcome: null,
      rematch: null,
    };
    if (challenged && challenge.isPractice) {
      await this.start(interaction, challenge, async () => {
        await this.board.open(challenge);
        return challenged;
      });
      return;
    }
    await this.board.open(challenge, this.pingsFor(person.id, challenged?.owner));
    await this.withdrawEarlier(person.id);
  }

  async accept(interaction: Interaction, challenge: Challenge): Promise<void> {
    const { id: owner } = interaction.person;
    const [, shown] = challenge.sides;
    const opponent = await this.start(
      interaction,
      challenge,
      async () => shown ?? { owner, wizard: await this.services.members.wizardOf(owner) },
    );
    if (shown) await this.services.members.wizardOf(owner, opponent.wizard);
  }

  async forgetMember(userId: string): Promise<void> {
    await this.board.changeWhere(
      (challenge) => ownersOf(challenge).includes(userId),
      (challenge) => challengeWithout(userId, challenge),
    );
  }

  /** Throws, saying why, unless it was this interaction that started the duel. */
  private async start(
    interaction: Interaction,
    challenge: Challenge,
    findOpponent: () => Promise<Player>,
  ): Promise<Player> {
    const [start, seed] = [newStart(interaction.maxFileBytes), this.services.newSeed()];
    let after: Challenge | undefined;
    const hasLane = await this.services.launcher.inLane(challenge, 'live', interaction, async () => {
      const [challenger] = challenge.sides;
      const opponent = await findOpponent();
      const odds =
        challenge.odds ?? (challenger && (await this.oddsOf(challenger, opponent, interaction.person.id)));
      return (after = await this.board.change(challenge.id, (stored) =>
        accepted(stored, { opponent, odds, seed, start }),
      ));
    });
    if (!hasLane)
      throw new Declined(challenge.isPractice ? LIVE_TAKEN : `${LIVE_TAKEN} The challenge stays open.`);
    if (after?.draw?.start?.playbackId !== start.playbackId) throw new Declined(NO_LONGER_OPEN);
    return after.draw.contenders[1];
  }

  private async oddsOf(a: Player, b: Player, userId: string): Promise<number[] | null> {
    const chances = await this.services.jobsFor(userId).duelOdds([a.wizard, b.wizard]);
    return chances ? [chances.winA, chances.winB] : null;
  }

  private pingsFor(challengerId: string, challengedId: string | null | undefined): string[] {
    const key = `${challengerId} ${challengedId}`;
    if (!challengedId || Date.now() - (this.pinged.get(key) ?? 0) < PING_GAP_MS) return [];
    this.pinged.set(key, Date.now());
    return [challengedId];
  }

  private async withdrawEarlier(userId: string): Promise<void> {
    const own = this.board.where(
      (challenge) => isChallengeOpen(challenge) && !challenge.isPractice && ownersOf(challenge)[0] === userId,
    );
    const earlier = own.filter(({ madeBy }) => own.some((other) => isLaterId(other.madeBy, madeBy)));
    for (const { id } of earlier)
      await this.board.change(id, (challenge) => closedAs(challenge, 'withdrawn'));
  }

  private async onDue(challenge: Challenge): Promise<void> {
    const { id, outcome, draw, score } = challenge;
    if (outcome) return this.board.remove(id);
    if (!draw) {
      await this.board.change(id, (stored) => closedAs(stored, 'lapsed'));
      return;
    }

    const owners = ownersOf(challenge);
    const cast: Cast = { kind: 'duel', owners, score, rematch: DUEL_BUTTONS.rematch.write({ id }) };
    if (
      !(await this.services.launcher.launch(this.board, challenge, {
        format: 'round-robin',
        hostId: owners[0] ?? NOBODY,
        cast,
      }))
    )
      await this.board.change(id, (stored) => ({ ...stored, outcome: 'failed' }));
  }

  private async onEnd(playback: Playback, how: PlaybackEnd): Promise<void> {
    for (const { id } of this.board.where(({ draw }) => draw?.start?.playbackId === playback.id)) {
      const ended = {
        outcome: how === 'finished' ? 'fought' : 'failed',
        lapsesAt: Date.now() + CHALLENGE_LIFE_MS,
      } as const;
      if (how === 'dropped') await this.board.remove(id);
      else
        await this.board.change(id, (challenge) =>
          challenge.outcome ? challenge : { ...challenge, ...ended },
        );
    }
  }
}
