import { createHash, randomUUID } from 'node:crypto';
import { chmod, link, lstat, mkdir, open, readdir, readFile, rename, rm, rmdir } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { OWN_FOLDERS } from './folders.js';
import { type Stored, StoreUnavailableError, type WholeStore } from './store.js';

const DRAFT_NAME = /^\.[0-9a-f-]{36}$/;
const LONGEST_WRITE_MS = 1000;

export const OWNER_ONLY = { folder: 0o700, file: 0o600 };

const versionOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** For `catch`: one error code is an answer, and any other is an outage. */
function unless<T>(code: string, answer: T): (error: NodeJS.ErrnoException) => T {
  return (error) => {
    if (error.code === code) return answer;
    throw error;
  };
}

/** A lock is held for a moment, so one that is this old was left by a killed process. */
const LOCK = {
  stale: 5000,
  realpath: false,
  retries: { retries: 40, minTimeout: 5, maxTimeout: 250 },
  onCompromised: (): void => {},
};

/** A store in a folder, which several processes may share. */
export class DiskStore implements WholeStore {
  private readonly lastWrites = new Map<string, Promise<unknown>>();

  constructor(private readonly root: string) {}

  get(key: string): Promise<Stored | undefined> {
    return this.guard(async () => {
      const bytes = await readFile(this.path(key)).catch(unless('ENOENT', undefined));
      return bytes && { bytes: new Uint8Array(bytes), version: versionOf(bytes) };
    });
  }

  putIfAbsent(key: string, bytes: Uint8Array): Promise<string | undefined> {
    // Unlike a rename, a link fails when its name is taken.
    return this.inTurn(key, () =>
      this.write(key, bytes, (draft, path) => link(draft, path).then(() => true, unless('EEXIST', false))),
    );
  }

  putIfUnchanged(key: string, bytes: Uint8Array, version: string): Promise<string | undefined> {
    return this.inTurn(key, () =>
      this.write(key, bytes, (draft, path) => this.ifUnchanged(key, version, () => rename(draft, path))),
    );
  }

  list(folder: string): Promise<string[]> {
    return this.guard(async () => {
      const names = await readdir(this.path(folder)).catch(unless<string[]>('ENOENT', []));
      return names.filter((name) => !name.startsWith('.')).map((name) => folder + name);
    });
  }

  listDeep(folder: string): Promise<string[]> {
    return this.guard(async () => {
      const path = resolve(this.path(folder));
      // Only a folder that is not there at all is empty. A link to a disk that is not mounted is an outage.
      if (!(await lstat(path).catch(unless('ENOENT', undefined)))) return [];
      const entries = await readdir(path, { recursive: true, withFileTypes: true });
      const linked = entries.find((entry) => entry.isSymbolicLink());
      if (linked)
        throw new Error(
          `${join(linked.parentPath, linked.name)} is a link. Put the file or folder itself there.`,
        );
      const files = entries.filter((entry) => entry.isFile());
      return files.map(({ parentPath, name }) =>
        relative(this.root, join(parentPath, name)).replaceAll(sep, '/'),
      );
    });
  }

  delete(key: string): Promise<void> {
    return this.inTurn(key, async () => {
      await rm(this.path(key), { force: true });
      // Only an empty folder goes. The top ones stay, since a write may be about to use them.
      if (key.split('/').length > 2) await rmdir(dirname(this.path(key))).catch(() => undefined);
    });
  }

  deleteIfUnchanged(key: string, version: string): Promise<boolean> {
    return this.inTurn(key, () => this.ifUnchanged(key, version, () => rm(this.path(key), { force: true })));
  }

  sweep(): Promise<void> {
    return this.guard(async () => {
      const paths = (await Promise.all(OWN_FOLDERS.map((folder) => this.pathsUnder(folder)))).flat();
      const drafts = paths.filter((path) => DRAFT_NAME.test(basename(path)));
      // A write that is under way, in this process or another, is given time to finish.
      if (drafts.length > 0) await sleep(LONGEST_WRITE_MS);
      for (const draft of drafts) await rm(draft, { force: true });
    });
  }

  /** Closes what is there already to other users. A root that holds someone else's files too is left open, and only our folders in it are closed. */
  makePrivate(ownFiles: string[]): Promise<void> {
    return this.guard(async () => {
      const names = await readdir(this.root).catch(unless<string[]>('ENOENT', []));
      const folders = names.filter((name) => OWN_FOLDERS.includes(name));
      const isForeign = (name: string): boolean =>
        !name.startsWith('.') && ![...folders, ...ownFiles, 'lost+found'].includes(name);
      for (const folder of folders) await chmod(this.path(folder), OWNER_ONLY.folder);
      if (!names.some(isForeign))
        await chmod(this.root, OWNER_ONLY.folder).catch(unless('ENOENT', undefined));
    });
  }

  private async pathsUnder(folder: string): Promise<string[]> {
    const paths = await readdir(this.path(folder), { recursive: true }).catch(unless<string[]>('ENOENT', []));
    return paths.map((path) => join(this.path(folder), path));
  }

  private path(key: string): string {
    return join(this.root, key);
  }

  /** The bytes are on the disk before they have their name, so a crash leaves the old file or the new one. */
  private async write(
    key: string,
    bytes: Uint8Array,
    name: (draft: string, path: string) => Promise<boolean>,
  ): Promise<string | undefined> {
    const path = this.path(key);
    const draft = join(dirname(path), `.${randomUUID()}`);
    await mkdir(dirname(path), { recursive: true, mode: OWNER_ONLY.folder }).catch(
      unless('EEXIST', undefined),
    );
    const file = await open(draft, 'wx', OWNER_ONLY.file);
    try {
      await file
        .writeFile(bytes)
        .then(() => file.sync())
        .finally(() => file.close());
      return (await name(draft, path)) ? versionOf(bytes) : undefined;
    } finally {
      await rm(draft, { force: true });
    }
  }

  /** Compares and acts under a lock, so that no other process can write between the two. */
  private async ifUnchanged(key: string, version: string, act: () => Promise<void>): Promise<boolean> {
    // A key can hold a member's id, which must not be left in the name of a lock.
    const lockfilePath = this.path(`.lock-${createHash('sha256').update(key).digest('hex').slice(0, 16)}`);
    const release = await lock(this.path(key), { ...LOCK, lockfilePath }).catch(unless('ENOENT', undefined));
    try {
      if (!release || (await this.get(key))?.version !== version) return false;
      await act();
      return true;
    } finally {
      await release?.();
    }
  }

  private async inTurn<T>(key: string, task: () => Promise<T>): Promise<T> {
    const turn = (this.lastWrites.get(key) ?? Promise.resolve()).then(task, task);
    this.lastWrites.set(key, turn);
    try {
      return await this.guard(() => turn);
    } finally {
      if (this.lastWrites.get(key) === turn) this.lastWrites.delete(key);
    }
  }

  private guard<T>(task: () => Promise<T>): Promise<T> {
    return task().catch((error: unknown) => {
      throw error instanceof StoreUnavailableError
        ? error
        : new StoreUnavailableError(`the folder ${this.root}`, error);
    });
  }
}
