import { randomBytes } from 'node:crypto';
import * as z from 'zod/mini';

/** An id of Discord's. */
export const snowflake = z.string().check(z.regex(/^\d+$/));

/** Replaces the id of a member who has been forgotten. */
export const NOBODY = '0';

/** Discord's ids rise with time. */
export function isLaterId(id: string, than: string): boolean {
  return BigInt(id) > BigInt(than);
}

/** An id of our own, short enough for buttons and nonces. */
export function newShortId(): string {
  return randomBytes(6).toString('hex');
}

/** Two bots may share a store. A document may have no application id, and until login ours is unknown. */
export function isOwnDocument(document: { applicationId?: string }, applicationId: string): boolean {
  return !document.applicationId || !applicationId || document.applicationId === applicationId;
}

/** Whose turn a game's work takes in a queue. A scheduled game has no host, so it takes its server's. */
export function turnIdOf({ hostId, guildId }: { hostId: string; guildId: string | null }): string {
  return hostId === NOBODY ? (guildId ?? NOBODY) : hostId;
}
