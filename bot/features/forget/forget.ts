import pMap from 'p-map';
import type { NewerVersionError } from '../../../core/api/record.js';
import { DAMAGED_FOLDER } from '../../../functions/store/damaged.js';
import { type Store, StoreUnavailableError } from '../../../functions/store/store.js';
import { NOBODY } from '../../ids.js';
import { PARALLEL_READS, unlessNewer } from '../../load-documents.js';
import { HiddenNames } from '../../members/hidden-names.js';
import type { Member } from '../../members/members.js';
import type { Feature, Services } from '../feature.js';

/** Takes a member's id out of others' damaged files. Returns the keys of their own, and the results that those list. */
async function cleanDamagedFiles(
  userId: string,
  store: Store,
): Promise<{ keys: string[]; results: string[] }> {
  const own = { keys: [] as string[], results: [] as string[] };
  for (const key of await store.list(DAMAGED_FOLDER)) {
    const stored = await store.get(key);
    // Latin-1 keeps every byte as it is.
    const text = Buffer.from(stored?.bytes ?? []).toString('latin1');
    if (key.includes(userId)) {
      own.keys.push(key);
      own.results.push(...(text.match(/\b[0-9a-f]{32}\b/g) ?? []));
    } else if (stored && text.includes(userId)) {
      const version = await store.putIfUnchanged(
        key,
        Buffer.from(text.replaceAll(userId, NOBODY), 'latin1'),
        stored.version,
      );
      if (!version) throw new StoreUnavailableError(key, 'something else is changing it');
    }
  }
  return own;
}

/**
 * Deletes all that is stored about a member. Their own document says where the rest is, so it is deleted last, and a run that
 * fails can be repeated. A document in a newer format is skipped, and that error is thrown once the rest is done.
 */
export async function forget(userId: string, services: Services, features: Feature[]): Promise<void> {
  const { members, playbacks, functions, store } = services;
  await services.deleteDraftsOnce();
  let member: Member | undefined;
  do {
    member = await members.get(userId);
    // A document that replaced a damaged one no longer lists their servers.
    const guildIds = member?.reset ? await services.presence.serverIds() : (member?.servers ?? []);
    const skipped = new Map<string, NewerVersionError>();
    for (const feature of features) await feature.forgetMember?.(userId);
    const forgetIn = async (guildId: string): Promise<void> => {
      const skip = (error: NewerVersionError): undefined =>
        unlessNewer(error) ?? void skipped.set(guildId, error);
      const names =
        (await HiddenNames.in(guildId, services.settings).catch(skip)) ?? new HiddenNames(guildId, []);
      for (const feature of features)
        await feature.changeInServer?.(guildId, names.forgetting(userId)).catch(skip);
    };
    await pMap(guildIds, forgetIn, { concurrency: PARALLEL_READS });

    const damaged = await cleanDamagedFiles(userId, store);
    const results = [...(member?.results ?? []), ...damaged.results];
    await playbacks.forgetMember(userId, results);
    await pMap(results, (id) => functions.deleteResult(id, userId), { concurrency: 4 });
    for (const key of damaged.keys) await store.delete(key);
    for (const error of skipped.values()) {
      await members.documents.update(userId, () => ({
        format: 1,
        servers: [...skipped.keys()],
        results: [],
      }));
      throw error;
    }
  } while (!(await members.deleteUnlessAddedTo(userId, member)));
  for (const { documents } of [playbacks, ...features.flatMap(({ messages }) => messages ?? [])])
    await documents.throwIfNewerHolds(userId);
}
