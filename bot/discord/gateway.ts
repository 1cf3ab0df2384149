import {
  type APIInteraction,
  Client,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  type GatewayGuildDeleteDispatchData,
  GatewayIntentBits,
  type GatewayMessageReactionAddDispatchData,
  type GatewayReadyDispatchData,
  Options,
  type REST,
  type RESTOptions,
  ShardClientUtil,
  Status,
} from 'discord.js';
import { CannotRun } from '../errors.js';
import type { Logger } from '../log.js';
import { isArrow } from './arrow.js';

export const WRONG_TOKEN =
  'Discord does not accept DISCORD_TOKEN. Get a new one at https://discord.com/developers/applications, under Bot > Reset Token.';

export interface GatewayListener {
  /** Events may have been missed in the servers that pass the test, after a new session or a new invite. Null stands for direct messages. */
  missedEvents(covers: (guildId: string | null) => boolean): void;
  interaction(event: APIInteraction): void;
  arrow(channelId: string, messageId: string, userId: string): void;
  channelGone(channelId: string): void;
  /** Discord says that the bot has been removed from a server. It sometimes says so of one that is only down. */
  serverLeft(): void;
  failed(error: CannotRun): void;
}

/** Heartbeats come about every 41 seconds. */
const MAX_SILENCE_MS = 120_000;

/** Discord's events. They are taken raw, since discord.js drops a reaction on anything that it has not cached. */
export class Gateway {
  botId = '';
  applicationId = '';
  private readonly client: Client;
  private lastSessionAt = 0;
  /** The servers that the bot is in, for each shard that has listed them. */
  private readonly servers = new Map<number, Set<string>>();

  constructor(rest: Partial<RESTOptions>, log: Logger) {
    const onlyOurselves = {
      maxSize: 0,
      keepOverLimit: ({ id }: { id: string }): boolean => id === this.botId,
    };
    this.client = new Client({
      intents: [
        GatewayIntentBits.Guilds,
        GatewayIntentBits.GuildMessageReactions,
        GatewayIntentBits.DirectMessageReactions,
      ],
      shards: 'auto',
      rest,
      makeCache: Options.cacheWithLimits({
        MessageManager: 0,
        ReactionManager: 0,
        ThreadMemberManager: 0,
        GuildEmojiManager: 0,
        GuildStickerManager: 0,
        GuildMemberManager: onlyOurselves,
        UserManager: onlyOurselves,
      }),
    });
    this.client.on(Events.Error, (err) => log.error({ err }, 'The Discord client failed.'));
    this.client.on(Events.ShardError, (err) => log.warn({ err }, 'The gateway connection failed.'));
  }

  /** discord.js makes its own requests through this, to find the gateway. */
  get rest(): REST {
    return this.client.rest;
  }

  /** Every shard is connected, and has had a heartbeat answered lately. */
  get isAlive(): boolean {
    const { shards } = this.client.ws;
    // discord.js gives wall-clock times, so a time that is far ahead is stale too.
    const isFresh = (time: number): boolean =>
      [time, this.lastSessionAt].some((at) => Math.abs(Date.now() - at) < MAX_SILENCE_MS);
    return (
      shards.size > 0 &&
      shards.every(({ status, lastPingTimestamp }) => status === Status.Ready && isFresh(lastPingTimestamp))
    );
  }

  /** Undefined until that server's shard has listed its servers. */
  isInServer(guildId: string): boolean | undefined {
    return this.servers.get(this.shardOf(guildId))?.has(guildId);
  }

  /** Resolves once the first session has begun. */
  async open(token: string, listener: GatewayListener): Promise<void> {
    const { ws } = this.client;
    const noteServer = (id: string): void => {
      if (this.isInServer(id) !== false) return;
      this.servers.get(this.shardOf(id))?.add(id);
      listener.missedEvents((guildId) => guildId === id);
    };
    const begun = new Promise<void>((resolve) => {
      ws.on(
        GatewayDispatchEvents.Ready,
        ({ user, application, guilds }: GatewayReadyDispatchData, shard: number) => {
          this.botId = user.id;
          this.applicationId = application.id;
          this.lastSessionAt = Date.now();
          this.servers.set(shard, new Set(guilds.map(({ id }) => id)));
          listener.missedEvents((guildId) => this.shardOf(guildId) === shard);
          resolve();
        },
      );
    });
    ws.on(GatewayDispatchEvents.InteractionCreate, (event: APIInteraction) => {
      // A server that sends a command still uses the bot, whatever else was heard, so its data is kept.
      if (event.guild_id) noteServer(event.guild_id);
      listener.interaction(event);
    });
    ws.on(GatewayDispatchEvents.MessageReactionAdd, (event: GatewayMessageReactionAddDispatchData) => {
      const byBot = event.user_id === this.botId || event.member?.user?.bot;
      if (isArrow(event.emoji) && !byBot) listener.arrow(event.channel_id, event.message_id, event.user_id);
    });
    for (const name of [GatewayDispatchEvents.ChannelDelete, GatewayDispatchEvents.ThreadDelete]) {
      ws.on(name, ({ id }: { id: string }) => listener.channelGone(id));
    }
    ws.on(GatewayDispatchEvents.GuildDelete, ({ id, unavailable }: GatewayGuildDeleteDispatchData) => {
      if (unavailable) return;
      this.servers.get(this.shardOf(id))?.delete(id);
      listener.serverLeft();
    });
    ws.on(GatewayDispatchEvents.GuildCreate, ({ id }: { id: string }) => noteServer(id));
    // discord.js reconnects by itself, and tells of a disconnection only when it has given up.
    this.client.on(Events.ShardDisconnect, ({ code }) => {
      listener.failed(
        new CannotRun(
          code === GatewayCloseCodes.AuthenticationFailed
            ? WRONG_TOKEN
            : `Discord closed the gateway for good, with code ${code}.`,
        ),
      );
    });
    await Promise.all([this.client.login(token), begun]);
  }

  private shardOf(guildId: string | null): number {
    return guildId === null
      ? 0
      : ShardClientUtil.shardIdForGuildId(guildId, this.client.options.shardCount ?? 1);
  }

  close(): Promise<void> {
    this.client.removeAllListeners(Events.ShardDisconnect);
    return this.client.destroy();
  }
}
