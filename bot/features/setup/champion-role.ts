import { RESTJSONErrorCodes, Routes } from 'discord.js';
import { RetryingTask } from '../../async/retrying-task.js';
import { ask, isDenied } from '../../discord/rest.js';
import { Denied } from '../../errors.js';
import { championOf, isCounted } from '../../members/server.js';
import type { ServerSettings } from '../../members/settings.js';
import type { Services } from '../feature.js';
import { ServerRoles } from './roles.js';

type Holder = ServerSettings['roleHolder'];

/** The member has left, or the role has been deleted, so there is nothing to give or take. */
function ignoreIfGone(error: unknown): void {
  if (
    ![RESTJSONErrorCodes.UnknownMember, RESTJSONErrorCodes.UnknownRole].some((code) => isDenied(error, code))
  )
    throw error;
}

/** Keeps each server's champion role on its latest counted champion. It works in the background, so a failure holds up nothing. */
export class ChampionRoles {
  private readonly tasks = new Map<string, RetryingTask>();
  private readonly atStart: RetryingTask;
  private isStopped = false;

  constructor(private readonly services: Services) {
    const { servers, settings, log } = services;
    servers.documents.onChange((guildId) => void this.update(guildId));
    this.atStart = new RetryingTask(
      async () => {
        for (const guildId of await settings.documents.keys()) await this.update(guildId);
        return undefined;
      },
      (err) => log.warn({ err }, "Waiting to try again to check the champions' roles."),
    );
  }

  begin(): void {
    this.atStart.run();
  }

  stop(): Promise<unknown> {
    this.isStopped = true;
    return Promise.all([this.atStart, ...this.tasks.values()].map((task) => task.stop()));
  }

  /** Resolves after one try, and never throws. After an outage it goes on trying. */
  async update(guildId: string): Promise<void> {
    if (this.isStopped) return;
    const report = (err: unknown): void =>
      this.services.log.warn({ guild: guildId, err }, "Could not move the champion's role.");
    const task = this.tasks.get(guildId) ?? new RetryingTask(() => this.move(guildId), report);
    this.tasks.set(guildId, task);
    task.run();
    await task.idle();
  }

  private async move(guildId: string): Promise<undefined> {
    const { servers, settings, rest, presence } = this.services;
    const { championRole: roleId, roleHolder: holder } = await settings.of(guildId);
    if ((!roleId && !holder) || !presence.mayActOn({ guildId })) return;
    const latest = (await servers.of(guildId)).tournaments.findLast(isCounted);
    const userId = latest && championOf(latest).owner;
    const setHolder = (roleHolder: Holder): Promise<void> =>
      settings.amend(guildId, (stored) => ({ ...stored, roleHolder }));

    if (holder && (holder.userId !== userId || holder.roleId !== roleId)) {
      await ask(rest.delete(Routes.guildMemberRole(guildId, holder.userId, holder.roleId))).catch(
        (error: unknown) => {
          // An earlier role that the bot may no longer take back must not keep the present one from being given.
          if (holder.roleId === roleId || !(error instanceof Denied)) ignoreIfGone(error);
        },
      );
      await setHolder(null);
    } else if (holder?.isGiven) return;
    if (!userId || !roleId) return;

    // The role may have been given new powers since it was chosen.
    const roles = await ServerRoles.read(guildId, this.services);
    if (roles.whyUnfit(roleId) ?? roles.whyBotCannotGive(roleId)) return;
    // Stored first, so that a crash cannot leave the role on someone whom the bot has lost track of.
    await setHolder({ userId, roleId, isGiven: false });
    await ask(rest.put(Routes.guildMemberRole(guildId, userId, roleId))).catch(ignoreIfGone);
    await setHolder({ userId, roleId, isGiven: true });
  }
}
