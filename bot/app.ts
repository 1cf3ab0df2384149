import type { APIInteraction } from 'discord.js';
import { newSeed as randomSeed } from '../functions/ids.js';
import type { Store } from '../functions/store/store.js';
import { RetryingTask } from './async/retrying-task.js';
import { Chat } from './discord/chat.js';
import { FixIt } from './discord/fix-it.js';
import { Interaction } from './discord/interaction.js';
import { RequestQueue } from './discord/request-queue.js';
import type { Rest } from './discord/rest.js';
import { Router } from './discord/router.js';
import type { Challenge } from './features/duels/challenge.js';
import { routeDuels } from './features/duels/commands.js';
import { Duels } from './features/duels/duels.js';
import { routeFileGames } from './features/files/commands.js';
import { dispatch } from './features/files/dispatch.js';
import { PlayIt } from './features/files/play-it.js';
import type { Services } from './features/files/services.js';
import { UploadTurns } from './features/files/uploads.js';
import { routeForget } from './features/forget/commands.js';
import { routeStandings } from './features/standings/commands.js';
import { routeTournaments } from './features/tournaments/commands.js';
import type { SignUp } from './features/tournaments/sign-up.js';
import { SignUps } from './features/tournaments/sign-ups.js';
import { routeWizards } from './features/wizards/commands.js';
import type { JobsFor } from './games/game.js';
import { FunctionsClient, type Transports } from './games/results/functions-client.js';
import { GameCache } from './games/results/game-cache.js';
import type { Logger } from './log.js';
import { Launcher } from './members/launcher.js';
import type { MemberServices } from './members/member-services.js';
import { Members } from './members/members.js';
import { Quotas } from './members/quotas.js';
import { Servers } from './members/servers.js';
import type { StoredMessages } from './members/stored-messages.js';
import { Playbacks, type Timing } from './playback/playbacks.js';

export interface AppOptions {
  rest: Rest;
  /** For answers to interactions. It needs no token, and must not retry by itself. */
  interactionRest: Rest;
  /** Where playbacks and members are kept. */
  store: Store;
  transports: Transports;
  jobsFor: JobsFor;
  log: Logger;
  botId: () => string;
  /** Where attachments may be downloaded from. */
  fileOrigins: string[];
  /** How users reach the operator. */
  contact?: string;
  timing: Timing;
  /** Draws the seed of a members' game or a rolled wizard. Tests give their own. */
  newSeed?: () => string;
}

const SWEEP_MS = 60 * 60 * 1000;

/** All of the bot but its connection to Discord: the parts, wired together, and what each event does to them. */
export class App {
  readonly playbacks: Playbacks;
  readonly requests: RequestQueue;
  private readonly router = new Router();
  private readonly services: Services;
  private readonly boards: (StoredMessages<Challenge> | StoredMessages<SignUp>)[];
  private readonly servers: Servers;
  private readonly launcher: Launcher;
  private readonly tidying: RetryingTask;
  /** By the gateway's latest word. Until it has spoken, nothing is gone. */
  private isServerGone = (_guildId: string): boolean => false;
  private readonly interactions = new Set<Promise<void>>();

  constructor(private readonly options: AppOptions) {
    const { rest, store, transports, jobsFor, log, botId, timing, newSeed = randomSeed } = options;
    const { router } = this;
    const requests = (this.requests = new RequestQueue(rest, timing.requestGapMs));
    const functions = new FunctionsClient(transports);
    const games = new GameCache(functions, jobsFor, (err) =>
      log.warn({ err }, 'A chart or win chance was left out.'),
    );
    const playbacks = (this.playbacks = new Playbacks({
      requests,
      store,
      games,
      functions,
      log,
      timing,
      botId,
    }));
    const members = new Members(store, jobsFor, newSeed);
    const fixIt = new FixIt(router);

    const launcher = (this.launcher = new Launcher(functions, games, playbacks, log));
    const services: MemberServices = {
      store,
      chat: new Chat(requests),
      log,
      editGapMs: timing.autoplayDelayMs,
      members,
      launcher,
      playbacks,
      functions,
      jobsFor,
      botId,
      newSeed,
    };
    const duels = new Duels(services);
    const servers = (this.servers = new Servers(store));
    const signUps = new SignUps(services, servers);
    this.boards = [duels.board, signUps.board];
    this.tidying = new RetryingTask(
      () => this.tidy(),
      (err) => log.warn({ err }, 'Waiting to try again to delete what is gone.'),
    );
    routeDuels(router, duels, services);
    routeWizards(router, { ...services, duels, signUps, servers, fixIt });
    routeTournaments(router, { ...services, signUps, servers });
    routeStandings(router, servers, services);
    routeForget(router, services, [duels, signUps, servers]);

    this.services = {
      ...options,
      rest: requests.as('asked'),
      functions,
      games,
      playbacks,
      members,
      fixIt,
      signUps,
      quotas: new Quotas(playbacks),
      playIt: new PlayIt(),
      uploadTurns: new UploadTurns(),
    };
    routeFileGames(router, this.services);
  }

  /** Reads what was under way. The boards come first, since they hear of every playback that ends. */
  async load(): Promise<void> {
    for (const board of this.boards) await board.load();
    await this.playbacks.load();
  }

  /** Takes up what was under way, once Discord is there. */
  begin(): void {
    for (const board of this.boards) board.begin();
    this.tidying.run();
  }

  async stop(): Promise<void> {
    this.requests.stop();
    await this.tidying.stop();
    await Promise.all([this.playbacks.stop(), ...this.interactions]);
    await Promise.all(this.boards.map((board) => board.stop()));
    // What was under way may have begun one more playback.
    await this.playbacks.stop();
  }

  handle(event: APIInteraction): void {
    const handled = dispatch(
      new Interaction(event, this.options.interactionRest),
      this.router,
      this.services,
    ).finally(() => this.interactions.delete(handled));
    this.interactions.add(handled);
  }

  /** Deletes all that is kept of the servers that the bot is no longer in. It is asked again every hour. */
  serversChanged(isGone: (guildId: string) => boolean): void {
    this.isServerGone = isGone;
    this.tidying.run();
  }

  channelGone(id: string): void {
    this.dropWhere(({ channelId }) => channelId === id).catch((err: unknown) =>
      this.options.log.warn({ err }, 'Could not delete all that was under way in a deleted channel.'),
    );
  }

  private async tidy(): Promise<number> {
    this.playbacks.dropIdle();
    await this.dropWhere(({ guildId }) => guildId !== null && this.isServerGone(guildId));
    await this.servers.deleteWhere((guildId) => this.isServerGone(guildId));
    return SWEEP_MS;
  }

  private async dropWhere(
    isGone: (place: { guildId: string | null; channelId: string }) => boolean,
  ): Promise<void> {
    this.playbacks.dropWhere(isGone);
    for (const board of this.boards)
      for (const { id } of board.where(isGone)) {
        await board.remove(id);
        this.launcher.release(id);
      }
  }
}
