import { expiringCache } from '../async/expiring-cache.js';
import type { Interaction } from '../discord/interaction.js';
import { Declined } from '../errors.js';
import { IDLE_DAYS, type Playbacks } from '../playback/playbacks.js';

export const QUOTAS = {
  commandsAMinute: { user: 30, server: 150 },
  livePlaybacks: { user: 25, server: 250 },
};

const MINUTE_MS = 60_000;
const MAX_TRACKED = 50_000;

type Scope = { kind: 'user' | 'server'; id: string; subject: string };

function scopesOf({ person, guildId }: Interaction): Scope[] {
  const user: Scope = { kind: 'user', id: person.id, subject: 'You have' };
  return guildId ? [user, { kind: 'server', id: guildId, subject: 'This server has' }] : [user];
}

/** Keeps one user or server from crowding out the rest. Each check throws a polite refusal. */
export class Quotas {
  private readonly commandTimes = expiringCache<number[]>(MINUTE_MS, MAX_TRACKED);
  /** Work under way that is not yet a playback, by who asked for it. */
  private readonly underWay = new Map<Interaction, 'game' | 'odds'>();

  constructor(private readonly playbacks: Playbacks) {}

  countCommand(interaction: Interaction): void {
    const now = Date.now();
    const windows = scopesOf(interaction).map(({ kind, id, subject }) => {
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

  /** Holds a place among the live playbacks until `release`. */
  reserveGame(interaction: Interaction): void {
    for (const scope of scopesOf(interaction)) {
      const live = this.playbacks.where(
        ({ hostId, guildId }) => (scope.kind === 'user' ? hostId : guildId) === scope.id,
      );
      const limit = QUOTAS.livePlaybacks[scope.kind];
      if (live.length + this.countUnderWay('game', scope) < limit) continue;
      const fix = `Press **Finish** on one first; \`/resume\` in its channel brings it back. A game left alone ends after ${IDLE_DAYS} days.`;
      throw new Declined(`${scope.subject} reached the limit of ${limit} games under way. ${fix}`);
    }
    this.underWay.set(interaction, 'game');
  }

  reserveOdds(interaction: Interaction): void {
    if (this.countUnderWay('odds', scopesOf(interaction)[0]) > 0) {
      throw new Declined('I am still working out your last odds. Please wait for those first.');
    }
    this.underWay.set(interaction, 'odds');
  }

  /** Frees what an interaction has reserved, and any lane that it holds. */
  release(interaction: Interaction): void {
    if (this.underWay.has(interaction)) this.playbacks.lanes.release(interaction.logId);
    this.underWay.delete(interaction);
  }

  private countUnderWay(work: 'game' | 'odds', { kind, id }: Scope): number {
    return [...this.underWay].filter(
      ([other, otherWork]) =>
        otherWork === work && (kind === 'user' ? other.person.id : other.guildId) === id,
    ).length;
  }
}
