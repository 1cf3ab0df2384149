import { type APIGuildMember, RESTJSONErrorCodes, Routes } from 'discord.js';
import { retryOutages } from '../../async/back-off.js';
import { KeyedTasks } from '../../async/keyed-tasks.js';
import { ask, isDenied } from '../../discord/rest.js';
import { MINUTE_MS } from '../../durations.js';
import { Denied } from '../../errors.js';
import { championOf, isCounted } from '../../members/server.js';
import type { HeldRole, ServerSettings } from '../../members/settings.js';
import type { Services } from '../feature.js';
import { ServerRoles } from './roles.js';

/** Discord does not tell this bot when a member comes back or a permission is given, so it looks again. */
const LOOK_AGAIN_MS = 15 * MINUTE_MS;
const FORGET_RETRIES = { attempts: 3, firstMs: 200 };
const NOTHING_TO_TAKE = [RESTJSONErrorCodes.UnknownMember, RESTJSONErrorCodes.UnknownRole];

function isSame(x: HeldRole, y: HeldRole | undefined): boolean {
  return x.userId === y?.userId && x.roleId === y.roleId;
}

/** Lists the present holder among those who must lose the role, unless they are still to have it. */
function withHolderRetired(settings: ServerSettings, wanted: HeldRole | undefined): ServerSettings {
  const { roleHolder: holder, formerHolders } = settings;
  if (!holder || isSame(holder, wanted)) return settings;
  const { userId, roleId } = holder;
  return { ...settings, roleHolder: null, formerHolders: [...formerHolders, { userId, roleId }] };
}

/** Keeps each server's champion role on its latest counted champion. It works in the background, so a failure holds up nothing. */
export class ChampionRoles {
  readonly tasks: KeyedTasks;
  /** By server: roles that Discord would not take from a forgotten member. Such a member's id must not be stored. */
  private readonly forgottenHolders = new Map<string, HeldRole[]>();

  /** By server: the last reason that was logged, so that each is logged once. */
  private readonly logged = new Map<string, string>();

  constructor(private readonly services: Services) {
    const { servers, settings, log } = services;
    this.tasks = new KeyedTasks({
      keys: () => settings.documents.keys(),
      run: (guildId) => this.move(guildId),
      onFailure: (err, guild) => log.warn({ guild, err }, "Could not move the champion's role."),
    });
    servers.documents.onChange((guildId) => void this.tasks.run(guildId));
  }

  /** Call this once the standings no longer name the member. An outage throws, and leaves their id stored. */
  async forget(guildId: string, userId: string): Promise<void> {
    const { settings } = this.services;
    const isTheirs = (held: HeldRole | null): held is HeldRole => held?.userId === userId;
    await this.tasks.idle(guildId);
    const { roleHolder, formerHolders } = await settings.of(guildId);
    const theirs = [roleHolder, ...formerHolders].filter(isTheirs);
    if (theirs.length === 0) return;
    for (const held of theirs) {
      const isTaken = await retryOutages(() => this.takeBack(guildId, held), FORGET_RETRIES);
      if (!isTaken) this.forgottenHolders.set(guildId, [...(this.forgottenHolders.get(guildId) ?? []), held]);
    }
    await settings.amend(guildId, (stored) => ({
      ...stored,
      roleHolder: isTheirs(stored.roleHolder) ? null : stored.roleHolder,
      formerHolders: stored.formerHolders.filter((held) => held.userId !== userId),
    }));
    void this.tasks.run(guildId);
  }

  private async move(guildId: string): Promise<number | undefined> {
    const { servers, settings, presence } = this.services;
    const { championRole: roleId, roleHolder, formerHolders } = await settings.of(guildId);
    const hasWork = roleId || roleHolder || formerHolders.length > 0 || this.forgottenHolders.has(guildId);
    if (!hasWork) return undefined;
    if (!presence.mayActOn({ guildId })) return LOOK_AGAIN_MS;
    const { tournaments, older } = await servers.of(guildId);
    const latest = tournaments.findLast(isCounted);
    const userId = latest ? championOf(latest).owner : older?.champion;
    const wanted = userId && roleId ? { userId, roleId } : undefined;

    const current = await settings.change(guildId, (stored) => withHolderRetired(stored, wanted));
    const areAllTaken = await this.takeBackAll(guildId, current.formerHolders);
    const isGiven = !wanted || current.roleHolder?.isGiven || (await this.give(guildId, wanted));
    if (!areAllTaken || !isGiven) return LOOK_AGAIN_MS;
    this.logged.delete(guildId);
    return undefined;
  }

  /** Logs why the role cannot be moved yet. Returns false, for its caller to return. */
  private cannotMove(guildId: string, why: string): false {
    if (this.logged.get(guildId) !== why)
      this.services.log.warn({ guild: guildId }, `The champion's role cannot be moved yet. ${why}`);
    this.logged.set(guildId, why);
    return false;
  }

  /** For `catch`. An outage is thrown on. */
  private refused(guildId: string, error: unknown): false {
    if (!(error instanceof Denied)) throw error;
    return this.cannotMove(guildId, `Discord said: ${error.message} (${error.code}).`);
  }

  /** False if Discord refused any. */
  private async takeBackAll(guildId: string, formerHolders: HeldRole[]): Promise<boolean> {
    const owed = [...formerHolders, ...(this.forgottenHolders.get(guildId) ?? [])];
    let areAllTaken = true;
    for (const held of owed) {
      if (await this.takeBack(guildId, held)) await this.noteTaken(guildId, held);
      else areAllTaken = false;
    }
    return areAllTaken;
  }

  private async noteTaken(guildId: string, held: HeldRole): Promise<void> {
    const isOther = (other: HeldRole): boolean => !isSame(other, held);
    const left = this.forgottenHolders.get(guildId)?.filter(isOther) ?? [];
    if (left.length > 0) this.forgottenHolders.set(guildId, left);
    else this.forgottenHolders.delete(guildId);
    await this.services.settings.amend(guildId, (stored) => ({
      ...stored,
      formerHolders: stored.formerHolders.filter(isOther),
    }));
  }

  /** False if Discord refuses. */
  private takeBack(guildId: string, { userId, roleId }: HeldRole): Promise<boolean> {
    return ask(this.services.unhurriedRest.delete(Routes.guildMemberRole(guildId, userId, roleId))).then(
      () => true,
      (error: unknown) =>
        NOTHING_TO_TAKE.some((code) => isDenied(error, code)) || this.refused(guildId, error),
    );
  }

  /** False if it cannot be given yet. */
  private async give(guildId: string, wanted: HeldRole): Promise<boolean> {
    const { unhurriedRest: rest, settings } = this.services;
    const { userId, roleId } = wanted;
    const setHolder = (roleHolder: ServerSettings['roleHolder']): Promise<void> =>
      settings.amend(guildId, (stored) => ({ ...stored, roleHolder }));

    const member = await ask<APIGuildMember>(rest.get(Routes.guildMember(guildId, userId))).catch(
      (error: unknown) => this.refused(guildId, error),
    );
    if (!member) return false;
    if (member.roles.includes(roleId)) {
      // With no holder stored, they were given it by hand, so it is not the bot's to take back.
      if (settings.peek(guildId).roleHolder) await setHolder({ ...wanted, isGiven: true });
      return true;
    }
    // The role may have been given new powers since it was chosen.
    const roles = await ServerRoles.read(guildId, { ...this.services, rest });
    const why = roles.whyUnfit(roleId) ?? roles.whyBotCannotGive(roleId);
    if (why) return this.cannotMove(guildId, why);
    // Stored first, so that a crash cannot leave the role on someone whom the bot has lost track of.
    await setHolder({ ...wanted, isGiven: false });
    const isGiven = await ask(rest.put(Routes.guildMemberRole(guildId, userId, roleId))).then(
      () => true,
      (error: unknown) => this.refused(guildId, error),
    );
    await setHolder(isGiven ? { ...wanted, isGiven } : null);
    return isGiven;
  }
}
