/** A channel has one game playing by itself in each slot. Together they stay inside its limit of 5 messages in 5 seconds. */
export type ChannelSlot = 'autoplay' | 'live' | 'tournament';

/** A game that is playing, or about to start. */
export interface GameInSlot {
  /** Of its playback, or of the command, challenge or sign-up that is starting it. */
  id: string;
  slot: ChannelSlot;
  hostId: string;
  guildId: string | null;
  channelId: string;
}

/** Knows which slots are taken, by a game that is playing or by one that is about to start. */
export class ChannelSlots {
  readonly starting = new Map<string, GameInSlot>();

  constructor(private readonly playingIn: (channelId: string) => GameInSlot[]) {}

  isTaken(channelId: string, slot: ChannelSlot, exceptById?: string): boolean {
    return [...this.starting.values(), ...this.playingIn(channelId)].some(
      (game) => game.channelId === channelId && game.slot === slot && game.id !== exceptById,
    );
  }

  /** Keeps a slot until `release`. False if it is taken. */
  hold(game: GameInSlot): boolean {
    if (this.isTaken(game.channelId, game.slot, game.id)) return false;
    this.starting.set(game.id, game);
    return true;
  }

  release(id: string): void {
    this.starting.delete(id);
  }
}
