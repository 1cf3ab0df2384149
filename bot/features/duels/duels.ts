import { NOBODY } from '../../ids.js';
import { unlessNewer } from '../../load-documents.js';
import { type FinishedDuel, withDuel } from '../../members/duel-log.js';
import { finishedGameOf, isPlayedBy, presentationOf } from '../../members/game-setup.js';
import { HiddenNames } from '../../members/hidden-names.js';
import type { LaunchOptions } from '../../members/launcher.js';
import { StoredMessages } from '../../members/stored-messages.js';
import type { Post } from '../../messages/post.js';
import type { PlaybackEvent } from '../../playback/events.js';
import type { Playback } from '../../playback/playback.js';
import type { PlaybackPolicy } from '../../playback/policy.js';
import type { Services } from '../feature.js';
import {
  type Challenge,
  CHALLENGE_LIFE_MS,
  CHALLENGES,
  closedAs,
  ownersOf,
  phaseOfChallenge,
  sidesOf,
  stancesOf,
  withStancesTaken,
  wizardsOn,
} from './challenge.js';
import { duelEnding } from './ending.js';
import { challengePost, stancesLine } from './messages.js';

/** How long an accepted duel waits for the challenger's stance, in steps of the live view. That is 10 seconds. */
const STEPS_TO_CHOOSE = 10 / 3;

export function duelLaunchOptions(challenge: Challenge): LaunchOptions {
  return { kind: 'duel', slot: 'live', format: 'round-robin', hostId: ownersOf(challenge)[0] ?? NOBODY };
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

  /** An open challenge, with the wizards that its players have now. */
  async upToDate(challenge: Challenge, read: 'get' | 'recall'): Promise<Challenge> {
    if (phaseOfChallenge(challenge) !== 'open') return challenge;
    const { documents } = this.services.members;
    const sides = await Promise.all(
      challenge.sides.map(async (side) =>
        side?.owner ? { ...side, wizard: (await documents[read](side.owner))?.wizard ?? side.wizard } : side,
      ),
    );
    return { ...challenge, sides };
  }

  private async takeStances(challenge: Challenge): Promise<void> {
    const stances = stancesOf(challenge);
    const wizards = wizardsOn(sidesOf(challenge));
    const duel = await this.services
      .jobsFor(ownersOf(challenge)[0] ?? NOBODY)
      .duelInStances(wizards, stances);
    await this.messages.change(challenge.id, (stored) => withStancesTaken(stored, stances, duel));
  }

  /** The duel as it is about to be recorded, with the ratings that it moves. Undefined if it is not recorded. */
  private async asRecorded(challenge: Challenge): Promise<FinishedDuel | undefined> {
    const { guildId, isRecorded, id } = challenge;
    const duel = finishedGameOf(challenge, Date.now());
    if (!guildId || !isRecorded || !duel) return undefined;
    // The ending is worth posting without the ratings.
    const log = await this.services.duelLogs.recall(guildId).catch(() => undefined);
    return log && withDuel(log, duel).duels.find((one) => one.id === id);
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
    if (phase === 'starting' && challenge.isChoosing && stancesOf(challenge)[0] === null) {
      const dueAt = (challenge.setup?.start?.at ?? 0) + STEPS_TO_CHOOSE * this.services.editGapMs;
      // A clock that was put back must not make anyone wait longer.
      return dueAt - Date.now() > STEPS_TO_CHOOSE * this.services.editGapMs ? 0 : dueAt;
    }
    return phase === 'starting' ? 0 : challenge.lapsesAt;
  }

  private async onDue(challenge: Challenge): Promise<unknown> {
    const { id } = challenge;
    const fail = (): Promise<unknown> =>
      this.messages.change(id, (stored) => ({ ...stored, outcome: stored.outcome ?? 'failed' }));
    switch (phaseOfChallenge(challenge)) {
      case 'open':
        return this.messages.change(id, (stored) => closedAs(stored, 'lapsed'));
      case 'starting':
        if (challenge.isChoosing) return this.takeStances(challenge);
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
    const challenge = this.messages.find(playback.id, (one) => isPlayedBy(one, playback));
    const owners = challenge ? ownersOf(challenge) : [];
    return {
      hostId: owners[0] ?? NOBODY,
      slot: 'live',
      buttons: ['finish'],
      rejectionOf: (_, by) =>
        owners.includes(by.id) || by.moderates ? undefined : 'player or moderator only',
      endsIfFirstPostFails: true,
      pausesOnFailure: false,
      presentation: {
        ...presentationOf(challenge?.setup),
        battleTitle: 'Duel',
        stepLine: challenge && stancesLine(challenge),
        ending: challenge && (async (duel) => duelEnding(challenge, duel, await this.asRecorded(challenge))),
      },
    };
  }

  private async onEvent(playback: Playback, event: PlaybackEvent): Promise<void> {
    if (event.kind !== 'game ends') return;
    const outcome = event.how === 'finished' ? 'fought' : 'failed';
    const lapsesAt = Date.now() + CHALLENGE_LIFE_MS;
    for (const { id } of this.messages.where((one) => isPlayedBy(one, playback))) {
      // Another process may have forgotten a player, whose id must not reach the list of duels.
      const challenge = await this.messages.reread(id).catch(unlessNewer);
      if (!challenge) continue;
      const { guildId, isRecorded } = challenge;
      const duel = event.how === 'finished' && isRecorded && finishedGameOf(challenge, playback.lastActiveAt);
      if (duel && guildId) await this.services.records.addDuel(guildId, duel).catch(unlessNewer);
      if (event.how === 'dropped') await this.messages.remove(id);
      else
        await this.messages.change(id, (stored) =>
          stored.outcome ? stored : { ...stored, outcome, lapsesAt },
        );
    }
  }
}
