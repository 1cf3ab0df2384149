/** A browser's storage, for JSON. It may be barred or full, and then nothing is found and nothing is stored. */
export class JsonStorage {
  /** Even asking for the storage can throw. */
  constructor(private readonly storage: () => Storage) {}

  keys(): string[] {
    return (
      this.tried((storage) => Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? '')) ?? []
    );
  }

  get(key: string): unknown {
    return this.tried((storage): unknown => JSON.parse(storage.getItem(key) ?? 'null') ?? undefined);
  }

  /** False if the browser would not store it. */
  set(key: string, value: unknown): boolean {
    const isStored = this.tried((storage) => {
      storage.setItem(key, JSON.stringify(value));
      return true;
    });
    return isStored ?? false;
  }

  remove(key: string): void {
    this.tried((storage) => storage.removeItem(key));
  }

  private tried<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.storage());
    } catch {
      return undefined;
    }
  }
}

/** Shared by all tabs, and kept for good. */
export const browserStorage = new JsonStorage(() => localStorage);
/** One tab's own. It outlasts a reload. */
export const tabStorage = new JsonStorage(() => sessionStorage);
