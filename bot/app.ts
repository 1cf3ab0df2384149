import { type APIInteraction, InteractionType } from 'discord.js';
import { deleteOldDamaged } from '../functions/store/damaged.js';
import { RetryingTask } from './async/retrying-task.js';
import { commandDefinition } from './discord/command.js';
import { reportFailure } from './discord/failures.js';
import { Interaction } from './discord/interaction.js';
import { RequestQueue } from './discord/request-queue.js';
import type { Rest } from './discord/rest.js';
import { markPrivate, Router } from './discord/router.js';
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
import { md, timestamp } from './messages/markdown.js';
import type { MessageDocument } from './members/message-document.js';
import { tellOfReset } from './members/reset.js';
import { YOU_ARE_BANNED } from './members/settings.js';
import type { Playback } from './playback/playback.js';
import { IDLE_DAYS, type Playbacks } from './playback/playbacks.js';
import { createServices, type ServiceOptions } from './services.js';

export interface AppOptions extends ServiceOptions {
  rest: Rest;
  /** For answers to interactions. It needs no token, and must not retry by itself. */
  interactionRest: Rest;
  /** Set while Discord makes the bot wait a long time with every request. */
  globalWaitEnd: () => number | undefined;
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
      ...markPrivate(this.services.fixIt.route),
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
    await this.services.bans.load();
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
    const { quotas, activity, displayNames, log } = this.services;
    const refusal = this.whyNoPosting(interaction);
    const router = refusal ? this.router.privateOnly(refusal) : this.router;
    try {
      displayNames.noteAsker(interaction);
      if (interaction.event.type === InteractionType.ApplicationCommand) quotas.countCommand(interaction);
      await activity.run(interaction, () => router.route(interaction));
    } catch (error) {
      await reportFailure(error, interaction, log);
    } finally {
      quotas.release(interaction);
    }
    await this.tellOfResets(interaction).catch((err: unknown) =>
      log.warn({ err }, 'Could not tell of a damaged file.'),
    );
  }

  private whyNoPosting({ guildId, person }: Interaction): string | undefined {
    if (this.services.bans.has(guildId, person.id)) return YOU_ARE_BANNED;
    const end = this.options.globalWaitEnd();
    if (end === undefined) return undefined;
    return md`Discord has told me to post nothing until ${timestamp(end, 'f')}. Please try again then.`
      .markdown;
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
    const { presence, deleteDraftsOnce } = this.services;
    const untilSteadyMs = this.services.clock.msUntilTrusted();
    if (untilSteadyMs <= 0) await this.deleteWhatIsOld();
    const playbacks = this.playbacks.where(() => true).map(({ playback }) => playback);
    const messages = this.features.flatMap((feature) => feature.messages?.all() ?? []);
    await presence.review([...playbacks, ...messages], (test) => this.removeWhere(test));
    await deleteDraftsOnce();
    return untilSteadyMs > 0 ? untilSteadyMs : HOUR_MS;
  }

  private async deleteWhatIsOld(): Promise<void> {
    const { presence, store } = this.services;
    this.playbacks.dropWhere(
      (playback) => Date.now() - playback.lastActiveAt > IDLE_DAYS * DAY_MS && presence.mayActOn(playback),
    );
    await deleteOldDamaged(store);
  }

  private async removeWhere(test: (document: MessageDocument | Playback) => boolean): Promise<void> {
    this.playbacks.dropWhere(test);
    for (const { messages } of this.features)
      for (const { id } of messages?.all().filter(test) ?? []) await messages?.remove(id);
  }
}
