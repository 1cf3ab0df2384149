import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import type { Interaction } from '../../discord/interaction.js';
import { unlessNewer } from '../../load-documents.js';
import { hasClaim, withClaim, withoutClaim } from '../../members/counting.js';
import { newStart } from '../../members/game-setup.js';
import { HiddenNames } from '../../members/hidden-names.js';
import type { LaunchOptions } from '../../members/launcher.js';
import type { Server } from '../../members/server.js';
import type { StoredMessages } from '../../members/stored-messages.js';
import type { PlaybackEnd } from '../../playback/events.js';
import type { Playback } from '../../playback/playback.js';
import type { Services } from '../feature.js';
import type { OfficialOnlyReason } from './counts-line.js';
import { finishedTournamentOf } from './ending.js';
import { formatFor } from './format.js';
import { publicName } from './naming.js';
import { isOfficial, isSignUpOpen, reopened, type SignUp, started } from './sign-up.js';

export type StartVerdict = 'started' | 'too few' | 'slot taken' | 'closed';

function launchOptions({ hostId, name, chosenFormat, setup }: SignUp): LaunchOptions {
  const format = formatFor(chosenFormat, setup?.players.length ?? 0);
  return { kind: 'tournament', slot: 'tournament', format, hostId, title: publicName(name) };
}

/** Takes a sign-up from Start to its playback, and from its playback's end into the standings. */
export class TournamentStarter {
  constructor(
    private readonly messages: StoredMessages<SignUp>,
    private readonly services: Services,
    private readonly whyOfficialOnly: (guildId: string) => Promise<OfficialOnlyReason | undefined>,
  ) {}

  /** Reads the entrants' wizards, and stores the setup. It repeats if someone joins meanwhile, so that nobody is left out. */
  async start(signUp: SignUp, interaction?: Interaction): Promise<StartVerdict> {
    const { launcher, settings, newSeed } = this.services;
    const { id, guildId } = signUp;
    const read = new Map<string, Competitor>();
    const seed = newSeed();
    const start = newStart(interaction?.maxFileBytes);
    const withStart = (stored: SignUp): SignUp => {
      // The names are looked up at the last moment, so that one that has just been hidden is not missed.
      const names = new HiddenNames(guildId, settings.peek(guildId).hidden);
      const wizards = new Map([...read].map(([owner, wizard]) => [owner, names.wizardOf(owner, wizard)]));
      return started(stored, { wizards, seed, start });
    };
    let latest: SignUp | undefined = signUp;
    const hasSlot = await launcher.startHoldingSlot(signUp, launchOptions(signUp), interaction, async () => {
      await settings.of(guildId).catch(unlessNewer);
      do {
        const unread = (latest?.entrants ?? []).filter((owner) => !read.has(owner));
        await Promise.all(unread.map(async (owner) => read.set(owner, await this.wizardAtStart(owner))));
        latest = await this.messages.change(id, withStart);
      } while (latest && isSignUpOpen(latest) && latest.entrants.length >= 2);
      return latest;
    });
    if (!hasSlot) return 'slot taken';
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
    const { id, guildId, counts } = signUp;
    const finished = finishedTournamentOf(signUp, playback.lastActiveAt);
    if (how === 'refused')
      return this.abandon(signUp, (stored) => reopened(stored, playback.id, 'refused', Date.now()));
    if (how === 'dropped' || !finished) return this.abandon(signUp);
    const recorded = await this.services.records.addTournament(guildId, finished).catch(unlessNewer);
    await this.messages.change(id, (stored) => ({
      ...stored,
      outcome: 'played',
      counts: recorded ? counts : false,
    }));
  }

  /** Whether it counts in the standings. If so, that is stored with them. */
  private async claim(signUp: SignUp, at: number): Promise<boolean> {
    const { id, guildId, setup } = signUp;
    const claim = { id, at, entrants: setup?.players.length ?? 0, isOfficial: isOfficial(signUp) };
    if (!claim.isOfficial && (await this.whyOfficialOnly(guildId))) return false;
    return hasClaim(await this.services.servers.change(guildId, (server) => withClaim(server, claim)), id);
  }

  /** One member's unreadable or vanished wizard must not hold up everyone, so a stand-in is rolled, and not stored. */
  private async wizardAtStart(userId: string): Promise<Competitor> {
    const { members } = this.services;
    return (await members.get(userId).catch(unlessNewer))?.wizard ?? members.roll(userId);
  }
}
