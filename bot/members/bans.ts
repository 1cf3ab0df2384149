import pMap from 'p-map';
import { PARALLEL_READS, unlessNewer } from '../load-documents.js';
import type { PerServer } from './per-server.js';
import type { ServerSettings } from './settings.js';

/** Every server's bans, in memory, since Discord needs an answer before there is time to ask the store. */
export class Bans {
  private readonly byServer = new Map<string, string[]>();

  constructor(private readonly settings: PerServer<ServerSettings>) {
    settings.documents.onChange((guildId) => this.note(guildId, settings.peek(guildId)));
  }

  async load(): Promise<void> {
    const read = async (guildId: string): Promise<void> =>
      this.note(guildId, await this.settings.of(guildId).catch(unlessNewer));
    await pMap(await this.settings.documents.keys(), read, { concurrency: PARALLEL_READS });
  }

  has(guildId: string | null, userId: string): boolean {
    if (guildId === null) return false;
    // A copy that was read lately can hold another process's change.
    const banned = this.settings.documents.peek(guildId)?.banned ?? this.byServer.get(guildId);
    return banned?.includes(userId) ?? false;
  }

  private note(guildId: string, settings: ServerSettings | undefined): void {
    if (settings?.banned.length) this.byServer.set(guildId, settings.banned);
    else this.byServer.delete(guildId);
  }
}
