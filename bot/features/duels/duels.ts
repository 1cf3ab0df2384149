import type { Competitor } from '../../../core/duel/competitor.js';
import { expiringCache } from '../../async/expiring-cache.js';
import type { Interaction } from '../../discord/interaction.js';
import { Declined } from '../../errors.js';
import { isLaterId, newShortId, NOBODY } from '../../ids.js';
import { isPlayedBy, newStart, type Player, presentationOf } from '../../members/game-setup.js';
import { HiddenNames } from '../../members/hidden-names.js';
import type { LaunchOptions } from '../../members/launcher.js';
import { requireNotBanned } from '../../members/settings.js';
import { StoredMessages } from '../../members/stored-messages.js';
import type { PlaybackEvent } from '../../playback/events.js';
import type { Playback } from '../../playback/playback.js';
import type { PlaybackPolicy } from '../../playback/policy.js';
import { LIVE_TAKEN } from '../../playback/trouble.js';
import type { Services } from '../feature.js';
import {
  accepted,
  type Challenge,
  CHALLENGE_LIFE_MS,
  CHALLENGES,
  challengeWithout,
  closedAs,
  ownersOf,
  phaseOfChallenge,
} from './challenge.js';
import { challengePost, duelEnding } from './messages.js';

/** One challenger pings one member at most this often, so that challenges cannot be used to pester. */
const PING_GAP_MS = 10 * 60_000;

/** What a new challenge is made from. */
export interface Terms {
  id?: string;
  /** A member's id, the house, or null for anyone. */
  opponent: string | { house: Competitor } | null;
  score?: number[];
}

export const NO_LONGER_OPEN = 'That challenge is no longer open. `/duel` makes another.';

function launchOptions(challenge: Challenge): LaunchOptions {
  return { kind: 'duel', lane: 'live', format: 'round-robin', hostId: ownersOf(challenge)[0] ?? NOBODY };
}

/** Posts challenges, and starts their duels. */
export class Duels {
  readonly messages: StoredMessages<Challenge>;
  private readonly pinged = expiringCache<number>(PING_GAP_MS, 50_000);

  constructor(private readonly services: Services) {
    this.messages = new StoredMessages(
      {
        kind: CHALLENGES,
        render: async (challenge) =>
          challengePost(challenge, await HiddenNames.in(challenge.guildId, services.settings)),
        dueAt: (challenge) => this.dueAt(challenge),
        onDue: (challenge) => this.onDue(challenge),
        isOver: (challenge) => phaseOfChallenge(challenge) === 'closed',
      },
      services,
    );
    services.settings.documents.onChange((id) => this.messages.refreshWhere(({ guildId }) => guildId === id));
    services.playbacks.setPolicy('duel', (playback) => this.policyOf(playback));
    services.playbacks.listen((playback, event) => this.onEvent(playback, event));
  }

  /** Posts a challenge from whoever asked. Against the house, it starts at once. */
  async challenge(
    interaction: Interaction,
    { id = newShortId(), opponent, score = [0, 0] }: Terms,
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
      format: 2,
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
      setup: null,
      outcome: null,
      rematch: null,
    };
    if (challenged && challenge.isPractice) return this.startPractice(interaction, challenge, challenged);
    await this.messages.open(
      { ...challenge, pings: this.mayPing(person.id, challenged?.owner) },
      interaction.event.id,
    );
    await this.withdrawEarlier(person.id);
  }

  /** Throws, saying why, unless it was this press that started the duel. */
  async accept(interaction: Interaction, challenge: Challenge): Promise<void> {
    const { members, launcher, newSeed } = this.services;
    const { id: owner } = interaction.person;
    const [challenger, shown] = challenge.sides;
    const [start, seed] = [newStart(interaction.maxFileBytes), newSeed()];
    await requireNotBanned(interaction, this.services.settings);
    let after: Challenge | undefined;
    const hasLane = await launcher.startHoldingLane(
      challenge,
      launchOptions(challenge),
      interaction,
      async () => {
        const opponent = shown ?? { owner, wizard: await members.wizardOf(owner) };
        const odds = challenge.odds ?? (challenger && (await this.oddsOf(challenger, opponent, owner)));
        return (after = await this.messages.change(challenge.id, (stored) =>
          accepted(stored, { opponent, odds, seed, start, names: this.namesNow(stored) }),
        ));
      },
    );
    if (!hasLane) throw new Declined(`${LIVE_TAKEN} The challenge stays open.`);
    if (after?.setup?.start?.playbackId !== start.playbackId) throw new Declined(NO_LONGER_OPEN);
    if (shown) await members.wizardOf(owner, shown.wizard);
  }

  async forgetMember(userId: string): Promise<void> {
    await this.messages.changeWhere(
      (challenge) => ownersOf(challenge).includes(userId),
      (challenge) => challengeWithout(userId, challenge),
    );
  }

  /** It is stored as accepted, so that no crash can leave its message without a duel. */
  private async startPractice(
    interaction: Interaction,
    challenge: Challenge,
    opponent: Player,
  ): Promise<void> {
    const { launcher, newSeed } = this.services;
    const started = accepted(challenge, {
      opponent,
      odds: challenge.odds,
      seed: newSeed(),
      start: newStart(interaction.maxFileBytes),
      names: this.namesNow(challenge),
    });
    const hasLane = await launcher.startHoldingLane(
      started,
      launchOptions(started),
      interaction,
      async () => {
        await this.messages.open(started, interaction.event.id);
        return started;
      },
    );
    if (!hasLane) throw new Declined(LIVE_TAKEN);
  }

  private namesNow({ guildId }: Challenge): HiddenNames {
    return new HiddenNames(guildId, guildId ? this.services.settings.peek(guildId).hidden : []);
  }

  private async oddsOf(a: Player, b: Player, userId: string): Promise<number[] | null> {
    const chances = await this.services.jobsFor(userId).duelOdds([a.wizard, b.wizard]);
    return chances ? [chances.winA, chances.winB] : null;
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

  private dueAt(challenge: Challenge): number | undefined {
    const phase = phaseOfChallenge(challenge);
    if (phase === 'closed') return undefined;
    if (phase === 'playing') return this.services.launcher.lacksPlayback(challenge) ? 0 : undefined;
    // Practice is stored as started. An earlier release could leave it open, by crashing.
    return phase === 'starting' || (phase === 'open' && challenge.isPractice) ? 0 : challenge.lapsesAt;
  }

  private async onDue(challenge: Challenge): Promise<unknown> {
    const { id } = challenge;
    const fail = (): Promise<unknown> =>
      this.messages.change(id, (stored) => ({ ...stored, outcome: stored.outcome ?? 'failed' }));
    switch (phaseOfChallenge(challenge)) {
      case 'open':
        return challenge.isPractice
          ? fail()
          : this.messages.change(id, (stored) => closedAs(stored, 'lapsed'));
      case 'starting':
        return (
          (await this.services.launcher.launch(this.messages, challenge, launchOptions(challenge))) || fail()
        );
      case 'playing':
        return (await this.services.launcher.isLost(challenge)) && fail();
      case 'fought':
        return this.messages.remove(id);
      case 'closed':
        return undefined;
    }
  }

  private policyOf(playback: Playback): PlaybackPolicy {
    const challenge = this.messages.where((one) => isPlayedBy(one, playback)).at(0);
    const owners = challenge ? ownersOf(challenge) : [];
    return {
      hostId: owners[0] ?? NOBODY,
      lane: 'live',
      buttons: ['finish'],
      rejectionOf: (_, by) =>
        owners.includes(by.id) || by.moderates ? undefined : 'player or moderator only',
      endsIfFirstPostFails: true,
      pausesOnFailure: false,
      presentation: {
        ...presentationOf(challenge?.setup),
        battleTitle: 'Duel',
        ending: challenge && ((duel) => duelEnding(challenge, duel)),
      },
    };
  }

  private async onEvent(playback: Playback, event: PlaybackEvent): Promise<void> {
    if (event.kind !== 'game ends') return;
    const outcome = event.how === 'finished' ? 'fought' : 'failed';
    const lapsesAt = Date.now() + CHALLENGE_LIFE_MS;
    for (const { id } of this.messages.where((one) => isPlayedBy(one, playback))) {
      if (event.how === 'dropped') await this.messages.remove(id);
      else
        await this.messages.change(id, (stored) =>
          stored.outcome ? stored : { ...stored, outcome, lapsesAt },
        );
    }
  }
}
