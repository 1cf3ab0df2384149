import { LRUCache } from 'lru-cache';
import * as z from 'zod/mini';
import { NewerVersionError } from '../../core/api/record.js';
import { DAMAGED_DAYS, DamagedDocumentError, keepDamaged } from './damaged.js';
import { type Store, type Stored, StoreUnavailableError } from './store.js';

/** One kind of document: where it is kept, and how it is checked. */
export interface DocumentKind<T> {
  /** As an error names it: "playback". */
  noun: string;
  /** Such as `playbacks/`. */
  folder: string;
  /** The newest version, which a document stores under the key `format`. A document with a later one is left as it is. */
  storageVersion: number;
  /** The first turns format 1 into format 2, and so on. Each throws if the document is damaged. */
  migrations?: ((stored: unknown) => unknown)[];
  /** Validates a document of the newest format. */
  schema: { parse(stored: unknown): T };
  /** For small documents that are looked at all the time. Otherwise only those that were used lately are remembered. */
  staysInMemory?: boolean;
  /** What replaces a damaged document. Without this, it is simply gone. */
  afterDamage?(now: number): T;
}

/** A document as it was last read or written. Both are undefined if there is none. */
interface Snapshot<T> {
  value: T | undefined;
  version: string | undefined;
  bytes: number;
}

interface Waiting<T> {
  change: (old: T | undefined) => T | undefined;
  resolve: (value: T | undefined) => void;
  reject: (error: unknown) => void;
}

const VersionedDocument = z.object({ format: z.int().check(z.positive()) });

/** Turns stored JSON of any released format into the newest. Throws if it is damaged, or from a later release. */
export function openDocument<T>(kind: DocumentKind<T>, stored: unknown): T {
  const { format: found } = VersionedDocument.parse(stored);
  const { noun, storageVersion: known, migrations = [] } = kind;
  if (found > known) throw new NewerVersionError(noun, { of: 'format', found, known });
  return kind.schema.parse(migrations.slice(found - 1).reduce((older, migrate) => migrate(older), stored));
}

const ABSENT = { value: undefined, version: undefined, bytes: 0 };
const WRITE_ATTEMPTS = 4;
const MAX_REMEMBERED_BYTES = 24_000_000;
/** What a remembered document takes beyond its own bytes. */
const BYTES_FOR_AN_ENTRY = 1000;
const SUFFIX = '.json';

/**
 * Versioned, validated JSON on a store. Each document has one queue in this process, and changes that wait in it share
 * one write. The write is conditional, so another process's change is never lost: ours are then applied to the newer version.
 */
export class Documents<T extends { format: number }> {
  /** Saves a read before each write. A stale entry only costs a second attempt. */
  private readonly remembered: LRUCache<string, Snapshot<T>>;
  private readonly queues = new Map<string, Waiting<T>[]>();

  /** Why a document could not be read, by its key. */
  private readonly readErrors = new Map<string, Error>();
  private readonly listeners: ((key: string) => void)[] = [];

  constructor(
    private readonly store: Store,
    private readonly kind: DocumentKind<T>,
    private readonly log?: { error(fields: { err: Error }, message: string): void },
  ) {
    this.remembered = new LRUCache({
      maxSize: kind.staysInMemory ? Number.MAX_SAFE_INTEGER : MAX_REMEMBERED_BYTES,
      sizeCalculation: ({ bytes }) => bytes + BYTES_FOR_AN_ENTRY,
    });
  }

  /** The document once every change asked for so far has been made. */
  get(key: string): Promise<T | undefined> {
    return this.update(key, (old) => old);
  }

  /** The document if it is in memory. It never asks the store. */
  peek(key: string): T | undefined {
    return this.remembered.peek(key)?.value;
  }

  /** Throws if this process found the document damaged, or in a newer format. Use it to say why one is missing. */
  throwIfUnreadable(key: string): void {
    const fault = this.readErrors.get(key);
    if (fault) throw fault;
  }

  /** Whether this process found the document to be in a newer format. */
  isNewer(key: string): boolean {
    return this.readErrors.get(key) instanceof NewerVersionError;
  }

  /** Throws if a document that was found to be in a newer format holds this text, since it cannot be taken out. */
  async throwIfNewerHolds(text: string): Promise<void> {
    for (const [key, error] of this.readErrors) {
      const stored = this.isNewer(key) ? await this.store.get(this.pathOf(key)) : undefined;
      if (stored && new TextDecoder().decode(stored.bytes).includes(text)) throw error;
    }
  }

  /** As `get`, but from memory if it is there. Another process may have changed it since, so use it only for display. */
  async recall(key: string): Promise<T | undefined> {
    return this.remembered.has(key) ? this.remembered.get(key)?.value : this.get(key);
  }

  /** The listener is called whenever this process has changed or deleted a document. */
  onChange(listener: (key: string) => void): void {
    this.listeners.push(listener);
  }

  /**
   * Resolves with what `change` returned, once that is stored. Returning undefined deletes the document, and returning
   * the old value leaves it alone. `change` must not alter its argument. It may be retried, so it must be idempotent.
   */
  update<Result extends T | undefined>(key: string, change: (old: T | undefined) => Result): Promise<Result> {
    return new Promise<T | undefined>((resolve, reject) => {
      const queue = this.queues.get(key);
      if (queue) queue.push({ change, resolve, reject });
      else void this.drain(key, [{ change, resolve, reject }]);
    }) as Promise<Result>;
  }

  /** Stores a document under a new key, with no read first. If the key is taken, what is there stands, and is returned. */
  create(key: string, value: T): Promise<T> {
    if (!this.remembered.has(key)) this.remembered.set(key, ABSENT);
    return this.update(key, (old) => old ?? value);
  }

  async delete(key: string): Promise<void> {
    await this.update(key, () => undefined);
  }

  /** All keys, or those in a subfolder such as `123/`. */
  async keys(subfolder = ''): Promise<string[]> {
    const { folder } = this.kind;
    const paths = await this.store.list(folder + subfolder);
    return paths
      .filter((path) => path.endsWith(SUFFIX))
      .map((path) => path.slice(folder.length, -SUFFIX.length));
  }

  pathOf(key: string): string {
    return this.kind.folder + key + SUFFIX;
  }

  private async drain(key: string, queue: Waiting<T>[]): Promise<void> {
    this.queues.set(key, queue);
    while (queue.length > 0) {
      const batch = queue.splice(0);
      await this.commit(key, batch).catch((error: unknown) => {
        this.remembered.delete(key);
        for (const { reject } of batch) reject(error);
      });
    }
    this.queues.delete(key);
  }

  private async commit(key: string, batch: Waiting<T>[]): Promise<void> {
    let remembered = this.remembered.get(key);
    for (let attempt = 0; attempt < WRITE_ATTEMPTS; attempt++) {
      const before = remembered ?? (await this.read(key));
      if (!before) continue;
      const { value, answer } = applyAll(batch, before.value);
      // Only a write can prove that what was remembered is still true. Without one, the store is asked.
      const isUnproved = remembered && value === before.value;
      remembered = undefined;
      if (isUnproved) continue;
      const after = value === before.value ? before : await this.write(key, value, before.version);
      if (!after) continue;
      this.remembered.set(key, after);
      if (after !== before) for (const listener of this.listeners) listener(key);
      return answer();
    }
    throw new StoreUnavailableError(this.pathOf(key), 'something else keeps changing it');
  }

  /** Undefined if it was damaged, and something else replaced it first. */
  private async read(key: string): Promise<Snapshot<T> | undefined> {
    const stored = await this.store.get(this.pathOf(key));
    if (!stored) return ABSENT;
    const known = this.remembered.peek(key);
    if (known?.version === stored.version) return known;
    try {
      return { value: this.parse(stored.bytes), version: stored.version, bytes: stored.bytes.length };
    } catch (error) {
      if (!(error instanceof NewerVersionError)) return this.replaceDamaged(key, stored, error);
      if (!this.readErrors.has(key))
        this.log?.error({ err: error }, `${this.pathOf(key)} cannot be read, and was left as it is.`);
      this.readErrors.set(key, error);
      throw error;
    }
  }

  private parse(bytes: Uint8Array): T {
    return openDocument(this.kind, JSON.parse(new TextDecoder().decode(bytes)));
  }

  private async replaceDamaged(
    key: string,
    { bytes, version }: Stored,
    cause: unknown,
  ): Promise<Snapshot<T> | undefined> {
    const path = this.pathOf(key);
    const err = new DamagedDocumentError(this.kind.noun, cause);
    const copy = await keepDamaged(this.store, path, bytes);
    this.log?.error(
      { err },
      `${path} is damaged. It was moved to ${copy}, which is kept for ${DAMAGED_DAYS} days.`,
    );
    this.readErrors.set(key, err);
    return this.write(key, this.kind.afterDamage?.(Date.now()), version);
  }

  /** Undefined if the document has changed since `expected`. */
  private async write(
    key: string,
    value: T | undefined,
    expected: string | undefined,
  ): Promise<Snapshot<T> | undefined> {
    const path = this.pathOf(key);
    if (!value) return (await this.store.deleteIfUnchanged(path, expected ?? '')) ? ABSENT : undefined;
    const bytes = new TextEncoder().encode(JSON.stringify(value));
    const version = await (expected === undefined
      ? this.store.putIfAbsent(path, bytes)
      : this.store.putIfUnchanged(path, bytes, expected));
    return version === undefined ? undefined : { value, version, bytes: bytes.length };
  }
}

/** Makes each change in turn. One that throws is skipped. `answer` tells each caller how theirs went. */
function applyAll<T>(
  batch: Waiting<T>[],
  start: T | undefined,
): { value: T | undefined; answer: () => void } {
  let value = start;
  const answers = batch.map(({ change, resolve, reject }) => {
    try {
      value = change(value);
      const changed = value;
      return () => resolve(changed);
    } catch (error) {
      return () => reject(error);
    }
  });
  return { value, answer: () => answers.forEach((send) => send()) };
}
