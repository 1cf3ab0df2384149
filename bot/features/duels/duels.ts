import type { Post } from '../../format/post.js';
import { NOBODY } from '../../ids.js';
import { unlessNewer } from '../../load-documents.js';
import { withDuel } from '../../members/duel-log.js';
import { finishedGameOf } from '../../members/finished-game.js';
import { isPlayedBy, type Player, presentationOf } from '../../members/game-setup.js';
import { HiddenNames } from '../../members/hidden-names.js';
import type { LaunchOptions } from '../../members/launcher.js';
import { StoredMessages } from '../../members/stored-messages.js';
import type { PlaybackEvent } from '../../playback/events.js';
import type { Playback } from '../../playback/playback.js';
import type { PlaybackPolicy } from '../../playback/policy.js';
import type { Services } from '../feature.js';
import {
  type Challenge,
  CHALLENGE_LIFE_MS,
  CHALLENGES,
  closedAs,
  hashOfSides,
  ownersOf,
  phaseOfChallenge,
} from './challenge.js';
import { challengePost, duelEnding } from './messages.js';

export function duelLaunchOptions(challenge: Challenge): LaunchOptions {
  return { kind: 'duel', lane: 'live', format: 'round-robin', hostId: ownersOf(challenge)[0] ?? NOBODY };
}

/** The challenges, and what each has to do at what time. */
export class Duels {
  readonly messages: StoredMessages<Challenge>;

  constructor(private readonly services: Services) {
    this.messages = new StoredMessages(
      {
        kind: CHALLENGES,
        render: (challenge) => this.render(challenge),
        dueAt: (challenge) => this.dueAt(challenge),
        onDue: (challenge) => this.onDue(challenge),
        isOver: (challenge) => phaseOfChallenge(challenge) === 'closed',
      },
      services,
    );
    services.settings.documents.onChange((id) => this.messages.refreshWhere(({ guildId }) => guildId === id));
    services.members.documents.onChange((id) =>
      this.messages.refreshWhere(({ sides }) => sides.some((side) => side?.owner === id)),
    );
    services.playbacks.setPolicy('duel', (playback) => this.policyOf(playback));
    services.playbacks.listen((playback, event) => this.onEvent(playback, event));
  }

  /** An open challenge, with the wizards that its players have now, and their odds. */
  async upToDate(challenge: Challenge, read: 'get' | 'recall'): Promise<Challenge> {
    if (phaseOfChallenge(challenge) !== 'open') return challenge;
    const { documents } = this.services.members;
    const sides = await Promise.all(
      challenge.sides.map(async (side) =>
        side?.owner ? { ...side, wizard: (await documents[read](side.owner))?.wizard ?? side.wizard } : side,
      ),
    );
    return hashOfSides(sides) === hashOfSides(challenge.sides)
      ? challenge
      : { ...challenge, sides, odds: await this.oddsOf(sides) };
  }

  /** Null until both sides are known. */
  async oddsOf([a, b]: (Player | null)[]): Promise<number[] | null> {
    const chances = a && b && (await this.services.jobsFor(a.owner ?? NOBODY).duelOdds([a.wizard, b.wizard]));
    return chances ? [chances.winA, chances.winB] : null;
  }

  private async render(challenge: Challenge): Promise<Post> {
    const shown = await this.upToDate(challenge, 'recall').catch(() => challenge);
    return challengePost(
      shown,
      await HiddenNames.in(challenge.guildId, this.services.settings),
      this.services.jobsFor(ownersOf(challenge)[0] ?? NOBODY),
    );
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
          (await this.services.launcher.launch(this.messages, challenge, duelLaunchOptions(challenge))) ||
          fail()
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
    for (const challenge of this.messages.where((one) => isPlayedBy(one, playback))) {
      const { id, guildId, isRecorded } = challenge;
      const duel = event.how === 'finished' && isRecorded && finishedGameOf(challenge, playback.lastActiveAt);
      if (duel && guildId)
        await this.services.duelLogs.change(guildId, (log) => withDuel(log, duel)).catch(unlessNewer);
      if (event.how === 'dropped') await this.messages.remove(id);
      else
        await this.messages.change(id, (stored) =>
          stored.outcome ? stored : { ...stored, outcome, lapsesAt },
        );
    }
  }
}
