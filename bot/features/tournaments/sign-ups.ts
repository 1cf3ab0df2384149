import type { Competitor } from '../../../core/duel/competitor.js';
import type { Interaction } from '../../discord/interaction.js';
import { isOutage } from '../../errors.js';
import { md } from '../../format/markdown.js';
import type { Post } from '../../format/post.js';
import { resultIdIn } from '../../games/results/functions-client.js';
import { isPlayedBy, newStart } from '../../members/game-setup.js';
import { blockedUntil, NEW_SERVER, withClaim, withoutClaim, withTournament } from '../../members/server.js';
import { StoredMessages } from '../../members/stored-messages.js';
import type { PlaybackEnd } from '../../playback/events.js';
import type { Playback } from '../../playback/playback.js';
import { hostOrModerator, type PlaybackPolicy } from '../../playback/policy.js';
import { BUTTON_ACTIONS } from '../../playback/step.js';
import type { Services } from '../feature.js';
import { listedEntrants, signUpPost } from './messages.js';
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
  WEEK_MS,
} from './sign-up.js';

export type StartVerdict = 'started' | 'too few' | 'lane taken' | 'closed';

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
      event.kind === 'game ends' ? this.onEnd(playback, event.how) : undefined,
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
    const hasLane = await this.services.launcher.inLane(signUp, 'tournament', interaction, async () => {
      do {
        const unread = (latest?.entrants ?? []).filter((id) => !parts.wizards.has(id));
        await Promise.all(unread.map(async (id) => parts.wizards.set(id, await this.wizardAtStart(id))));
        latest = await this.messages.change(signUp.id, (stored) => started(stored, parts));
      } while (latest && isSignUpOpen(latest) && latest.entrants.length >= 2);
      return latest;
    });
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
    const { members, log } = this.services;
    const member = await members.get(userId).catch((err: unknown) => {
      if (isOutage(err)) throw err;
      return log.error({ err }, "An entrant's wizard cannot be read.");
    });
    return member?.wizard ?? members.roll(userId);
  }

  private async render(signUp: SignUp): Promise<Post> {
    const { members, servers } = this.services;
    const nameOf = async (userId: string): Promise<string | undefined> =>
      (await members.documents.recall(userId))?.wizard?.name;
    const [server = NEW_SERVER, ...wizards] = await Promise.all([
      servers.documents.recall(signUp.guildId),
      ...listedEntrants(signUp).map(nameOf),
    ]);
    return signUpPost(signUp, { now: Date.now(), blockedUntil: blockedUntil(server), wizards });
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
    return {
      lane: 'tournament',
      buttons: [...BUTTON_ACTIONS],
      rejectionOf: (_, by) => hostOrModerator(playback, by),
      isRestartable: true,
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
    } else if (signUp.entrants.length < 2 || (await this.start(signUp)) === 'too few') {
      await this.messages.change(id, (stored) =>
        stored.entrants.length < 2 ? endedAs(stored, 'too few') : stored,
      );
    }
  }

  private async launch(signUp: SignUp): Promise<void> {
    const { servers, launcher } = this.services;
    const { id, guildId, hostId, hostModerates, counts, setup } = signUp;
    if (!setup?.start) return;
    const { playbackId, at } = setup.start;
    if (counts === null) {
      const { claims } = await servers.change(guildId, (server) =>
        withClaim(server, { id, at, entrants: setup.players.length, hostModerates }),
      );
      await this.messages.change(id, (stored) => ({
        ...stored,
        counts: claims.some((claim) => claim.id === id),
      }));
    } else if (
      !(await launcher.launch(this.messages, signUp, { kind: 'tournament', format: 'knockout', hostId }))
    )
      await this.abandon(signUp, (stored) => reopened(stored, playbackId, 'failed', Date.now()));
  }

  /** A tournament that is not played to its end gives up its claim, so that another can count today. */
  private async abandon({ id, guildId }: SignUp, change: (signUp: SignUp) => SignUp): Promise<void> {
    await this.services.servers.amend(guildId, (server) => withoutClaim(server, id));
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
    await this.services.servers.change(guildId, (server) =>
      withTournament(server, { ...facts, players: setup.players, tally }),
    );
    await this.messages.change(id, (stored) => ({ ...stored, outcome: 'played' }));
  }
}
