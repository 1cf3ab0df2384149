import type { APIInteraction } from 'discord.js';
import { newSeed as randomSeed } from '../functions/ids.js';
import type { Store } from '../functions/store/store.js';
import { dispatch } from './commands/dispatch.js';
import { PlayIt } from './commands/play-it.js';
import { Quotas } from './commands/quotas.js';
import { routeFileGames } from './commands/routes.js';
import type { Services } from './commands/services.js';
import { UploadTurns } from './commands/uploads.js';
import { FixIt } from './discord/fix-it.js';
import { Interaction } from './discord/interaction.js';
import { RequestQueue } from './discord/request-queue.js';
import type { Rest } from './discord/rest.js';
import { Router } from './discord/router.js';
import { FunctionsClient, type Transports } from './functions-client.js';
import type { JobsFor } from './games/game.js';
import type { Logger } from './log.js';
import type { Board } from './members/board.js';
import type { Club } from './members/club.js';
import type { Challenge } from './members/duels/challenge.js';
import { routeDuels } from './members/duels/commands.js';
import { Duels } from './members/duels/duels.js';
import { Errand } from './members/errand.js';
import { routeForget } from './members/forget/commands.js';
import { Launcher } from './members/launcher.js';
import { Members } from './members/members.js';
import { routeStandings } from './members/standings/commands.js';
import { Standings } from './members/standings/standings.js';
import { routeTournaments } from './members/tournaments/commands.js';
import type { SignUp } from './members/tournaments/sign-up.js';
import { SignUps } from './members/tournaments/sign-ups.js';
import { routeWizards } from './members/wizards/commands.js';
import { Chat } from './playback/chat.js';
import { GameLibrary } from './playback/library.js';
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
  private readonly boards: (Board<Challenge> | Board<SignUp>)[];
  private readonly standings: Standings;
  private readonly launcher: Launcher;
  private readonly tidying: Errand;
  /** By the gateway's latest word. Until it has spoken, nothing is gone. */
  private isServerGone = (_guildId: string): boolean => false;
  private readonly interactions = new Set<Promise<void>>();

  constructor(private readonly options: AppOptions) {
    const { rest, store, transports, jobsFor, log, botId, timing, newSeed = randomSeed } = options;
    const { router } = this;
    const requests = (this.requests = new RequestQueue(rest, timing.requestGapMs));
    const functions = new FunctionsClient(transports);
    const games = new GameLibrary(functions, jobsFor, (err) =>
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
    const club: Club = {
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
    const duels = new Duels(club);
    const standings = (this.standings = new Standings(store));
    const signUps = new SignUps(club, standings);
    this.boards = [duels.board, signUps.board];
    this.tidying = new Errand(
      () => this.tidy(),
      (err) => log.warn({ err }, 'Waiting to try again to delete what is gone.'),
    );
    routeDuels(router, duels, club);
    routeWizards(router, { ...club, duels, signUps, standings, fixIt });
    routeTournaments(router, { ...club, signUps, standings });
    routeStandings(router, standings, club);
    routeForget(router, club, [duels, signUps, standings]);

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
    this.tidying.poke();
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
    this.tidying.poke();
  }

  channelGone(id: string): void {
    this.dropWhere(({ channelId }) => channelId === id).catch((err: unknown) =>
      this.options.log.warn({ err }, 'Could not delete all that was under way in a deleted channel.'),
    );
  }

  private async tidy(): Promise<number> {
    this.playbacks.dropIdle();
    await this.dropWhere(({ guildId }) => guildId !== null && this.isServerGone(guildId));
    await this.standings.deleteWhere((guildId) => this.isServerGone(guildId));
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
