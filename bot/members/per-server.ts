import { type DocumentKind, Documents } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import type { Interaction } from '../discord/interaction.js';
import type { Logger } from '../log.js';
import type { Presence } from './presence.js';
import { tellOfReset, type WithReset } from './reset.js';

export interface PerServerKind<T> extends DocumentKind<T> {
  /** What a server has until something is stored. */
  empty: T;
  /** Told to a member when the document was damaged, and has started afresh. */
  lostInDamage: string;
}

/** A kind of document of which each server has one. It is deleted with its server. */
export class PerServer<T extends WithReset> {
  readonly documents: Documents<T>;

  constructor(
    readonly kind: PerServerKind<T>,
    { store, log, presence }: { store: Store; log: Logger; presence: Presence },
  ) {
    const afterDamage = (at: number): T => ({ ...kind.empty, reset: { at, isTold: false } });
    this.documents = new Documents(store, { ...kind, afterDamage }, log);
    presence.track(this);
  }

  async of(guildId: string): Promise<T> {
    return (await this.documents.get(guildId)) ?? this.kind.empty;
  }

  /** As `of`, but from memory if it is there. Another process may have changed it since. */
  async recall(guildId: string): Promise<T> {
    return (await this.documents.recall(guildId)) ?? this.kind.empty;
  }

  /** As it was last read or written, without waiting. Call `of` shortly before. */
  peek(guildId: string): T {
    return this.documents.peek(guildId) ?? this.kind.empty;
  }

  change(guildId: string, change: (document: T) => T): Promise<T> {
    return this.documents.update(guildId, (document = this.kind.empty) => change(document));
  }

  /** As `change`, but a server with no document is not given one. */
  async amend(guildId: string, change: (document: T) => T): Promise<void> {
    await this.documents.update(guildId, (document) => document && change(document));
  }

  tellIfReset(interaction: Interaction): Promise<void> {
    return tellOfReset(interaction, this.documents, interaction.guildId ?? '', this.kind.lostInDamage);
  }
}
