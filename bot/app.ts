import { type APIInteraction, InteractionType } from 'discord.js';
import { newSeed as randomSeed } from '../functions/ids.js';
import { deleteOldDamaged } from '../functions/store/damaged.js';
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
import { DAY_MS, HOUR_MS } from './durations.js';
import { controlsFeature } from './features/controls/commands.js';
import { duelsFeature } from './features/duels/commands.js';
import type { Feature, Services } from './features/feature.js';
import { filesFeature } from './features/files/commands.js';
import { forgetFeature } from './features/forget/commands.js';
import { helpFeature } from './features/help/commands.js';
import { moderationFeature } from './features/moderation/commands.js';
import { myMatchFeature } from './features/my-match/commands.js';
import { picksFeature } from './features/picks/commands.js';
import { scheduleFeature } from './features/schedule/commands.js';
import { setupFeature } from './features/setup/commands.js';
import { standingsFeature } from './features/standings/commands.js';
import { tournamentsFeature } from './features/tournaments/commands.js';
import { SignUps } from './features/tournaments/sign-ups.js';
import { wizardsFeature } from './features/wizards/commands.js';
import type { JobsFor } from './games/game.js';
import { FunctionsClient, type Transports } from './games/results/functions-client.js';
import { GameCache } from './games/results/game-cache.js';
import type { Logger } from './log.js';
import { Activity } from './members/activity.js';
import { DUEL_LOGS } from './members/duel-log.js';
import { Launcher } from './members/launcher.js';
import { Members } from './members/members.js';
import type { MessageDocument } from './members/message-document.js';
import { PerServer } from './members/per-server.js';
import { Presence } from './members/presence.js';
import { Quotas } from './members/quotas.js';
import { tellOfReset } from './members/reset.js';
import { SERVERS } from './members/server.js';
import { SERVER_SETTINGS } from './members/settings.js';
import type { Playback } from './playback/playback.js';
import { IDLE_DAYS, Playbacks } from './playback/playbacks.js';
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
  applicationId: () => string;
  /** Undefined until the gateway has listed the bot's servers. */
  isInServer: (guildId: string) => boolean | undefined;
  /** Where attachments may be downloaded from. */
  fileOrigins: string[];
  /** How users reach the operator. */
  contact?: string;
  timing: Timing;
  /** Draws the seed of a members' game or a rolled wizard. Tests give their own. */
  newSeed?: () => string;
}

function listFeatures(services: Services): Feature[] {
  const signUps = new SignUps(services);
  const features: Feature[] = [
    filesFeature(services),
    wizardsFeature(services),
    duelsFeature(services),
    tournamentsFeature(services, signUps),
    picksFeature(services, signUps),
    myMatchFeature(services, signUps),
    standingsFeature(services),
    scheduleFeature(services, signUps),
    setupFeature(services),
    moderationFeature(services, () => features),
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
  const [presence, quotas] = [new Presence(options), new Quotas(playbacks)];
  let sweeping: Promise<void> | undefined;
  return {
    ...options,
    rest: requests.as('asked'),
    chat: new Chat(requests),
    editGapMs: timing.autoplayDelayMs,
    functions,
    games,
    playbacks,
    launcher: new Launcher({ functions, games, playbacks, quotas, log }),
    members: new Members(store, log, jobsFor, newSeed),
    servers: new PerServer(SERVERS, { store, log, presence }),
    duelLogs: new PerServer(DUEL_LOGS, { store, log, presence }),
    settings: new PerServer(SERVER_SETTINGS, { store, log, presence }),
    presence,
    quotas,
    activity: new Activity(),
    deleteDraftsOnce: async () =>
      (sweeping ??= store.sweep?.().catch((error: unknown) => {
        sweeping = undefined;
        throw error;
      })),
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
    this.services.presence.onNewServer = () => this.tidySoon();
  }

  /** Reads what was under way. Playbacks come last, since a members' game needs its challenge or sign-up. */
  async load(): Promise<void> {
    for (const { messages } of this.features) await messages?.load();
    await this.playbacks.load();
  }

  /** Continues what was under way. Call this once Discord is connected. */
  begin(): void {
    for (const { messages } of this.features) void messages?.begin();
    for (const feature of this.features) feature.begin?.();
    this.tidying.run();
  }

  async stop(): Promise<void> {
    this.requests.stop();
    await Promise.all([this.tidying.stop(), ...this.features.flatMap((feature) => feature.stop?.() ?? [])]);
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

  /** Looks for what was missed in the servers that pass the test. Null stands for direct messages. */
  catchUp(covers: (guildId: string | null) => boolean): void {
    void this.playbacks.catchUp(
      (playback) => covers(playback.guildId) && this.services.presence.mayActOn(playback),
    );
    this.tidySoon();
  }

  /** Checks now, and not only every hour, for servers that the bot has left and for what has expired. */
  tidySoon(): void {
    this.tidying.run();
  }

  channelGone(id: string): void {
    this.removeWhere((document) => document.channelId === id && this.services.presence.isOwn(document)).catch(
      (err: unknown) =>
        this.options.log.warn({ err }, 'Could not delete all that was under way in a deleted channel.'),
    );
  }

  private async answer(interaction: Interaction): Promise<void> {
    const { quotas, activity, log } = this.services;
    try {
      if (interaction.event.type === InteractionType.ApplicationCommand) quotas.countCommand(interaction);
      await activity.run(interaction, () => this.router.route(interaction));
    } catch (error) {
      await reportFailure(error, interaction, log);
    } finally {
      quotas.release(interaction);
    }
    await this.tellOfResets(interaction).catch((err: unknown) =>
      log.warn({ err }, 'Could not tell of a damaged file.'),
    );
  }

  private async tellOfResets(interaction: Interaction): Promise<void> {
    const { members, presence } = this.services;
    await tellOfReset(
      interaction,
      members.documents,
      interaction.person.id,
      'What I had stored about you was damaged, so you start afresh with a new wizard.',
    );
    for (const kind of presence.tracked) await kind.tellIfReset(interaction);
  }

  private async tidy(): Promise<number> {
    const { presence, store, deleteDraftsOnce } = this.services;
    this.playbacks.dropWhere(
      (playback) => Date.now() - playback.lastActiveAt > IDLE_DAYS * DAY_MS && presence.mayActOn(playback),
    );
    const playbacks = this.playbacks.where(() => true).map(({ playback }) => playback);
    const messages = this.features.flatMap((feature) => feature.messages?.all() ?? []);
    await presence.review([...playbacks, ...messages], (test) => this.removeWhere(test));
    await deleteOldDamaged(store);
    await deleteDraftsOnce();
    return HOUR_MS;
  }

  private async removeWhere(test: (document: MessageDocument | Playback) => boolean): Promise<void> {
    this.playbacks.dropWhere(test);
    for (const { messages } of this.features)
      for (const { id } of messages?.all().filter(test) ?? []) await messages?.remove(id);
  }
}
