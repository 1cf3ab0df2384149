import { type APIGatewayBotInfo, DiscordAPIError, REST, type RESTOptions, Routes } from 'discord.js';
import type { Store } from '../functions/store/store.js';
import { COMMANDS } from './commands/definitions.js';
import { dispatch } from './commands/dispatch.js';
import { Quotas } from './commands/quotas.js';
import { routeFileGames } from './commands/routes.js';
import type { Services } from './commands/services.js';
import { UploadTurns } from './commands/uploads.js';
import { DISCORD_FILE_ORIGINS } from './discord/attachments.js';
import { FixIt } from './discord/fix-it.js';
import { Gateway, type GatewayListener, WRONG_TOKEN } from './discord/gateway.js';
import { Interaction } from './discord/interaction.js';
import { inviteLink } from './discord/permissions.js';
import { Router } from './discord/router.js';
import { CannotRun } from './errors.js';
import { FunctionsClient, type Transports } from './functions-client.js';
import type { JobsFor } from './games/game.js';
import { GameLibrary } from './games/library.js';
import type { Logger } from './log.js';
import { Playbacks, type Timing, TIMING } from './playback/playbacks.js';

export interface BotOptions {
  token: string;
  /** Discord's REST API, without the version. */
  apiUrl?: string;
  /** Where playbacks are kept. */
  store: Store;
  transports: Transports;
  jobsFor: JobsFor;
  log: Logger;
  /** Called when the bot can no longer work, as after its token is reset. */
  onFailure: (error: CannotRun) => void;
  timing?: Timing;
  rest?: Partial<RESTOptions>;
}

const IDLE_SWEEP_MS = 60 * 60 * 1000;
/** Discord resets the token after 1,000 logins in a day. A crash loop slowed this much cannot get there. */
const LOGIN_BACKOFF_MS = 6 * 60 * 1000;

export class Bot {
  private readonly rest: REST;
  /** Answers to interactions need no token, and Discord does not count them against the bot's limit. */
  private readonly interactionRest: REST;
  private readonly gateway: Gateway;
  private readonly router = new Router();
  private readonly services: Services;
  private readonly interactions = new Set<Promise<void>>();
  private idleSweep: NodeJS.Timeout | undefined;

  constructor(private readonly options: BotOptions) {
    const { token, apiUrl, store, transports, jobsFor, log, timing = TIMING } = options;
    const restOptions = { ...options.rest, ...(apiUrl && { api: apiUrl }) };
    // Apart from the gateway's client, which forgets its token when it closes, so that last steps can finish.
    const rest = (this.rest = new REST(restOptions).setToken(token));
    this.interactionRest = new REST({ ...restOptions, retries: 0 });
    this.gateway = new Gateway(restOptions, log);

    const functions = new FunctionsClient(transports);
    const games = new GameLibrary(functions, jobsFor, (err) =>
      log.warn({ err }, 'A chart or win chance was left out.'),
    );
    const playbacks = new Playbacks({
      rest,
      store,
      games,
      functions,
      log,
      timing,
      botId: () => this.gateway.botId,
    });
    const fileOrigins = [...DISCORD_FILE_ORIGINS, ...(apiUrl ? [new URL(apiUrl).origin] : [])];
    this.services = {
      rest,
      functions,
      games,
      playbacks,
      quotas: new Quotas(playbacks),
      jobsFor,
      uploadTurns: new UploadTurns(),
      fixIt: new FixIt(this.router),
      fileOrigins,
      log,
    };
    routeFileGames(this.router, this.services);
  }

  get isHealthy(): boolean {
    return this.gateway.isAlive;
  }

  /** Resolves when commands can be typed. */
  async start(): Promise<void> {
    const { token, log, onFailure } = this.options;
    const { playbacks } = this.services;
    await this.checkToken();
    await playbacks.load();
    this.rest.on('response', ({ data }, { status }) => {
      if (status === 401 && data.auth) onFailure(new CannotRun(WRONG_TOKEN));
    });

    await this.gateway.open(token, this.listener());
    await this.rest.put(Routes.applicationCommands(this.gateway.applicationId), { body: COMMANDS });
    this.idleSweep = setInterval(() => playbacks.dropIdle(), IDLE_SWEEP_MS);
    log.info(
      { playbacks: playbacks.where(() => true).length },
      `Ready. Invite the bot to a server: ${inviteLink(this.gateway.applicationId)}`,
    );
  }

  /** Takes no new events, and finishes the steps under way. */
  async stop(): Promise<void> {
    const { playbacks } = this.services;
    clearInterval(this.idleSweep);
    await this.gateway.close();
    await Promise.all([playbacks.stop(), ...this.interactions]);
    // A command that was under way may have begun one more playback.
    await playbacks.stop();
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
    const { playbacks } = this.services;
    return {
      freshSession: (covers) => void playbacks.catchUp(({ guildId }) => covers(guildId)),
      interaction: (event) => {
        const handled = dispatch(
          new Interaction(event, this.interactionRest),
          this.router,
          this.services,
        ).finally(() => this.interactions.delete(handled));
        this.interactions.add(handled);
      },
      arrow: (channelId, messageId, userId) => playbacks.react(channelId, messageId, userId),
      channelGone: (id) => playbacks.in(id).forEach((runner) => runner.drop()),
      serverGone: (id) => playbacks.dropWhere(({ guildId }) => guildId === id),
      failed: this.options.onFailure,
    };
  }
}
