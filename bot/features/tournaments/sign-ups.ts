import type { Competitor } from '../../../core/duel/competitor.js';
import type { Interaction } from '../../discord/interaction.js';
import { isOutage } from '../../errors.js';
import type { Cast } from '../../games/cast.js';
import { resultIdIn } from '../../games/results/functions-client.js';
import { newStart } from '../../members/game-setup.js';
import { blockedUntil, type Server, withClaim, withoutClaim, withTournament } from '../../members/server.js';
import { StoredMessages } from '../../members/stored-messages.js';
import type { Playback } from '../../playback/playback.js';
import type { PlaybackEnd } from '../../playback/runner-state.js';
import type { Services } from '../feature.js';
import { signUpPost } from './messages.js';
import {
  endedAs,
  hasJoined,
  holdsId,
  isSignUpOpen,
  MAX_LATE_MS,
  reopened,
  SIGN_UPS,
  type SignUp,
  signUpWithout,
  started,
  WEEK_MS,
  withWizardName,
} from './sign-up.js';

export type StartVerdict = 'started' | 'too few' | 'lane taken' | 'closed';

/** The sign-ups, and their way to a tournament and into the standings. */
export class SignUps {
  readonly board: StoredMessages<SignUp>;

  constructor(private readonly services: Services) {
    this.board = new StoredMessages(
      {
        kind: SIGN_UPS,
        render: (signUp) => signUpPost(signUp, Date.now()),
        dueAt: ({ outcome, draw, startsAt, lastActiveAt }) => {
          if (outcome) return undefined;
          return draw?.start ? services.launcher.dueAt(draw) : (startsAt ?? lastActiveAt + WEEK_MS);
        },
        onDue: (signUp) => (isSignUpOpen(signUp) ? this.onTimer(signUp) : this.launch(signUp)),
        isOver: ({ outcome }) => outcome !== null,
      },
      services,
    );
    services.playbacks.onEnd((playback, how) => this.onEnd(playback, how));
  }

  openIn(channelId: string): SignUp | undefined {
    return this.board.where((signUp) => signUp.channelId === channelId && isSignUpOpen(signUp)).at(0);
  }

  /** Reads the wizards and makes the draw. Whoever joins meanwhile has their wizard read too, so nobody who is in is left out. */
  async start(signUp: SignUp, interaction?: Interaction): Promise<StartVerdict> {
    const drawing = {
      wizards: new Map<string, Competitor>(),
      seed: this.services.newSeed(),
      start: newStart(interaction?.maxFileBytes),
    };
    let latest: SignUp | undefined = signUp;
    const hasLane = await this.services.launcher.inLane(signUp, 'tournament', interaction, async () => {
      do {
        const unread = (latest?.entrants ?? []).filter(({ id }) => !drawing.wizards.has(id));
        await Promise.all(
          unread.map(async ({ id }) => drawing.wizards.set(id, await this.wizardAtStart(id))),
        );
        latest = await this.board.change(signUp.id, (stored) => started(stored, drawing));
      } while (latest && isSignUpOpen(latest) && latest.entrants.length >= 2);
      return latest;
    });
    if (!hasLane) return 'lane taken';
    if (latest?.draw?.start?.playbackId === drawing.start.playbackId) return 'started';
    return latest && isSignUpOpen(latest) ? 'too few' : 'closed';
  }

  /** Keeps the open sign-ups' lists true when a member's wizard changes. */
  async showWizard(userId: string, { name }: Competitor): Promise<void> {
    for (const { id } of this.board.where((signUp) => isSignUpOpen(signUp) && hasJoined(signUp, userId)))
      await this.board.change(id, (signUp) => withWizardName(signUp, userId, name));
  }

  forgetMember(userId: string): Promise<void> {
    return this.board.changeWhere(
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

  private async onTimer(signUp: SignUp): Promise<void> {
    const { id, startsAt, lastActiveAt } = signUp;
    const now = Date.now();
    if (startsAt === null) {
      await this.board.change(id, (stored) =>
        stored.lastActiveAt === lastActiveAt ? endedAs(stored, 'lapsed') : stored,
      );
    } else if (now - startsAt > MAX_LATE_MS && signUp.entrants.length >= 2) {
      await this.board.change(id, (stored) =>
        isSignUpOpen(stored) ? { ...stored, startsAt: null, setback: 'late', lastActiveAt: now } : stored,
      );
    } else if (signUp.entrants.length < 2 || (await this.start(signUp)) === 'too few') {
      await this.board.change(id, (stored) =>
        stored.entrants.length < 2 ? endedAs(stored, 'too few') : stored,
      );
    }
  }

  private async launch(signUp: SignUp): Promise<void> {
    const { id, guildId, name, hostId, hostModerates, counts, draw } = signUp;
    if (!draw?.start) return;
    const { playbackId, at, hasBegun } = draw.start;
    if (counts === null) {
      const server = await this.services.servers.change(guildId, (stored) =>
        withClaim(stored, { id, at, entrants: draw.contenders.length, hostModerates }),
      );
      await this.showBlock(guildId, server);
      await this.board.change(id, (stored) => ({
        ...stored,
        counts: server.claims.some((claim) => claim.id === id),
      }));
      return;
    }
    const cast: Cast = {
      kind: 'tournament',
      owners: draw.contenders.map(({ owner }) => owner),
      name,
      counts,
    };
    if (!(await this.services.launcher.launch(this.board, signUp, { format: 'knockout', hostId, cast })))
      await this.abandon(signUp, (stored) =>
        hasBegun ? { ...stored, outcome: 'lost' } : reopened(stored, playbackId, 'failed', Date.now()),
      );
  }

  /** A tournament that is not played to its ending leaves the day's place in the standings to another. */
  private async abandon({ id, guildId }: SignUp, change: (signUp: SignUp) => SignUp): Promise<void> {
    await this.services.servers.amend(guildId, (server) => withoutClaim(server, id));
    await this.board.change(id, change);
    await this.showBlock(guildId, await this.services.servers.of(guildId));
  }

  private async showBlock(guildId: string, server: Server): Promise<void> {
    for (const { id } of this.board.where((signUp) => signUp.guildId === guildId && isSignUpOpen(signUp)))
      await this.board.change(id, (signUp) => ({ ...signUp, blockedUntil: blockedUntil(server) }));
  }

  private async onEnd(playback: Playback, how: PlaybackEnd): Promise<void> {
    const [signUp] = this.board.where(
      ({ draw, outcome }) => !outcome && draw?.start?.playbackId === playback.id,
    );
    if (!signUp?.draw?.result) return;
    const {
      id,
      guildId,
      name,
      counts,
      draw: { contenders },
    } = signUp;
    if (how === 'refused')
      return this.abandon(signUp, (stored) => reopened(stored, playback.id, 'refused', Date.now()));
    if (how === 'dropped') return this.abandon(signUp, (stored) => ({ ...stored, outcome: 'lost' }));

    const { url, tally } = signUp.draw.result;
    const finished = {
      id,
      name,
      resultId: resultIdIn(url),
      at: playback.lastActiveAt,
      counts: counts === true,
      contenders,
      tally,
    };
    await this.services.servers.change(guildId, (server) => withTournament(server, finished));
    await this.board.change(id, (stored) => ({ ...stored, outcome: 'played' }));
  }
}
