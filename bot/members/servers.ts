import { Documents } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import type { Member } from './members.js';
import { NEW_SERVER, type Server, SERVERS, serverWithout } from './server.js';

/** The servers' tables, as they are stored. */
export class Servers {
  readonly documents: Documents<Server>;

  constructor(store: Store) {
    this.documents = new Documents(store, SERVERS);
  }

  async of(guildId: string): Promise<Server> {
    return (await this.documents.get(guildId)) ?? NEW_SERVER;
  }

  change(guildId: string, change: (server: Server) => Server): Promise<Server> {
    return this.documents.update(guildId, (server = NEW_SERVER) => change(server));
  }

  /** As `change`, but a server with no table is not given one. */
  async amend(guildId: string, change: (server: Server) => Server): Promise<void> {
    await this.documents.update(guildId, (server) => server && change(server));
  }

  async forgetMember(userId: string, member: Member | undefined): Promise<void> {
    for (const guildId of member?.servers ?? [])
      await this.amend(guildId, (server) => serverWithout(userId, server));
  }
}
