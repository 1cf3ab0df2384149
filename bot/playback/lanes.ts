/** A channel has one game playing by itself in each lane. Together they stay inside its limit of 5 messages in 5 seconds. */
export type ChannelLane = 'autoplay' | 'live' | 'tournament';

/** Knows which lanes are taken, by a game that is playing or by one that is about to start. */
export class Lanes {
  /** By the id of the command, challenge or sign-up that is starting a game. */
  private readonly held = new Map<string, string>();

  constructor(private readonly playingIn: (channelId: string) => { id: string; lane: ChannelLane }[]) {}

  isTaken(channelId: string, lane: ChannelLane, exceptById?: string): boolean {
    return (
      [...this.held.values()].includes(channelId + lane) ||
      this.playingIn(channelId).some((game) => game.lane === lane && game.id !== exceptById)
    );
  }

  isHeldBy(id: string): boolean {
    return this.held.has(id);
  }

  /** Keeps a lane until `release`. False if it is taken. */
  hold(id: string, channelId: string, lane: ChannelLane): boolean {
    if (this.isTaken(channelId, lane)) return false;
    this.held.set(id, channelId + lane);
    return true;
  }

  release(id: string): void {
    this.held.delete(id);
  }
}
