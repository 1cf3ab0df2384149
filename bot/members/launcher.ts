import { writeRoster } from '../../core/roster/write.js';
import type { TournamentFormat } from '../../core/tournament/tournament.js';
import { expiringCache } from '../async/expiring-cache.js';
import { isOutage } from '../errors.js';
import { textFile } from '../format/post.js';
import type { ChannelLane } from '../playback/lanes.js';
import type { Playbacks } from '../playback/playbacks.js';
import type { Caller, PresenterDeps } from '../playback/presenter.js';
import { type GameSetup, isPlayedBy, phaseOfSetup, type WithSetup, withSetup } from './game-setup.js';
import type { StoredMessages } from './stored-messages.js';

/** While the functions are down, a game that is starting holds its channel's lane. It is given up after this. */
const MAX_LAUNCH_MS = 10 * 60_000;

interface LaunchOptions {
  /** Names the playback's policy. */
  kind: string;
  format: TournamentFormat;
  hostId: string;
}

/** Takes a members' game from its stored setup to a playback. */
export class Launcher {
  /** The press that started each game, by the id of its challenge or sign-up. It can be answered even when Discord refuses the game's posts. */
  private readonly callers = expiringCache<Caller>(MAX_LAUNCH_MS, 1000);

  constructor(
    private readonly deps: Pick<PresenterDeps, 'functions' | 'games' | 'log'> & { playbacks: Playbacks },
  ) {}

  /** Holds the channel's lane while `start` stores the setup, and then until the game begins. False if the lane is taken. */
  async inLane<T extends WithSetup>(
    { id, channelId }: T,
    lane: ChannelLane,
    caller: Caller | undefined,
    start: () => Promise<T | undefined>,
  ): Promise<boolean> {
    const { lanes } = this.deps.playbacks;
    const isFirst = !lanes.isHeldBy(id);
    if (isFirst && !lanes.hold(id, channelId, lane)) return false;
    if (isFirst) this.callers.set(id, caller);
    let isStarting = false;
    try {
      isStarting = phaseOfSetup((await start())?.setup ?? null) === 'starting';
    } finally {
      if (isFirst && !isStarting) lanes.release(id);
    }
    return true;
  }

  /** True if a game that had begun has no playback any more, though nobody was told that it ended. */
  isLost({ setup }: WithSetup): boolean {
    return !this.deps.playbacks.get(setup?.start?.playbackId ?? '');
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
    if (!result) {
      const played = await this.play(setup, options).catch((err: unknown) => {
        if (isOutage(err) && Date.now() - start.at < MAX_LAUNCH_MS) throw err;
        log.error({ playback: id, err }, "A members' game could not be played.");
        playbacks.lanes.release(id);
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
      hostId: options.hostId,
      resultUrl: result.url,
      recordFormat: result.format,
    };
    if (!playbacks.get(playbackId))
      await playbacks.start(
        { ...place, ...game, control: 'host', canSkip: true, inLiveView: true, autoplayLeft: 1 },
        { caller: this.callers.get(id) },
      );
    playbacks.lanes.release(id);
    this.callers.delete(id);
    await messages.change(id, (stored) =>
      isPlayedBy(stored, place) ? withSetup(stored, { start: { ...start, hasBegun: true } }) : stored,
    );
    return true;
  }

  private async play(
    { seed, players }: GameSetup,
    { format, hostId }: LaunchOptions,
  ): Promise<GameSetup['result']> {
    const roster = textFile('roster.txt', writeRoster(players.map(({ wizard }) => wizard)));
    const answer = await this.deps.functions.play('/battles', { roster, seed, format }, hostId);
    if (!answer.ok) throw new Error(`The roster was refused: ${answer.problems[0].message}`);
    const { url } = answer.value;
    return this.deps.games.use({ resultUrl: url, hostId }, async (game) => {
      const tally = game.tally?.();
      return tally && { url, format: game.format, tally };
    });
  }
}
