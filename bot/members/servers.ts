import { Documents } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import type { Logger } from '../log.js';
import type { Presence } from './presence.js';
import { NEW_SERVER, type Server, SERVERS } from './server.js';

/** The servers' tables, as they are stored. */
export class Servers {
  readonly documents: Documents<Server>;

  constructor(store: Store, log: Logger, presence: Presence) {
    this.documents = new Documents(store, SERVERS, log);
    presence.track(this.documents);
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
}
