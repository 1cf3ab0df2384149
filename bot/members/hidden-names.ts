import { seededDice } from '../../core/dice.js';
import { blankCompetitor, type Competitor } from '../../core/wizards/duel/competitor.js';
import { withInventedNames } from '../../core/wizards/roster/invented-names.js';
import type { FinishedGame, MemberChange, NamedWizard } from './finished-game.js';
import type { PerServer } from './per-server.js';
import type { ServerSettings } from './settings.js';

/** How one server shows wizards. Those of members whom a moderator has hidden get invented names, which never change. */
export class HiddenNames {
  constructor(
    private readonly guildId: string | null,
    private readonly hidden: string[],
  ) {}

  static async in(guildId: string | null, settings: PerServer<ServerSettings>): Promise<HiddenNames> {
    return new HiddenNames(guildId, guildId === null ? [] : (await settings.recall(guildId)).hidden);
  }

  isHidden(userId: string | null): boolean {
    return userId !== null && this.hidden.includes(userId);
  }

  wizardOf(userId: string | null, wizard: Competitor): Competitor {
    return userId && this.isHidden(userId)
      ? withInventedNames(wizard, seededDice(`${this.guildId} ${userId}`))
      : wizard;
  }

  nameOf({ owner, wizard: name }: NamedWizard): string {
    return this.wizardOf(owner, { ...blankCompetitor(), name }).name || 'A former member';
  }

  /** If only the champion is known, anyone hidden might have played. */
  mayLink({ entrants, hasHiddenName, onlyChampionKnown }: FinishedGame): boolean {
    if (hasHiddenName || (onlyChampionKnown && this.hidden.length > 0)) return false;
    return entrants.every(
      (entrant) => !this.isHidden(entrant.owner) || this.nameOf(entrant) === entrant.wizard,
    );
  }

  /** Takes a member and their wizard's name out of stored facts. */
  forgetting(userId: string): MemberChange {
    return {
      userId,
      isForgotten: true,
      apply: (named) => ({ ...named, owner: null, wizard: '' }),
      blocksLink: (wizard) => this.isHidden(userId) && this.nameOf({ owner: userId, wizard }) !== wizard,
    };
  }

  /** Before a member is shown again. Any name but their present one may be why they were hidden, so it stays hidden for good. */
  unhiding(userId: string, presentName: string | undefined): MemberChange {
    const isOld = (wizard: string): boolean =>
      wizard !== presentName && wizard !== this.nameOf({ owner: userId, wizard });
    return {
      userId,
      isForgotten: false,
      apply: (named) => (isOld(named.wizard) ? { ...named, wizard: this.nameOf(named) } : named),
      // Its spells' names are not stored, and they too may be why it was hidden.
      blocksLink: (wizard) => wizard !== this.nameOf({ owner: userId, wizard }),
    };
  }
}
