import { writeRoster } from '../../core/wizards/roster/write.js';
import { matchResults } from '../../core/wizards/tournament/bracket.js';
import type { FormatName } from '../../core/wizards/tournament/formats/formats.js';
import { placesIn } from '../../core/wizards/tournament/tournament.js';
import { expiringCache } from '../async/expiring-cache.js';
import type { Interaction } from '../discord/interaction.js';
import { MINUTE_MS } from '../durations.js';
import { Declined, isOutage } from '../errors.js';
import { textFile } from '../messages/post.js';
import { NOBODY, turnIdOf } from '../ids.js';
import type { ChannelSlot } from '../playback/channel-slots.js';
import type { Playbacks } from '../playback/playbacks.js';
import type { Caller, PresenterDeps } from '../playback/presenter.js';
import { type GameSetup, isPlayedBy, phaseOfSetup, type WithSetup, withSetup } from './game-setup.js';
import type { Quotas } from './quotas.js';
import type { StoredMessages } from './stored-messages.js';

/** While the functions are down, a game that is starting holds its channel's slot. It is given up after this. */
const MAX_LAUNCH_MS = 10 * 60_000;

export interface LaunchOptions {
  /** Names the playback's policy. */
  kind: string;
  slot: ChannelSlot;
  format: FormatName;
  hostId: string;
  /** The event's name, for its page. */
  title?: string;
}

/** Takes a members' game from its stored setup to a playback. */
export class Launcher {
  /** The press that started each game, by the id of its challenge or sign-up. It can be answered even when Discord refuses the game's posts. */
  private readonly callers = expiringCache<Caller>(MAX_LAUNCH_MS, 1000);

  constructor(
    private readonly deps: Pick<PresenterDeps, 'functions' | 'games' | 'log'> & {
      playbacks: Playbacks;
      quotas: Quotas;
    },
  ) {}

  /**
   * Holds the channel's slot while `start` stores the setup, and then until the game begins. False if the slot is taken.
   * Throws `Declined` if the host or the server has too many games under way.
   */
  async startHoldingSlot<T extends WithSetup>(
    document: Pick<T, 'id' | 'guildId' | 'channelId'>,
    options: LaunchOptions,
    caller: Interaction | undefined,
    start: () => Promise<T | undefined>,
  ): Promise<boolean> {
    const { slots } = this.deps.playbacks;
    const game = { ...document, ...options };
    const isFirst = !slots.starting.has(game.id);
    const why = this.deps.quotas.whyNoGame(game, caller?.person.id);
    if (why) throw new Declined(why);
    if (!slots.hold(game)) return false;
    if (isFirst) this.callers.set(game.id, caller);
    let isStarting = false;
    try {
      isStarting = phaseOfSetup((await start())?.setup ?? null) === 'starting';
    } finally {
      if (isFirst && !isStarting) slots.release(game.id);
    }
    return true;
  }

  /** True if this process has no playback for it. Call this only in the phase `playing`. */
  lacksPlayback({ setup }: WithSetup): boolean {
    const { playbacks } = this.deps;
    const id = setup?.start?.playbackId ?? '';
    return !playbacks.get(id) && !playbacks.documents.isNewer(id);
  }

  /** True if the store lacks its playback too. If not, another bot on this store is posting it, or was until it died. */
  async isLost({ setup }: WithSetup): Promise<boolean> {
    const { playbacks } = this.deps;
    const stored = await playbacks.documents.get(setup?.start?.playbackId ?? '');
    if (stored && Date.now() - stored.lastActiveAt > MINUTE_MS) playbacks.takeOver(stored);
    return !stored;
  }

  /** Takes the next step of a game that is starting: plays it, or starts its playback. False if it cannot be played. */
  async launch<T extends WithSetup>(
    messages: StoredMessages<T>,
    document: T,
    options: LaunchOptions,
  ): Promise<boolean> {
    const { playbacks, log } = this.deps;
    const { id, guildId, channelId, messageId, setup } = document;
    if (!setup?.start || !messageId) return false;
    const { start, result } = setup;
    // After a restart the slot is no longer held. If another game has taken it, this is called again later.
    if (!playbacks.get(start.playbackId) && !playbacks.slots.hold({ ...document, ...options })) return true;
    if (!result) {
      const played = await this.play(document, setup, options).catch((err: unknown) => {
        if (isOutage(err) && Date.now() - start.at < MAX_LAUNCH_MS) throw err;
        log.error({ playback: id, err }, "A members' game could not be played.");
        playbacks.slots.release(id);
      });
      if (played)
        await messages.change(id, (stored) =>
          stored.setup?.result ? stored : withSetup(stored, { result: played }),
        );
      return Boolean(played);
    }

    const { playbackId, maxFileBytes } = start;
    const place = { id: playbackId, guildId, channelId, messageId, maxFileBytes };
    const game = {
      kind: options.kind,
      hostId: NOBODY,
      resultUrl: result.url,
    };
    if (!playbacks.get(playbackId))
      await playbacks.start(
        { ...place, ...game, control: 'host', canSkip: true, inLiveView: true, autoplayLeft: 1 },
        { caller: this.callers.get(id) },
      );
    playbacks.slots.release(id);
    this.callers.delete(id);
    await messages.change(id, (stored) =>
      isPlayedBy(stored, place) ? withSetup(stored, { start: { ...start, hasBegun: true } }) : stored,
    );
    return true;
  }

  private async play(
    { id, guildId }: WithSetup,
    { seed, players }: GameSetup,
    { format, hostId, title }: LaunchOptions,
  ): Promise<GameSetup['result']> {
    const roster = textFile('roster.txt', writeRoster(players.map(({ wizard }) => wizard)));
    // The seed is secret until the game's link is posted.
    const key = `members' game ${seed} ${id}`;
    const turnId = turnIdOf({ hostId, guildId });
    const answer = await this.deps.functions.play('/battles', { roster, seed, format, title }, turnId, key);
    if (!answer.ok) throw new Error(`The roster was refused: ${answer.problems[0].message}`);
    const { url } = answer.value;
    return this.deps.games.use({ resultUrl: url, turnId }, async (game) => {
      const tournament = game.outline?.().tournament;
      return tournament && { url, places: placesIn(tournament), matches: matchResults(tournament) };
    });
  }
}
