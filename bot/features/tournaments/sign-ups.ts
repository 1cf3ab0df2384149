import { NewerFormatError } from '../../../core/api/record.js';
import type { Competitor } from '../../../core/duel/competitor.js';
import type { Interaction } from '../../discord/interaction.js';
import { WEEK_MS } from '../../durations.js';
import { md } from '../../format/markdown.js';
import type { Post } from '../../format/post.js';
import { resultIdIn } from '../../games/results/functions-client.js';
import { NOBODY } from '../../ids.js';
import { unlessNewer } from '../../load-documents.js';
import { isPlayedBy, newStart } from '../../members/game-setup.js';
import type { LaunchOptions } from '../../members/launcher.js';
import {
  blockedUntil,
  NEW_SERVER,
  type Server,
  withClaim,
  withoutClaim,
  withTournament,
} from '../../members/server.js';
import { StoredMessages } from '../../members/stored-messages.js';
import type { PlaybackEnd } from '../../playback/events.js';
import type { Playback } from '../../playback/playback.js';
import { hostOrModerator, type PlaybackPolicy } from '../../playback/policy.js';
import { BUTTON_ACTIONS } from '../../playback/step.js';
import type { Services } from '../feature.js';
import { closedSignUpPost, listedEntrants, openSignUpPost } from './messages.js';
import {
  endedAs,
  holdsId,
  isSignUpOpen,
  MAX_LATE_MS,
  phaseOfSignUp,
  reopened,
  SIGN_UPS,
  type SignUp,
  signUpWithout,
  started,
} from './sign-up.js';

export type StartVerdict = 'started' | 'too few' | 'lane taken' | 'closed';

function launchOptions({ hostId }: SignUp): LaunchOptions {
  return { kind: 'tournament', lane: 'tournament', format: 'knockout', hostId };
}

/** Starts the sign-ups' tournaments, and adds them to the standings. */
export class SignUps {
  readonly messages: StoredMessages<SignUp>;

  constructor(private readonly services: Services) {
    this.messages = new StoredMessages(
      {
        kind: SIGN_UPS,
        render: (signUp) => this.render(signUp),
        dueAt: (signUp) => this.dueAt(signUp),
        onDue: (signUp) => this.onDue(signUp),
        isOver: ({ outcome }) => outcome !== null,
      },
      services,
    );
    const { playbacks, members, servers } = services;
    playbacks.setPolicy('tournament', (playback) => this.policyOf(playback));
    playbacks.listen(async (playback, event) =>
      event.kind === 'game ends'
        ? this.onEnd(playback, event.how)
        : this.messages.refreshWhere((one) => isPlayedBy(one, playback)),
    );
    members.documents.onChange((userId) =>
      this.messages.refreshWhere(({ entrants }) => entrants.includes(userId)),
    );
    servers.documents.onChange((id) => this.messages.refreshWhere(({ guildId }) => guildId === id));
  }

  openIn(channelId: string): SignUp | undefined {
    return this.messages.where((signUp) => signUp.channelId === channelId && isSignUpOpen(signUp)).at(0);
  }

  /** Reads the entrants' wizards, and stores the setup. It repeats if someone joins meanwhile, so that nobody is left out. */
  async start(signUp: SignUp, interaction?: Interaction): Promise<StartVerdict> {
    const parts = {
      wizards: new Map<string, Competitor>(),
      seed: this.services.newSeed(),
      start: newStart(interaction?.maxFileBytes),
    };
    let latest: SignUp | undefined = signUp;
    const hasLane = await this.services.launcher.startHoldingLane(
      signUp,
      launchOptions(signUp),
      interaction,
      async () => {
        do {
          const unread = (latest?.entrants ?? []).filter((id) => !parts.wizards.has(id));
          await Promise.all(unread.map(async (id) => parts.wizards.set(id, await this.wizardAtStart(id))));
          latest = await this.messages.change(signUp.id, (stored) => started(stored, parts));
        } while (latest && isSignUpOpen(latest) && latest.entrants.length >= 2);
        return latest;
      },
    );
    if (!hasLane) return 'lane taken';
    if (latest?.setup?.start?.playbackId === parts.start.playbackId) return 'started';
    return latest && isSignUpOpen(latest) ? 'too few' : 'closed';
  }

  forgetMember(userId: string): Promise<void> {
    return this.messages.changeWhere(
      (signUp) => holdsId(signUp, userId),
      (signUp) => signUpWithout(userId, signUp),
    );
  }

  /** One member's unreadable or vanished wizard must not hold up everyone, so a stand-in is rolled, and not stored. */
  private async wizardAtStart(userId: string): Promise<Competitor> {
    const { members } = this.services;
    const member = await members.get(userId).catch(unlessNewer);
    return member?.wizard ?? members.roll(userId);
  }

  /** A lookup that fails only leaves something out, since the message must still be able to say what has happened. */
  private async render(signUp: SignUp): Promise<Post> {
    if (!isSignUpOpen(signUp)) return closedSignUpPost(signUp);
    const { members, servers, playbacks, quotas } = this.services;
    const nameOf = async (userId: string): Promise<string | undefined> =>
      (await members.documents.recall(userId).catch(() => undefined))?.wizard?.name;
    const [server, ...wizards] = await Promise.all([
      servers.documents
        .recall(signUp.guildId)
        .catch((error: unknown) => (error instanceof NewerFormatError ? null : undefined)),
      ...listedEntrants(signUp).map(nameOf),
    ]);
    const now = Date.now();
    const context = {
      now,
      wizards,
      blockedUntil: blockedUntil(server ?? NEW_SERVER),
      isTableUnreadable: server === null,
    };
    if ((signUp.startsAt ?? Infinity) > now) return openSignUpPost(signUp, context);
    if (playbacks.lanes.isTaken(signUp.channelId, 'tournament', signUp.id))
      return openSignUpPost(signUp, { ...context, waitsFor: 'lane' });
    return openSignUpPost(signUp, { ...context, waitsFor: quotas.whyNoGame(signUp) ? 'quota' : undefined });
  }

  private dueAt(signUp: SignUp): number | undefined {
    const phase = phaseOfSignUp(signUp);
    if (phase === 'open') return signUp.startsAt ?? signUp.lastActiveAt + WEEK_MS;
    return phase === 'starting' || (phase === 'playing' && this.services.launcher.isLost(signUp))
      ? 0
      : undefined;
  }

  private async onDue(signUp: SignUp): Promise<void> {
    switch (phaseOfSignUp(signUp)) {
      case 'open':
        return this.onTimer(signUp);
      case 'starting':
        return this.launch(signUp);
      case 'playing':
        return this.abandon(signUp, (stored) => ({ ...stored, outcome: 'lost' }));
      case 'over':
    }
  }

  private policyOf(playback: Playback): PlaybackPolicy {
    const signUp = this.messages.where((one) => isPlayedBy(one, playback)).at(0);
    const hostId = signUp?.hostId ?? NOBODY;
    return {
      hostId,
      lane: 'tournament',
      buttons: [...BUTTON_ACTIONS],
      rejectionOf: (_, by) => hostOrModerator(hostId, by),
      endsIfFirstPostFails: true,
      pausesOnFailure: false,
      presentation: {
        owners: signUp?.setup?.players.map(({ owner }) => owner),
        pingsOwners: true,
        name: signUp?.name,
        endingLines: signUp?.counts ? [md`\`/standings\` has the table.`] : [],
      },
    };
  }

  private async onTimer(signUp: SignUp): Promise<void> {
    const { id, startsAt, lastActiveAt } = signUp;
    const now = Date.now();
    if (startsAt === null) {
      await this.messages.change(id, (stored) =>
        stored.lastActiveAt === lastActiveAt ? endedAs(stored, 'lapsed') : stored,
      );
    } else if (now - startsAt > MAX_LATE_MS && signUp.entrants.length >= 2) {
      await this.messages.change(id, (stored) =>
        isSignUpOpen(stored) ? { ...stored, startsAt: null, setback: 'late', lastActiveAt: now } : stored,
      );
    } else if (
      signUp.entrants.length < 2 ||
      (!this.services.quotas.whyNoGame(signUp) && (await this.start(signUp)) === 'too few')
    ) {
      await this.messages.change(id, (stored) =>
        stored.entrants.length < 2 ? endedAs(stored, 'too few') : stored,
      );
    }
  }

  private async launch(signUp: SignUp): Promise<void> {
    const { servers, launcher } = this.services;
    const { id, guildId, hostModerates, counts, setup } = signUp;
    if (!setup?.start) return;
    const { playbackId, at } = setup.start;
    if (counts === null) {
      const claim = (server: Server): Server =>
        withClaim(server, { id, at, entrants: setup.players.length, hostModerates });
      const { claims = [] } = (await servers.change(guildId, claim).catch(unlessNewer)) ?? {};
      await this.messages.change(id, (stored) => ({
        ...stored,
        counts: claims.some((one) => one.id === id),
      }));
    } else if (!(await launcher.launch(this.messages, signUp, launchOptions(signUp))))
      await this.abandon(signUp, (stored) => reopened(stored, playbackId, 'failed', Date.now()));
  }

  /** A tournament that is not played to its end gives up its claim, so that another can count today. */
  private async abandon({ id, guildId }: SignUp, change: (signUp: SignUp) => SignUp): Promise<void> {
    await this.services.servers.amend(guildId, (server) => withoutClaim(server, id)).catch(unlessNewer);
    await this.messages.change(id, change);
  }

  private async onEnd(playback: Playback, how: PlaybackEnd): Promise<void> {
    const signUp = this.messages.where((one) => !one.outcome && isPlayedBy(one, playback)).at(0);
    if (!signUp?.setup?.result) return;
    if (how === 'refused')
      return this.abandon(signUp, (stored) => reopened(stored, playback.id, 'refused', Date.now()));
    if (how === 'dropped') return this.abandon(signUp, (stored) => ({ ...stored, outcome: 'lost' }));

    const { id, guildId, name, counts, setup } = signUp;
    const { url, tally } = signUp.setup.result;
    const facts = { id, name, resultId: resultIdIn(url), at: playback.lastActiveAt, counts: counts === true };
    await this.services.servers
      .change(guildId, (server) => withTournament(server, { ...facts, players: setup.players, tally }))
      .catch(unlessNewer);
    await this.messages.change(id, (stored) => ({ ...stored, outcome: 'played' }));
  }
}
