import { expiringCache } from '../../async/expiring-cache.js';
import { DAY_MS, MINUTE_MS, WEEK_MS } from '../../durations.js';
import { type Denied, unlessDenied } from '../../errors.js';
import { md } from '../../format/markdown.js';
import type { Presentation } from '../../games/game.js';
import { NOBODY } from '../../ids.js';
import { unlessNewer } from '../../load-documents.js';
import { isPlayedBy, presentationOf } from '../../members/game-setup.js';
import { StoredMessages } from '../../members/stored-messages.js';
import type { PlaybackEvent } from '../../playback/events.js';
import type { Playback } from '../../playback/playback.js';
import { hostOrModerator, type PlaybackPolicy } from '../../playback/policy.js';
import { BUTTON_ACTIONS } from '../../playback/step.js';
import type { Services } from '../feature.js';
import { longestMs } from './length.js';
import { cancellationPosts, closedSignUpPost, type Obstacle } from './messages.js';
import { renderOpenSignUp } from './render.js';
import {
  endedAs,
  isSignUpOpen,
  MAX_LATE_MS,
  phaseOfSignUp,
  REMINDER_MS,
  SIGN_UPS,
  type SignUp,
  withWeek,
} from './sign-up.js';
import { TournamentStarter } from './start.js';

/** What a scheduled sign-up tells its schedule. Each may be called more than once. */
export interface ScheduleListener {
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
  /** Time spent waiting for another game does not make a start late. */
  private readonly lastBlockedAt = expiringCache<number>(MAX_LATE_MS, 10_000);

  constructor(private readonly services: Services) {
    const { playbacks, members, servers, settings } = services;
    this.messages = new StoredMessages(
      {
        kind: SIGN_UPS,
        render: (signUp) =>
          isSignUpOpen(signUp)
            ? renderOpenSignUp(signUp, this.obstacleTo(signUp), services)
            : closedSignUpPost(signUp),
        dueAt: (signUp) => this.dueAt(signUp),
        onDue: (signUp) => this.onDue(signUp),
        isOver: (signUp) => phaseOfSignUp(signUp) === 'over' && this.dueAt(signUp) === undefined,
        mustPost: ({ week, startsAt, outcome }) =>
          week !== undefined && !outcome && (startsAt ?? 0) > Date.now(),
        onRefused: async (signUp, error) => this.schedules?.postRefused(signUp, error),
      },
      services,
    );
    this.starter = new TournamentStarter(this.messages, services);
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
  scheduledStartAfter({ channelId, entrants, week }: SignUp, at: number): number | undefined {
    const starts = this.openIn(channelId).flatMap((other) =>
      other.week && !week ? (other.startsAt ?? []) : [],
    );
    return starts.find((start) => at < start + MINUTE_MS && start < at + longestMs(entrants.length));
  }

  playedBy(playback: { id: string }): SignUp | undefined {
    return this.messages.where((signUp) => isPlayedBy(signUp, playback)).at(0);
  }

  /** What keeps a timed sign-up from starting, once its time has come. */
  private obstacleTo(signUp: SignUp): Obstacle | undefined {
    const { playbacks, quotas } = this.services;
    if (signUp.startsAt === null || signUp.startsAt > Date.now()) return undefined;
    if (playbacks.lanes.isTaken(signUp.channelId, 'tournament', signUp.id)) return 'lane';
    if (this.scheduledStartAfter(signUp, Date.now())) return 'schedule';
    return quotas.whyNoGame(signUp) ? 'quota' : undefined;
  }

  private dueAt(signUp: SignUp): number | undefined {
    const { week, startsAt, lastActiveAt } = signUp;
    const phase = phaseOfSignUp(signUp);
    if (phase === 'open') {
      if (startsAt === null)
        return week ? Math.max(lastActiveAt, week.scheduledAt) + DAY_MS : lastActiveAt + WEEK_MS;
      return week && !week.isReminded ? startsAt - REMINDER_MS : startsAt;
    }
    const mayBeLost = phase === 'playing' && this.services.launcher.lacksPlayback(signUp);
    return phase === 'starting' || mayBeLost || signUp.owesNotice || (week && !week.schedule) ? 0 : undefined;
  }

  private async onDue(signUp: SignUp): Promise<unknown> {
    const phase = phaseOfSignUp(signUp);
    if (phase !== 'open' && signUp.week && !signUp.week.schedule) {
      const schedule = (await this.schedules?.weekEnded(signUp)) === false ? 'stopped' : 'goes on';
      return this.messages.change(signUp.id, (stored) => withWeek(stored, { schedule }));
    }
    switch (phase) {
      case 'open':
        return this.onTimer(signUp);
      case 'starting':
        return this.starter.launch(signUp);
      case 'playing':
        return (await this.services.launcher.isLost(signUp)) && this.starter.abandon(signUp);
      case 'over':
        return this.tellOfCancellation(signUp);
    }
  }

  private async onTimer(signUp: SignUp): Promise<unknown> {
    const { id, startsAt, lastActiveAt, week, entrants } = signUp;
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
    const isLate = now - (this.lastBlockedAt.get(id) ?? startsAt) > MAX_LATE_MS;
    if (isLate && week) return ifStill((stored) => endedAs(stored, 'missed'));
    if (entrants.length < 2)
      return ifStill((stored) => (stored.entrants.length < 2 ? endedAs(stored, 'too few') : stored));
    if (isLate)
      return ifStill((stored) => ({ ...stored, startsAt: null, setback: 'late', lastActiveAt: now }));
    return this.obstacleTo(signUp) ? this.lastBlockedAt.set(id, now) : this.starter.start(signUp);
  }

  /** Setting `postingAfter` has the message posted afresh. */
  private async remind({ id, guildId, channelId, messageId }: SignUp): Promise<void> {
    const { chat, settings } = this.services;
    const { pingRole = null } = (await settings.of(guildId).catch(unlessNewer)) ?? {};
    const postingAfter = (await chat.newestId(channelId).catch(unlessDenied)) ?? messageId ?? '0';
    await this.messages.change(id, (stored) =>
      stored.week?.isReminded || !isSignUpOpen(stored)
        ? stored
        : { ...withWeek(stored, { isReminded: true, pingRole }), postingAfter },
    );
  }

  private async tellOfCancellation(signUp: SignUp): Promise<void> {
    const { id, channelId } = signUp;
    for (const [part, post] of cancellationPosts(signUp).entries())
      await this.services.chat.post(channelId, post, `${id}cancel${part}`).catch(unlessDenied);
    await this.messages.change(id, (stored) => ({ ...stored, owesNotice: false }));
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
      lane: 'tournament',
      buttons: [...BUTTON_ACTIONS],
      rejectionOf: (_, by) => hostOrModerator(hostId, by),
      endsIfFirstPostFails: true,
      pausesOnFailure: false,
      presentation: {
        ...presentationOf(signUp?.setup),
        ...added,
        pingsOwners: true,
        name: signUp?.name,
        endingLines: [
          ...(added.endingLines ?? []),
          ...(signUp?.counts ? [md`\`/standings\` has the table.`] : []),
        ],
      },
    };
  }

  private async onEvent(playback: Playback, event: PlaybackEvent): Promise<void> {
    const signUp = this.playedBy(playback);
    if (!signUp || signUp.outcome) return;
    if (event.kind === 'game ends') await this.starter.end(signUp, playback, event.how);
    // A post reopens an archived thread, so an edit that was refused may work now.
    else this.messages.refreshWhere(({ id }) => id === signUp.id);
  }
}
