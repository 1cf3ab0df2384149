import { writeRoster } from '../../core/roster/write.js';
import type { TournamentFormat } from '../../core/tournament/tournament.js';
import { isOutage } from '../errors.js';
import type { Cast } from '../games/cast.js';
import type { FunctionsClient } from '../games/results/functions-client.js';
import type { GameCache } from '../games/results/game-cache.js';
import type { Logger } from '../log.js';
import type { ChannelLane } from '../playback/playback.js';
import type { Playbacks } from '../playback/playbacks.js';
import type { Caller } from '../playback/presenter.js';
import { type GameSetup, type WithSetup, withSetup } from './game-setup.js';
import type { StoredMessages } from './stored-messages.js';

/** While the functions are down, a game that is starting holds its channel's lane. It is given up after this. */
const MAX_LAUNCH_MS = 10 * 60_000;

/** The way from a saved draw to a playback, for duels and tournaments alike. */
export class Launcher {
  /** By the id of a challenge or a sign-up. */
  private readonly reserved = new Map<string, { letGo: () => void; caller: Caller | undefined }>();

  constructor(
    private readonly functions: FunctionsClient,
    private readonly games: GameCache,
    private readonly playbacks: Playbacks,
    private readonly log: Logger,
  ) {}

  /** Holds the channel's lane while `start` stores the decision to start, and on until the launch. False if it is taken. */
  async inLane<T extends WithSetup>(
    { id, channelId }: T,
    lane: ChannelLane,
    caller: Caller | undefined,
    start: () => Promise<T | undefined>,
  ): Promise<boolean> {
    const isFirst = !this.reserved.has(id);
    const letGo = isFirst ? this.playbacks.hold(channelId, lane) : undefined;
    if (isFirst && !letGo) return false;
    if (letGo) this.reserved.set(id, { letGo, caller });
    let isLaunching = false;
    try {
      isLaunching = (await start())?.draw?.start?.hasBegun === false;
    } finally {
      if (isFirst && !isLaunching) this.release(id);
    }
    return true;
  }

  /** A draw that has been started is due at once, until its playback is there. */
  dueAt({ start }: GameSetup): number | undefined {
    return start?.hasBegun && this.playbacks.get(start.playbackId) ? undefined : 0;
  }

  /** Takes one step that is still to be taken, so call it until the draw has begun. False if it never will. */
  async launch<T extends WithSetup>(
    board: StoredMessages<T>,
    document: T,
    game: { format: TournamentFormat; hostId: string; cast: Cast },
  ): Promise<boolean> {
    const { id, guildId, channelId, messageId, draw } = document;
    // One that has begun is here only if its playback has been lost.
    if (!draw?.start || draw.start.hasBegun || !messageId) return false;
    const { start, result } = draw;
    if (!result) {
      const played = await this.play(draw, game).catch((err: unknown) => {
        if (isOutage(err) && Date.now() - start.at < MAX_LAUNCH_MS) throw err;
        this.log.error({ playback: id, err }, "A members' game could not be played.");
        return this.release(id);
      });
      if (played)
        await board.change(id, (stored) =>
          stored.draw?.result ? stored : withSetup(stored, { result: played }),
        );
      return played !== undefined;
    }

    if (!this.playbacks.get(start.playbackId)) {
      const { hostId, cast } = game;
      const plan = {
        id: start.playbackId,
        resultUrl: result.url,
        recordFormat: result.format,
        guildId,
        channelId,
        messageId,
        hostId,
        cast,
        maxFileBytes: start.maxFileBytes,
      };
      await this.playbacks.start(
        { ...plan, control: 'host', canSkip: true, inLiveView: true, autoplayLeft: 1 },
        { caller: this.reserved.get(id)?.caller },
      );
    }
    this.release(id);
    await board.change(id, (stored) =>
      stored.draw?.start?.playbackId === start.playbackId
        ? withSetup(stored, { start: { ...start, hasBegun: true } })
        : stored,
    );
    return true;
  }

  release(id: string): undefined {
    this.reserved.get(id)?.letGo();
    this.reserved.delete(id);
  }

  private async play(
    { seed, contenders }: GameSetup,
    { format, hostId }: { format: TournamentFormat; hostId: string },
  ): Promise<GameSetup['result']> {
    const roster = {
      name: 'roster.txt',
      bytes: new TextEncoder().encode(writeRoster(contenders.map(({ wizard }) => wizard))),
    };
    const answer = await this.functions.play('/battles', { roster, seed, format }, hostId);
    if (!answer.ok) throw new Error(`The roster was refused: ${answer.problems[0].message}`);
    const { url } = answer.value;
    return this.games.use({ resultUrl: url, hostId }, async (game) => {
      const tally = game.tally?.();
      return tally && { url, format: game.format, tally };
    });
  }
}
