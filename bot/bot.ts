import { type APIGatewayBotInfo, DiscordAPIError, REST, type RESTOptions, Routes } from 'discord.js';
import { App, type AppOptions } from './app.js';
import { DISCORD_FILE_ORIGINS } from './discord/attachments.js';
import { Gateway, type GatewayListener, WRONG_TOKEN } from './discord/gateway.js';
import { LongWaits } from './discord/long-waits.js';
import { withClockGuard } from './discord/rest.js';
import { CannotRun } from './errors.js';
import { inviteLink } from './invite.js';
import { type Timing, TIMING } from './playback/timing.js';

export interface BotOptions extends Pick<
  AppOptions,
  'store' | 'transports' | 'jobsFor' | 'log' | 'contact' | 'newSeed'
> {
  token: string;
  /** Discord's REST API, without the version. */
  apiUrl?: string;
  /** Called when the bot can no longer work, as after its token is reset. */
  onFailure: (error: CannotRun) => void;
  timing?: Timing;
  rest?: Partial<RESTOptions>;
}

/** Discord resets the token after 1,000 logins in a day. A crash loop slowed this much cannot get there. */
const LOGIN_BACKOFF_MS = 6 * 60 * 1000;

/** The app, connected to Discord. */
export class Bot {
  private readonly rest: REST;
  private readonly gateway: Gateway;
  private readonly app: App;
  private readonly longWaits: LongWaits;
  private hasOpenedGateway = false;

  constructor(private readonly options: BotOptions) {
    const { token, apiUrl, log, timing = TIMING } = options;
    const restOptions = { ...options.rest, ...(apiUrl && { api: apiUrl }) };
    // Apart from the gateway's client, which forgets its token when it closes, so that last steps can finish.
    this.rest = new REST(restOptions).setToken(token);
    this.gateway = new Gateway(restOptions, log);
    // Discord does not count these against the bot's 50 requests a second.
    const interactionRest = new REST({ ...restOptions, retries: 0, globalRequestsPerSecond: Infinity });
    this.longWaits = new LongWaits(log);
    for (const rest of [this.rest, this.gateway.rest, interactionRest]) this.longWaits.watch(rest);
    this.app = new App({
      ...options,
      timing,
      rest: withClockGuard(this.rest),
      interactionRest,
      globalWaitEnd: () => this.longWaits.globalEnd,
      botId: () => this.gateway.botId,
      applicationId: () => this.gateway.applicationId,
      isInServer: (guildId) => this.gateway.isInServer(guildId),
      fileOrigins: [...DISCORD_FILE_ORIGINS, ...(apiUrl ? [new URL(apiUrl).origin] : [])],
    });
  }

  /** As they are registered with Discord. */
  get commands(): object[] {
    return this.app.commands;
  }

  /** Discord has asked for a long wait, which a restart would not end. */
  get isWaiting(): boolean {
    return this.longWaits.blocksLogin;
  }

  /** True if the gateway is down, and nothing explains it. False before it first tries to connect, which may be after a long wait for logins. */
  get needsRestart(): boolean {
    return this.hasOpenedGateway && !this.gateway.isAlive && !this.isWaiting;
  }

  get isHealthy(): boolean {
    return this.gateway.isAlive && this.longWaits.globalEnd === undefined;
  }

  /** Resolves when commands can be typed. */
  async start(): Promise<void> {
    const { token, log, onFailure } = this.options;
    await this.checkToken();
    await this.app.load();
    this.rest.on('response', ({ data, method, path }, { status, ok, headers }) => {
      if (ok) this.app.requests.allowances.note(`${method} ${path}`, headers);
      if (status === 401 && data.auth) onFailure(new CannotRun(WRONG_TOKEN));
    });

    this.hasOpenedGateway = true;
    await this.gateway.open(token, this.listener());
    this.app.begin();
    await this.rest.put(Routes.applicationCommands(this.gateway.applicationId), { body: this.app.commands });

    log.info(
      { playbacks: this.app.playbacks.where(() => true).length },
      `Ready. Invite the bot to a server: ${inviteLink(this.gateway.applicationId)}`,
    );
  }

  /** Takes no new events, and finishes the steps under way. */
  async stop(): Promise<void> {
    this.longWaits.stop();
    await this.gateway.close();
    await this.app.stop();
  }

  private async checkToken(): Promise<void> {
    const info = await this.rest.get(Routes.gatewayBot()).catch((error: Error) => {
      const isWrong = error instanceof DiscordAPIError && error.status === 401;
      throw new CannotRun(isWrong ? WRONG_TOKEN : `Discord cannot be reached: ${error.message}`);
    });
    const { remaining, total } = (info as APIGatewayBotInfo).session_start_limit;
    if (remaining >= total / 4) return;

    this.options.log.warn(
      `Only ${remaining} of today's logins are left, so this one waits ${LOGIN_BACKOFF_MS / 60_000} minutes.`,
    );
    await new Promise((resolve) => setTimeout(resolve, LOGIN_BACKOFF_MS));
  }

  private listener(): GatewayListener {
    const { app } = this;
    const { playbacks } = app;
    return {
      missedEvents: (covers) => app.catchUp(covers),
      interaction: (event) => app.handle(event),
      arrow: (channelId, messageId, userId) => playbacks.react(channelId, messageId, userId),
      channelGone: (id) => app.channelGone(id),
      serverLeft: () => app.tidySoon(),
      failed: this.options.onFailure,
    };
  }
}
