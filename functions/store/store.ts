export interface Stored {
  bytes: Uint8Array<ArrayBuffer>;
  /** Changes whenever the bytes do. */
  version: string;
}

/** Keys are paths such as `results/{id}/summary.txt`. An outage throws, and is never taken for a missing key. */
export interface Store {
  get(key: string): Promise<Stored | undefined>;
  /** The new version, or undefined if the key exists. */
  putIfAbsent(key: string, bytes: Uint8Array): Promise<string | undefined>;
  /** The new version, or undefined if the key is gone or has another version. */
  putIfUnchanged(key: string, bytes: Uint8Array, version: string): Promise<string | undefined>;
  /** The keys in a folder such as `playbacks/`, which has no folders inside it. */
  list(folder: string): Promise<string[]>;
  delete(key: string): Promise<void>;
  /** False if the key has another version. If it is gone already, either answer may come. */
  deleteIfUnchanged(key: string, version: string): Promise<boolean>;
  /** Deletes what writes left behind when a process was killed, if the store can have such a thing. */
  sweep?(): Promise<void>;
  /** A short-lived URL that serves the key with these headers, if the store has such a thing. */
  presign?(key: string, headers: { type: string; disposition: string }): Promise<string>;
}

export interface WholeStore extends Store {
  /** Every key under a folder, however deep. */
  listDeep(folder: string): Promise<string[]>;
}

export class StoreUnavailableError extends Error {
  override readonly name = 'StoreUnavailableError';

  constructor(where: string, cause: unknown) {
    super(
      `The store (${where}) cannot be used: ${cause instanceof Error ? cause.message || cause.name : String(cause)}`,
      { cause },
    );
  }
}
