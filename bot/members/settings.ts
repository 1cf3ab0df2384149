import * as z from 'zod/mini';
import type { Interaction } from '../discord/interaction.js';
import { Declined } from '../errors.js';
import { snowflake } from '../ids.js';
import type { PerServer, PerServerKind } from './per-server.js';
import { Reset } from './reset.js';

export const COUNTING_RULES = ['one-a-day', 'moderators'] as const;

/** What a server's managers and moderators have decided. */
const ServerSettings = z.object({
  format: z.literal(1),
  /** Whose tournaments count in the standings, beside scheduled ones and moderators'. */
  counts: z.enum(COUNTING_RULES),
  pingRole: z.nullable(snowflake),
  championRole: z.nullable(snowflake),
  /** Whom the bot has given a champion's role, or is about to. Only a privileged bot could list a role's members. */
  roleHolder: z.nullable(z.object({ userId: snowflake, roleId: snowflake, isGiven: z.boolean() })),
  /** Members whose wizards go by invented names here. Like `banned`, this outlasts `/forget`. */
  hidden: z.array(snowflake),
  banned: z.array(snowflake),
  reset: Reset,
});
export type ServerSettings = z.infer<typeof ServerSettings>;

export const SERVER_SETTINGS: PerServerKind<ServerSettings> = {
  noun: 'set of server settings',
  folder: 'settings/',
  format: 1,
  open: (stored) => ServerSettings.parse(stored),
  empty: {
    format: 1,
    counts: 'one-a-day',
    pingRole: null,
    championRole: null,
    roleHolder: null,
    hidden: [],
    banned: [],
  },
  lostInDamage:
    "This server's stored settings were damaged, so `/setup`, bans and hidden names start afresh. Please tell a moderator.",
};

export const YOU_ARE_BANNED = "A moderator has banned you from this server's sign-ups and duels.";

/** Throws if the asker is banned in this server. */
export async function requireNotBanned(
  { guildId, person }: Interaction,
  settings: PerServer<ServerSettings>,
): Promise<void> {
  if (guildId && (await settings.of(guildId)).banned.includes(person.id)) throw new Declined(YOU_ARE_BANNED);
}
