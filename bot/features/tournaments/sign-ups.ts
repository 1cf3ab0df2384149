import { expiringCache } from '../../async/expiring-cache.js';
import { MINUTE_MS } from '../../durations.js';
import { type Denied, unlessDenied } from '../../errors.js';
import type { Presentation } from '../../games/game.js';
import { NOBODY } from '../../ids.js';
import { unlessNewer } from '../../load-documents.js';
import { isPlayedBy, presentationOf } from '../../members/game-setup.js';
import { StoredMessages } from '../../members/stored-messages.js';
import type { MessageLine } from '../../messages/markdown.js';
import type { Post } from '../../messages/post.js';
import type { PlaybackEvent } from '../../playback/events.js';
import type { Playback } from '../../playback/playback.js';
import { BUTTON_ACTIONS, hostOrModerator, type PlaybackPolicy } from '../../playback/policy.js';
import type { Services } from '../feature.js';
import type { OfficialOnlyReason } from './counts-line.js';
import { finishedTournamentOf, playAgainButtons, pointsLines } from './ending.js';
import { longestMs } from './length.js';
import { closedSignUpPost, type Obstacle } from './messages.js';
import { UNNAMED } from './naming.js';
import { noticePosts } from './notices.js';
import { renderOpenSignUp } from './render.js';
import { endedAs, isSignUpOpen, phaseOfSignUp, SIGN_UPS, type SignUp, withWeek } from './sign-up.js';
import { TournamentStarter } from './start.js';
import {
  afterMissedStart,
  MAX_LATE_MS,
  MAX_WAIT_FOR_CHANNEL_MS,
  movedTo,
  noticeDueAt,
  timerDueAt,
  wasLateByMistake,
} from './timing.js';

/** What sign-ups ask and tell the schedules. Each may be called more than once. */
export interface ScheduleListener {
  hasRunningSchedule(guildId: string): Promise<boolean>;
  /** Resolves with whether the schedule goes on. */
  weekEnded(signUp: SignUp): Promise<boolean>;
  postRefused(signUp: SignUp, error: Denied): Promise<void>;
}

/** The sign-ups, and what each has to do at what time. */
export class SignUps {
  readonly messages: StoredMessages<SignUp>;
  readonly starter: TournamentStarter;
  schedules: ScheduleListener | undefined;
  /** Other features add to what a tournament shows through these. */
  readonly additions: ((signUp: SignUp) => Presentation)[] = [];
  /** When each sign-up last had to wait for another tournament in its channel. */
  private readonly lastBlockedAt = expiringCache<number>(MAX_LATE_MS, 10_000);

  constructor(private readonly services: Services) {
    const { playbacks, members, servers, settings } = services;
    this.messages = new StoredMessages(
      {
        kind: SIGN_UPS,
        render: (signUp) => this.render(signUp),
        dueAt: (signUp) => this.dueAt(signUp),
        onDue: (signUp) => this.onDue(signUp),
        isOver: (signUp) => phaseOfSignUp(signUp) === 'over' && this.dueAt(signUp) === undefined,
        mustPost: ({ week, startsAt, outcome }) =>
          week !== undefined && !outcome && (startsAt ?? Infinity) > Date.now(),
        onRefused: async (signUp, error) => this.schedules?.postRefused(signUp, error),
      },
      services,
    );
    this.starter = new TournamentStarter(this.messages, services, (guildId) => this.whyOfficialOnly(guildId));
    playbacks.setPolicy('tournament', (playback) => this.policyOf(playback));
    playbacks.listen((playback, event) => this.onEvent(playback, event));
    members.documents.onChange((userId) =>
      this.messages.refreshWhere(({ entrants }) => entrants.includes(userId)),
    );
    for (const { documents } of [servers, settings])
      documents.onChange((id) => this.messages.refreshWhere(({ guildId }) => guildId === id));
  }

  /** Those that start soonest come last. */
  openIn(channelId: string): SignUp[] {
    const open = this.messages.where((signUp) => signUp.channelId === channelId && isSignUpOpen(signUp));
    return open.sort((x, y) => (y.startsAt ?? 0) - (x.startsAt ?? 0));
  }

  /** The start of a scheduled tournament that a member's would run into, if it began at `at`. */
  scheduledStartAfter({ channelId, entrants, week, chosenFormat }: SignUp, at: number): number | undefined {
    const starts = this.openIn(channelId).flatMap((other) =>
      other.week && !week ? (other.startsAt ?? []) : [],
    );
    return starts.find(
      (start) => at < start + MINUTE_MS && start < at + longestMs(entrants.length, chosenFormat),
    );
  }

  playedBy(playback: { id: string }): SignUp | undefined {
    return this.messages.find(playback.id, (signUp) => isPlayedBy(signUp, playback));
  }

  private async whyOfficialOnly(guildId: string): Promise<OfficialOnlyReason | undefined> {
    if ((await this.services.settings.recall(guildId)).counts === 'moderators') return 'setting';
    return (await this.schedules?.hasRunningSchedule(guildId)) ? 'schedule' : undefined;
  }

  private async render(signUp: SignUp): Promise<Post> {
    if (!isSignUpOpen(signUp)) return closedSignUpPost(signUp);
    const officialOnly = await this.whyOfficialOnly(signUp.guildId).catch(() => undefined);
    return renderOpenSignUp(signUp, { officialOnly, waitsFor: this.obstacleTo(signUp) }, this.services);
  }

  /** What keeps a timed sign-up from starting, once its time has come. */
  private obstacleTo(signUp: SignUp): Obstacle | undefined {
    const { playbacks, quotas } = this.services;
    if (signUp.startsAt === null || signUp.startsAt > Date.now()) return undefined;
    if (playbacks.slots.isTaken(signUp.channelId, 'tournament', signUp.id)) return 'slot';
    if (this.scheduledStartAfter(signUp, Date.now())) return 'schedule';
    return quotas.whyNoGame(signUp) ? 'quota' : undefined;
  }

  private dueAt(signUp: SignUp): number | undefined {
    const { week, notice } = signUp;
    const phase = phaseOfSignUp(signUp);
    if (phase === 'open' && wasLateByMistake(signUp, Date.now())) return 0;
    if (phase === 'open') return Math.min(noticeDueAt(signUp), timerDueAt(signUp));
    const mayBeLost = phase === 'playing' && this.services.launcher.lacksPlayback(signUp);
    return phase === 'starting' || mayBeLost || notice || (week && !week.scheduleState) ? 0 : undefined;
  }

  private async onDue(signUp: SignUp): Promise<unknown> {
    const phase = phaseOfSignUp(signUp);
    if (phase !== 'open' && signUp.week && !signUp.week.scheduleState) {
      const scheduleState = (await this.schedules?.weekEnded(signUp)) === false ? 'stopped' : 'running';
      return this.messages.change(signUp.id, (stored) => withWeek(stored, { scheduleState }));
    }
    switch (phase) {
      case 'open':
        if (wasLateByMistake(signUp, Date.now())) return this.restoreStart(signUp);
        return timerDueAt(signUp) <= Date.now() ? this.onTimer(signUp) : this.postNotice(signUp);
      case 'starting':
        return this.starter.launch(signUp);
      case 'playing':
        return (await this.services.launcher.isLost(signUp)) && this.starter.abandon(signUp);
      case 'over':
        return this.postNotice(signUp);
    }
  }

  private async onTimer(signUp: SignUp): Promise<unknown> {
    const { id, startsAt, lastActiveAt, entrants } = signUp;
    const now = Date.now();
    // The host may have changed the time, or someone may have joined, since this copy was read.
    const ifStill = (change: (stored: SignUp) => SignUp): Promise<unknown> =>
      this.messages.change(id, (stored) =>
        isSignUpOpen(stored) && stored.startsAt === startsAt && stored.lastActiveAt === lastActiveAt
          ? change(stored)
          : stored,
      );
    if (startsAt === null) return ifStill((stored) => endedAs(stored, 'lapsed'));
    if (now < startsAt) return this.remind(signUp);
    const lateness = this.messages.latenessOf(id, startsAt);
    const hasWaitedForChannel = now - (this.lastBlockedAt.get(id) ?? -Infinity) <= MAX_LATE_MS;
    if (lateness > (hasWaitedForChannel ? MAX_WAIT_FOR_CHANNEL_MS : MAX_LATE_MS))
      return ifStill((stored) => afterMissedStart(stored, startsAt, now));
    if (entrants.length < 2)
      return ifStill((stored) => (stored.entrants.length < 2 ? endedAs(stored, 'too few') : stored));
    const obstacle = this.obstacleTo(signUp);
    if (obstacle && obstacle !== 'quota') this.lastBlockedAt.set(id, now);
    return obstacle ? undefined : this.starter.start(signUp);
  }

  private restoreStart({ id }: SignUp): Promise<unknown> {
    const now = Date.now();
    return this.messages.change(id, (stored) =>
      stored.delay ? movedTo(stored, stored.delay.dueAt, now) : stored,
    );
  }

  /** Setting `postingAfter` has the message posted afresh. */
  private async remind({ id, guildId, channelId, messageId }: SignUp): Promise<void> {
    const { chat, settings } = this.services;
    const { pingRole = null } = (await settings.of(guildId).catch(unlessNewer)) ?? {};
    const postingAfter = (await chat.as('step').newestId(channelId).catch(unlessDenied)) ?? messageId ?? '0';
    await this.messages.change(id, (stored) =>
      stored.week?.isReminded || !isSignUpOpen(stored)
        ? stored
        : { ...withWeek(stored, { isReminded: true, pingRole }), postingAfter },
    );
  }

  private async postNotice({ id }: SignUp): Promise<void> {
    // Another bot on this store may have posted it, so it is read afresh.
    const signUp = await this.messages.reread(id);
    if (!signUp?.notice) return;
    const { of, at } = signUp.notice;
    for (const [part, post] of noticePosts(signUp).entries()) {
      const nonce = [id, of[0], at.toString(36), part].join('');
      await this.services.chat.as('step').post(signUp.channelId, post, nonce).catch(unlessDenied);
    }
    const told = { notice: undefined, ...(of === 'move' && { moveToldAt: Date.now() }) };
    await this.messages.change(id, (stored) =>
      stored.notice?.of === of && stored.notice.at === at ? { ...stored, ...told } : stored,
    );
  }

  private policyOf(playback: Playback): PlaybackPolicy {
    const signUp = this.playedBy(playback);
    const hostId = signUp?.hostId ?? NOBODY;
    const added = this.additions.reduce<Presentation>(
      (all, add) => ({ ...all, ...(signUp && add(signUp)) }),
      {},
    );
    return {
      hostId,
      slot: 'tournament',
      buttons: [...BUTTON_ACTIONS],
      rejectionOf: (_, by) => hostOrModerator(hostId, by),
      endsIfFirstPostFails: true,
      pausesOnFailure: false,
      presentation: {
        ...presentationOf(signUp?.setup),
        ...added,
        pingsOwners: true,
        name: signUp?.name === UNNAMED ? undefined : signUp?.name,
        endingLines: async () => [
          ...(await this.pointsLinesOf(signUp)),
          ...((await added.endingLines?.()) ?? []),
        ],
        endingButtons: signUp && playAgainButtons(signUp),
      },
    };
  }

  private async pointsLinesOf(signUp: SignUp | undefined): Promise<MessageLine[]> {
    const finished = signUp?.counts && finishedTournamentOf(signUp, Date.now());
    // The ending is worth posting without the points.
    const server = finished && (await this.services.servers.of(signUp.guildId).catch(() => undefined));
    return finished && server ? pointsLines(finished, server) : [];
  }

  private async onEvent(playback: Playback, event: PlaybackEvent): Promise<void> {
    const signUp = this.playedBy(playback);
    if (!signUp || signUp.outcome) return;
    // A post reopens an archived thread, so an edit that was refused may work now.
    if (event.kind !== 'game ends') return this.messages.refresh(signUp.id);
    // Another process may have forgotten a player, whose id must not reach the standings.
    const latest = await this.messages.reread(signUp.id).catch(unlessNewer);
    if (latest) await this.starter.end(latest, playback, event.how);
  }
}
