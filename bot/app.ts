import { type APIInteraction, InteractionType } from 'discord.js';
import { newSeed as randomSeed } from '../functions/ids.js';
import type { Store } from '../functions/store/store.js';
import { RetryingTask } from './async/retrying-task.js';
import { Chat } from './discord/chat.js';
import { commandDefinition } from './discord/command.js';
import { reportFailure } from './discord/failures.js';
import { FixIt } from './discord/fix-it.js';
import { Interaction } from './discord/interaction.js';
import { RequestQueue } from './discord/request-queue.js';
import type { Rest } from './discord/rest.js';
import { Router } from './discord/router.js';
import { controlsFeature } from './features/controls/commands.js';
import { duelsFeature } from './features/duels/commands.js';
import type { Feature, Services } from './features/feature.js';
import { filesFeature } from './features/files/commands.js';
import { forgetFeature } from './features/forget/commands.js';
import { helpFeature } from './features/help/commands.js';
import { standingsFeature } from './features/standings/commands.js';
import { tournamentsFeature } from './features/tournaments/commands.js';
import { SignUps } from './features/tournaments/sign-ups.js';
import { wizardsFeature } from './features/wizards/commands.js';
import type { JobsFor } from './games/game.js';
import { FunctionsClient, type Transports } from './games/results/functions-client.js';
import { GameCache } from './games/results/game-cache.js';
import type { Logger } from './log.js';
import { Launcher } from './members/launcher.js';
import { Members } from './members/members.js';
import { Quotas } from './members/quotas.js';
import { Servers } from './members/servers.js';
import { Playbacks } from './playback/playbacks.js';
import type { Timing } from './playback/timing.js';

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

function listFeatures(services: Services): Feature[] {
  const signUps = new SignUps(services);
  const features: Feature[] = [
    filesFeature(services),
    wizardsFeature(services),
    duelsFeature(services),
    tournamentsFeature(services, signUps),
    standingsFeature(services),
    forgetFeature(services, () => features),
    controlsFeature(services, signUps),
    helpFeature(services, () => features),
  ];
  return features;
}

function createServices(options: AppOptions, requests: RequestQueue): Services {
  const { store, transports, jobsFor, log, timing, newSeed = randomSeed } = options;
  const functions = new FunctionsClient(transports);
  const games = new GameCache(functions, jobsFor, (err) =>
    log.warn({ err }, 'A chart or win chance was left out.'),
  );
  const playbacks = new Playbacks({ ...options, requests, games, functions });
  return {
    ...options,
    rest: requests.as('asked'),
    chat: new Chat(requests),
    editGapMs: timing.autoplayDelayMs,
    functions,
    games,
    playbacks,
    launcher: new Launcher({ functions, games, playbacks, log }),
    members: new Members(store, jobsFor, newSeed),
    servers: new Servers(store),
    quotas: new Quotas(playbacks),
    fixIt: new FixIt(),
    newSeed,
  };
}

/** All of the bot but its connection to Discord. */
export class App {
  readonly playbacks: Playbacks;
  readonly requests: RequestQueue;
  /** As they are registered with Discord. */
  readonly commands: object[];
  private readonly services: Services;
  private readonly features: Feature[];
  private readonly router: Router;
  private readonly tidying: RetryingTask;
  /** Until the gateway has listed the bot's servers, none counts as gone. */
  private isServerGone = (_guildId: string): boolean => false;
  private readonly interactions = new Set<Promise<void>>();

  constructor(private readonly options: AppOptions) {
    this.requests = new RequestQueue(options.rest, options.timing.requestGapMs);
    this.services = createServices(options, this.requests);
    this.playbacks = this.services.playbacks;
    this.features = listFeatures(this.services);
    const commands = this.features.flatMap((feature) => feature.commands);
    this.commands = commands.map(commandDefinition);
    this.router = new Router(commands, [
      this.services.fixIt.route,
      ...this.features.flatMap(({ components }) => components),
    ]);
    this.tidying = new RetryingTask(
      () => this.tidy(),
      (err) => options.log.warn({ err }, 'Waiting to try again to delete what is gone.'),
    );
  }

  /** Reads what was under way. Playbacks come last, since a members' game needs its challenge or sign-up. */
  async load(): Promise<void> {
    for (const { messages } of this.features) await messages?.load();
    await this.playbacks.load();
  }

  /** Continues what was under way. Call this once Discord is connected. */
  begin(): void {
    for (const { messages } of this.features) messages?.begin();
    this.tidying.run();
  }

  async stop(): Promise<void> {
    this.requests.stop();
    await this.tidying.stop();
    await Promise.all([this.playbacks.stop(), ...this.interactions]);
    await Promise.all(this.features.flatMap(({ messages }) => messages?.stop() ?? []));
    // What was under way may have begun one more playback.
    await this.playbacks.stop();
  }

  handle(event: APIInteraction): void {
    const handled = this.answer(new Interaction(event, this.options.interactionRest)).finally(() =>
      this.interactions.delete(handled),
    );
    this.interactions.add(handled);
  }

  /** Deletes all that is kept of the servers that the bot is no longer in. The check is repeated every hour. */
  serversChanged(isGone: (guildId: string) => boolean): void {
    this.isServerGone = isGone;
    this.tidying.run();
  }

  channelGone(id: string): void {
    this.dropWhere(({ channelId }) => channelId === id).catch((err: unknown) =>
      this.options.log.warn({ err }, 'Could not delete all that was under way in a deleted channel.'),
    );
  }

  private async answer(interaction: Interaction): Promise<void> {
    const { quotas, log } = this.services;
    try {
      if (interaction.event.type === InteractionType.ApplicationCommand) quotas.countCommand(interaction);
      await this.router.route(interaction);
    } catch (error) {
      await reportFailure(error, interaction, log);
    } finally {
      quotas.release(interaction);
    }
  }

  private async tidy(): Promise<number> {
    this.playbacks.dropIdle();
    await this.dropWhere(({ guildId }) => guildId !== null && this.isServerGone(guildId));
    for (const guildId of await this.services.servers.documents.keys())
      if (this.isServerGone(guildId))
        for (const feature of this.features) await feature.deleteServer?.(guildId);
    return SWEEP_MS;
  }

  private async dropWhere(
    isGone: (place: { guildId: string | null; channelId: string }) => boolean,
  ): Promise<void> {
    this.playbacks.dropWhere(isGone);
    for (const { messages } of this.features)
      for (const id of (await messages?.removeWhere(isGone)) ?? []) this.playbacks.lanes.release(id);
  }
}
