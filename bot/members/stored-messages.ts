import { LRUCache } from 'lru-cache';
import { Documents } from '../../functions/store/documents.js';
import type { CustomId } from '../discord/custom-id.js';
import type { Interaction } from '../discord/interaction.js';
import { type ComponentRoute, onPress } from '../discord/router.js';
import { Declined } from '../errors.js';
import { loadAll } from '../load-documents.js';
import type { MessageDocument, StoredMessageDeps, StoredMessageHooks } from './message-document.js';
import { StoredMessage } from './stored-message.js';

/** All the documents of one kind that are shown as messages. They are held in memory, so they can be searched. */
export class StoredMessages<T extends MessageDocument> {
  readonly documents: Documents<T>;
  private readonly entries = new Map<string, StoredMessage<T>>();
  /** What `find` last gave, by its key. */
  private readonly found = new LRUCache<string, string>({ max: 10_000 });
  private begunAt = Infinity;
  private isStopped = false;

  constructor(
    private readonly hooks: StoredMessageHooks<T>,
    private readonly deps: StoredMessageDeps,
  ) {
    this.documents = new Documents(deps.store, hooks.kind, deps.log);
  }

  async load(): Promise<void> {
    for (const document of await loadAll(this.documents)) this.add(document);
  }

  /** Starts the timers at once. Overdue work and edits are done one document at a time, so that thousands hold up nobody. */
  async begin(): Promise<void> {
    const dueAt = ({ document }: StoredMessage<T>): number => this.hooks.dueAt(document) ?? Number.MAX_VALUE;
    const entries = [...this.entries.values()].sort((x, y) => dueAt(x) - dueAt(y));
    for (const entry of entries) if (dueAt(entry) > Date.now()) entry.work.run();
    this.begunAt = Date.now();
    for (const entry of entries) entry.turnCameAt = Infinity;
    for (const entry of entries) {
      entry.turnCameAt = Date.now();
      for (const task of [entry.work, entry.edit]) {
        if (this.isStopped) return;
        task.run();
        await task.idle();
      }
    }
  }

  /** How long ago a document's work was due. The time that it then spent waiting for its turn in `begin` is left out. */
  latenessOf(id: string, dueAt: number): number {
    const now = Date.now();
    const turnCameAt = Math.min(now, this.entries.get(id)?.turnCameAt ?? -Infinity);
    return now - dueAt - Math.max(0, turnCameAt - Math.max(dueAt, this.begunAt));
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([...this.entries.values()].flatMap(({ work, edit }) => [work.stop(), edit.stop()]));
  }

  get(id: string): T | undefined {
    return this.entries.get(id)?.document;
  }

  /** Leaves out the documents of any other bot that shares the store. */
  where(test: (document: T) => boolean): T[] {
    return this.all().filter((document) => test(document) && this.deps.presence.isOwn(document));
  }

  /** The first document that passes the test. It is remembered under `key`, so that asking again need not search thousands. */
  find(key: string, test: (document: T) => boolean): T | undefined {
    const known = this.get(this.found.get(key) ?? '');
    const document = known && test(known) ? known : this.where(test).at(0);
    if (document) this.found.set(key, document.id);
    return document;
  }

  all(): T[] {
    return Array.from(this.entries.values(), ({ document }) => document);
  }

  /** A route for a button whose id names one of these documents. If that is gone, the presser gets `ifGone`. */
  onPress<Values extends { id: string }>(
    button: CustomId<Values>,
    ifGone: string,
    run: (interaction: Interaction, document: T, values: Values) => Promise<void>,
  ): ComponentRoute {
    return onPress(button, async (interaction, values) => {
      const entry = this.entries.get(values.id);
      interaction.logId = values.id;
      if (!entry) {
        this.documents.throwIfUnreadable(values.id);
        await interaction.acknowledgePress();
        // Buttons can be left on a message that Discord would not let the bot edit.
        await interaction.setButtons(interaction.event.message?.id ?? '', []).catch(() => undefined);
        throw new Declined(ifGone);
      }
      await run(interaction, entry.document, values).finally(() => entry.refresh({ isUrgent: true }));
    });
  }

  refresh(id: string): void {
    this.entries.get(id)?.refresh({ isUrgent: false });
  }

  /** Renders these documents' messages again, after a change to something else that they show. */
  refreshWhere(test: (document: T) => boolean): void {
    for (const entry of this.entries.values()) if (test(entry.document)) entry.refresh({ isUrgent: false });
  }

  /** Stores a document, and then posts its message. `where` finds it from the moment of the call. `afterId` is that of the command or press. */
  open(fields: T, afterId: string): Promise<void> {
    const document = { ...fields, applicationId: this.deps.presence.applicationId(), postingAfter: afterId };
    return this.add(document).post(() => this.documents.create(document.id, document));
  }

  /** As `open`, for a message that nobody is waiting for. If the id is stored already, that document stands. */
  async openInBackground(fields: T, afterId: string): Promise<void> {
    const entry = this.add(
      await this.documents.create(fields.id, {
        ...fields,
        applicationId: this.deps.presence.applicationId(),
        postingAfter: afterId,
      }),
    );
    entry.work.run();
    entry.edit.run();
  }

  /** Posts its message afresh, and takes the buttons off the old one. */
  async repost(id: string, afterId: string, change: (document: T) => T): Promise<void> {
    const entry = this.entries.get(id);
    await entry?.post(() => entry.change((stored) => ({ ...change(stored), postingAfter: afterId })));
  }

  /** Resolves with the document once the change is stored. `change` may be retried, so it must be idempotent. */
  async change(id: string, change: (document: T) => T): Promise<T | undefined> {
    return this.entries.get(id)?.change(change);
  }

  /** Changes every document that passes the test, and waits for any `onDue` that began with the old version. */
  async changeWhere(test: (document: T) => boolean, change: (document: T) => T): Promise<void> {
    for (const entry of Array.from(this.entries.values())) {
      // After a failed write, the stored copy may pass the test, though the copy in memory does not.
      if (!entry.isStale && !test(entry.document)) continue;
      await entry.change((stored) => (test(stored) ? change(stored) : stored));
      await entry.work.idle();
    }
  }

  /** As `changeWhere`, and also for what only the store has, since another process made or changed it. */
  async changeForAllProcesses(test: (document: T) => boolean, change: (document: T) => T): Promise<void> {
    await this.changeWhere(test, change);
    const ifPasses = (stored: T): T => (test(stored) ? change(stored) : stored);
    for (const { id } of (await loadAll(this.documents)).filter(test)) {
      if (this.entries.has(id)) await this.change(id, ifPasses);
      else await this.documents.update(id, (stored) => stored && ifPasses(stored));
    }
  }

  /** The document as the store has it now. Another process may have changed it. */
  reread(id: string): Promise<T | undefined> {
    return this.change(id, (stored) => stored);
  }

  /** Deletes a document, and leaves its message as it is. */
  async remove(id: string): Promise<void> {
    await this.entries.get(id)?.remove();
  }

  private add(document: T): StoredMessage<T> {
    const onGone = (id: string): void => {
      this.entries.delete(id);
      this.deps.playbacks.slots.release(id);
      void Promise.all([entry.work.stop(), entry.edit.stop()]);
    };
    const entry = new StoredMessage(document, this.hooks, {
      ...this.deps,
      documents: this.documents,
      onGone,
    });
    this.entries.set(document.id, entry);
    return entry;
  }
}
