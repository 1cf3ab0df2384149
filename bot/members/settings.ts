import * as z from 'zod/mini';
import type { Interaction } from '../discord/interaction.js';
import { Declined } from '../errors.js';
import { snowflake } from '../ids.js';
import type { PerServer, PerServerKind } from './per-server.js';
import { Reset } from './reset.js';

export const COUNTING_RULES = ['auto', 'moderators'] as const;

const HELD_ROLE_FIELDS = { userId: snowflake, roleId: snowflake };
export type HeldRole = z.infer<z.ZodMiniObject<typeof HELD_ROLE_FIELDS>>;

/** What a server's managers and moderators have decided. */
const ServerSettings = z.object({
  format: z.literal(2),
  /** Whose tournaments count in the standings, beside scheduled ones and moderators'. */
  counts: z.enum(COUNTING_RULES),
  pingRole: z.nullable(snowflake),
  championRole: z.nullable(snowflake),
  /** Whom the bot has given a champion's role, or is about to. Only a privileged bot could list a role's members. */
  roleHolder: z.nullable(z.object({ ...HELD_ROLE_FIELDS, isGiven: z.boolean() })),
  /** Those from whom the bot has yet to take one back. */
  formerHolders: z.array(z.object(HELD_ROLE_FIELDS)),
  /** Members whose wizards go by invented names here. Like `banned`, this outlasts `/forget`. */
  hidden: z.array(snowflake),
  banned: z.array(snowflake),
  reset: Reset,
});
export type ServerSettings = z.infer<typeof ServerSettings>;

function fromVersion1(stored: unknown): object {
  const old = z.looseObject({ counts: z.string(), roleHolder: z.nullable(z.looseObject({})) }).parse(stored);
  // Format 1 marked the role as given even to a member who was out of the server.
  const roleHolder = old.roleHolder && { ...old.roleHolder, isGiven: false };
  return {
    ...old,
    format: 2,
    counts: old.counts === 'one-a-day' ? 'auto' : old.counts,
    roleHolder,
    formerHolders: [],
  };
}

export const SERVER_SETTINGS: PerServerKind<ServerSettings> = {
  noun: 'set of server settings',
  folder: 'settings/',
  storageVersion: 2,
  migrations: [fromVersion1],
  schema: ServerSettings,
  empty: {
    format: 2,
    counts: 'auto',
    pingRole: null,
    championRole: null,
    roleHolder: null,
    formerHolders: [],
    hidden: [],
    banned: [],
  },
  lostInDamage:
    "This server's stored settings were damaged, so `/setup`, bans and hidden names start afresh. Please tell a moderator.",
};

export const YOU_ARE_BANNED =
  'A moderator has banned you from using me in this server. You can still play in a direct message.';

/** Throws if the asker is banned in this server. */
export async function requireNotBanned(
  { guildId, person }: Interaction,
  settings: PerServer<ServerSettings>,
): Promise<void> {
  if (guildId && (await settings.of(guildId)).banned.includes(person.id)) throw new Declined(YOU_ARE_BANNED);
}
