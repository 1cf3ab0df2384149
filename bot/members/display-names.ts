import { type APIGuildMember, type APIUser, Routes } from 'discord.js';
import pTimeout from 'p-timeout';
import { cleanText, shorten } from '../../core/text/words.js';
import { expiringCache } from '../async/expiring-cache.js';
import type { Interaction } from '../discord/interaction.js';
import { ask, type Rest } from '../discord/rest.js';
import { HOUR_MS } from '../durations.js';
import { unlessDenied } from '../errors.js';
import { md, mention, type MessageLine } from '../messages/markdown.js';
import { isOffensive } from '../screening/names.js';

const MAX_NAME_LENGTH = 32;
const MAX_REMEMBERED = 20_000;
const MAX_FETCHED = 50;
/** A message is worth showing without its names. */
const MAX_WAIT_MS = 3000;

type Audience = 'everyone' | 'moderators';

/** Names a member in a message. */
export type MemberLabel = (userId: string) => MessageLine;

/** Some phones draw a mention as a bare number, so members' names are shown beside it. They are never stored. */
export class DisplayNames {
  private readonly names = expiringCache<string>(HOUR_MS, MAX_REMEMBERED);

  /** `isModerated` is true for a member who is banned or hidden. */
  constructor(
    private readonly rest: Rest,
    private readonly isModerated: (guildId: string, userId: string) => boolean,
  ) {}

  noteAsker({ guildId, event: { member } }: Interaction): void {
    if (guildId && member) this.note(guildId, member);
  }

  /** It uses only the names that are in memory. A banned or hidden member's is shown only to moderators. */
  labelIn(guildId: string, audience: Audience = 'everyone'): MemberLabel {
    return (userId) => {
      const name = this.names.get(`${guildId} ${userId}`);
      if (!name) return mention(userId);
      const isWithheld = audience === 'everyone' && (this.isModerated(guildId, userId) || isOffensive(name));
      return isWithheld ? mention(userId) : md`${name} (${mention(userId)})`;
    };
  }

  /** As `labelIn`, once Discord has been asked for any of these members' names that are missing. It never throws. */
  async fetch(guildId: string, userIds: string[], audience?: Audience): Promise<MemberLabel> {
    const missing = [...new Set(userIds)].filter((userId) => !this.names.has(`${guildId} ${userId}`));
    const fetches = missing.slice(0, MAX_FETCHED).map((userId) => this.fetchOne(guildId, userId));
    await pTimeout(Promise.allSettled(fetches), { milliseconds: MAX_WAIT_MS, message: false });
    return this.labelIn(guildId, audience);
  }

  private async fetchOne(guildId: string, userId: string): Promise<void> {
    const member = await ask<APIGuildMember>(this.rest.get(Routes.guildMember(guildId, userId))).catch(
      unlessDenied,
    );
    this.note(guildId, member ?? { user: await ask<APIUser>(this.rest.get(Routes.user(userId))) });
  }

  private note(guildId: string, { nick, user }: Pick<APIGuildMember, 'nick' | 'user'>): void {
    const name = nick ?? user.global_name ?? user.username;
    this.names.set(`${guildId} ${user.id}`, shorten(cleanText(name), MAX_NAME_LENGTH));
  }
}
