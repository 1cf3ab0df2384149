/** A channel has one game playing by itself in each lane. Together they stay inside its limit of 5 messages in 5 seconds. */
export type ChannelLane = 'autoplay' | 'live' | 'tournament';

/** A game that is playing, or about to start. */
export interface GameInLane {
  /** Of its playback, or of the command, challenge or sign-up that is starting it. */
  id: string;
  lane: ChannelLane;
  hostId: string;
  guildId: string | null;
  channelId: string;
}

/** Knows which lanes are taken, by a game that is playing or by one that is about to start. */
export class Lanes {
  readonly starting = new Map<string, GameInLane>();

  constructor(private readonly playingIn: (channelId: string) => GameInLane[]) {}

  isTaken(channelId: string, lane: ChannelLane, exceptById?: string): boolean {
    return [...this.starting.values(), ...this.playingIn(channelId)].some(
      (game) => game.channelId === channelId && game.lane === lane && game.id !== exceptById,
    );
  }

  /** Keeps a lane until `release`. False if it is taken. */
  hold(game: GameInLane): boolean {
    if (this.isTaken(game.channelId, game.lane, game.id)) return false;
    this.starting.set(game.id, game);
    return true;
  }

  release(id: string): void {
    this.starting.delete(id);
  }
}
