import type { Competitor } from '../../../core/duel/competitor.js';
import type { Interaction } from '../../discord/interaction.js';
import { unlessNewer } from '../../load-documents.js';
import { finishedGameOf } from '../../members/finished-game.js';
import { newStart } from '../../members/game-setup.js';
import { HiddenNames } from '../../members/hidden-names.js';
import type { LaunchOptions } from '../../members/launcher.js';
import {
  FEWEST_TO_COUNT,
  type Server,
  withClaim,
  withoutClaim,
  withTournament,
} from '../../members/server.js';
import type { StoredMessages } from '../../members/stored-messages.js';
import type { PlaybackEnd } from '../../playback/events.js';
import type { Playback } from '../../playback/playback.js';
import type { Services } from '../feature.js';
import { publicName } from './naming.js';
import { rightPicks } from './picks.js';
import { isOfficial, isSignUpOpen, reopened, type SignUp, started } from './sign-up.js';

export type StartVerdict = 'started' | 'too few' | 'lane taken' | 'closed';

function launchOptions({ hostId, name }: SignUp): LaunchOptions {
  return { kind: 'tournament', lane: 'tournament', format: 'knockout', hostId, title: publicName(name) };
}

/** Takes a sign-up from Start to its playback, and from its playback's end into the standings. */
export class TournamentStarter {
  constructor(
    private readonly messages: StoredMessages<SignUp>,
    private readonly services: Services,
  ) {}

  /** Reads the entrants' wizards, and stores the setup. It repeats if someone joins meanwhile, so that nobody is left out. */
  async start(signUp: SignUp, interaction?: Interaction): Promise<StartVerdict> {
    const { launcher, settings, newSeed } = this.services;
    const { id, guildId } = signUp;
    const [read, seed, start] = [
      new Map<string, Competitor>(),
      newSeed(),
      newStart(interaction?.maxFileBytes),
    ];
    const withStart = (stored: SignUp): SignUp => {
      // The names are looked up at the last moment, so that one that has just been hidden is not missed.
      const names = new HiddenNames(guildId, settings.peek(guildId).hidden);
      const wizards = new Map([...read].map(([owner, wizard]) => [owner, names.wizardOf(owner, wizard)]));
      return started(stored, { wizards, seed, start });
    };
    let latest: SignUp | undefined = signUp;
    const hasLane = await launcher.startHoldingLane(signUp, launchOptions(signUp), interaction, async () => {
      await settings.of(guildId).catch(unlessNewer);
      do {
        const unread = (latest?.entrants ?? []).filter((owner) => !read.has(owner));
        await Promise.all(unread.map(async (owner) => read.set(owner, await this.wizardAtStart(owner))));
        latest = await this.messages.change(id, withStart);
      } while (latest && isSignUpOpen(latest) && latest.entrants.length >= 2);
      return latest;
    });
    if (!hasLane) return 'lane taken';
    if (latest?.setup?.start?.playbackId === start.playbackId) return 'started';
    return latest && isSignUpOpen(latest) ? 'too few' : 'closed';
  }

  /** Takes the next step of a sign-up that is starting. */
  async launch(signUp: SignUp): Promise<void> {
    const start = signUp.setup?.start;
    if (!start) return;
    if (signUp.counts === null) {
      const counts = (await this.claim(signUp, start.at).catch(unlessNewer)) ?? false;
      await this.messages.change(signUp.id, (stored) => ({ ...stored, counts }));
    } else if (!(await this.services.launcher.launch(this.messages, signUp, launchOptions(signUp))))
      await this.abandon(signUp, (stored) => reopened(stored, start.playbackId, 'failed', Date.now()));
  }

  /** A tournament that is not played to its end gives up its claim, so that another can count today. */
  async abandon(
    { id, guildId }: SignUp,
    change = (signUp: SignUp): SignUp => (signUp.outcome ? signUp : { ...signUp, outcome: 'lost' }),
  ): Promise<void> {
    const withoutOwn = (server: Server): Server =>
      server.tournaments.some((one) => one.id === id) ? server : withoutClaim(server, id);
    await this.services.servers.amend(guildId, withoutOwn).catch(unlessNewer);
    await this.messages.change(id, change);
  }

  async end(signUp: SignUp, playback: Playback, how: PlaybackEnd): Promise<void> {
    const { id, guildId, name, counts } = signUp;
    const game = finishedGameOf(signUp, playback.lastActiveAt);
    if (how === 'refused')
      return this.abandon(signUp, (stored) => reopened(stored, playback.id, 'refused', Date.now()));
    if (how === 'dropped' || !game) return this.abandon(signUp);
    const picks = rightPicks(
      signUp.picks,
      game.entrants.map(({ place }) => place),
    );
    const recorded = await this.services.servers
      .change(guildId, (server) => withTournament(server, { ...game, name, counts: counts === true, picks }))
      .catch(unlessNewer);
    await this.messages.change(id, (stored) => ({
      ...stored,
      outcome: 'played',
      counts: recorded ? counts : false,
    }));
  }

  /** Whether it counts in the standings. A member's tournament that does is stored as the day's one. */
  private async claim(signUp: SignUp, at: number): Promise<boolean> {
    const { servers, settings } = this.services;
    const { id, guildId, setup } = signUp;
    if ((setup?.players.length ?? 0) < FEWEST_TO_COUNT) return false;
    // This read throws if the standings are in a newer format, and then nothing can count.
    if (isOfficial(signUp)) return Boolean(await servers.of(guildId));
    if ((await settings.of(guildId)).counts === 'moderators') return false;
    const { claims } = await servers.change(guildId, (server) => withClaim(server, id, at));
    return claims.some((claim) => claim.id === id);
  }

  /** One member's unreadable or vanished wizard must not hold up everyone, so a stand-in is rolled, and not stored. */
  private async wizardAtStart(userId: string): Promise<Competitor> {
    const { members } = this.services;
    return (await members.get(userId).catch(unlessNewer))?.wizard ?? members.roll(userId);
  }
}
