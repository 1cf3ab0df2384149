import { expiringCache } from '../async/expiring-cache.js';
import type { Interaction } from '../discord/interaction.js';
import { MINUTE_MS } from '../durations.js';
import { Declined } from '../errors.js';
import { NOBODY } from '../ids.js';
import type { GameInSlot } from '../playback/channel-slots.js';
import { IDLE_DAYS, type Playbacks } from '../playback/playbacks.js';

export const QUOTAS = {
  commandsAMinute: { user: 30, server: 150 },
  livePlaybacks: { user: 25, server: 250 },
};

const MAX_TRACKED = 50_000;

type Scope = { kind: 'user' | 'server'; id: string; subject: string };

function scopesOf(userId: string, guildId: string | null, subject = 'You have'): Scope[] {
  const user: Scope = { kind: 'user', id: userId, subject };
  return guildId ? [user, { kind: 'server', id: guildId, subject: 'This server has' }] : [user];
}

/** Keeps one user or server from crowding out the rest. Each check throws a polite refusal. */
export class Quotas {
  private readonly commandTimes = expiringCache<number[]>(MINUTE_MS, MAX_TRACKED);
  /** Work under way that is not yet a playback, by who asked for it. */
  private readonly underWay = new Map<Interaction, 'game' | 'odds'>();

  constructor(private readonly playbacks: Playbacks) {}

  countCommand(interaction: Interaction): void {
    const now = performance.now();
    const windows = scopesOf(interaction.person.id, interaction.guildId).map(({ kind, id, subject }) => {
      const times = (this.commandTimes.get(kind + id) ?? []).filter((time) => now - time < MINUTE_MS);
      const limit = QUOTAS.commandsAMinute[kind];
      if (times.length >= limit)
        throw new Declined(
          `${subject} reached the limit of ${limit} commands a minute. Please wait a moment.`,
        );
      return { key: kind + id, times };
    });
    for (const { key, times } of windows) this.commandTimes.set(key, [...times, now]);
  }

  /** Why that host may not start another game there, if they may not. `askerId` is who will read it. */
  whyNoGame(
    { id, hostId, guildId }: Pick<GameInSlot, 'id' | 'hostId' | 'guildId'>,
    askerId?: string,
  ): string | undefined {
    const reserved = [...this.underWay].flatMap(([{ logId, person, guildId: server }, work]) =>
      work === 'game' ? { id: logId, hostId: person.id, guildId: server } : [],
    );
    const playing = this.playbacks
      // A scheduled game has no host, so only its own server's games matter. A thousand may start at once.
      .where((playback) => hostId !== NOBODY || playback.guildId === guildId)
      .map(({ playback, policy }) => ({ id: playback.id, hostId: policy.hostId, guildId: playback.guildId }));
    const games = [...reserved, ...playing, ...this.playbacks.slots.starting.values()].filter(
      (game) => game.id !== id,
    );
    for (const scope of scopesOf(hostId, guildId, hostId === askerId ? 'You have' : 'Its host has')) {
      const own = games.filter((game) => (scope.kind === 'user' ? game.hostId : game.guildId) === scope.id);
      const limit = QUOTAS.livePlaybacks[scope.kind];
      if (scope.id === NOBODY || new Set(own.map((game) => game.id)).size < limit) continue;
      const fix = `Press **Finish** on one first; \`/resume\` in its channel brings it back. A game left alone ends after ${IDLE_DAYS} days.`;
      return `${scope.subject} reached the limit of ${limit} games under way. ${fix}`;
    }
    return undefined;
  }

  /** Holds a place among the games under way until `release`. */
  reserveGame(interaction: Interaction): void {
    const { logId: id, person, guildId } = interaction;
    const why = this.whyNoGame({ id, hostId: person.id, guildId }, person.id);
    if (why) throw new Declined(why);
    this.underWay.set(interaction, 'game');
  }

  reserveOdds(interaction: Interaction): void {
    if (
      [...this.underWay].some(([other, work]) => work === 'odds' && other.person.id === interaction.person.id)
    )
      throw new Declined('I am still working out your last odds. Please wait for those first.');
    this.underWay.set(interaction, 'odds');
  }

  /** Frees what an interaction has reserved, and any slot that it holds. */
  release(interaction: Interaction): void {
    if (this.underWay.has(interaction)) this.playbacks.slots.release(interaction.logId);
    this.underWay.delete(interaction);
  }
}
