import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { seededDice } from '../../core/dice.js';
import type { Competitor } from '../../core/wizards/duel/competitor.js';
import { rollWizard } from '../../core/wizards/roster/roll-wizard.js';
import { type DocumentKind, Documents } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import type { JobsFor } from '../games/game.js';
import { snowflake } from '../ids.js';
import type { Logger } from '../log.js';
import { Reset } from './reset.js';
import { Wizard, wizardFile, wizardLines } from './wizard.js';

/** All that is kept about a member under their own id, and where else to find that id. */
const Member = z.object({
  format: z.literal(1),
  wizard: z.optional(Wizard),
  /** The wizard before the last rolled one that they kept, for Undo. */
  previous: z.optional(Wizard),
  /** The servers whose tables may hold them. */
  servers: z.array(snowflake),
  /** The ids of the results that they started from a file or a form. */
  results: z.array(z.string()),
  /** They have used `/wizard`, and need no more hints about it. */
  hasSeenCard: z.optional(z.boolean()),
  reset: Reset,
});
export type Member = z.infer<typeof Member>;

export const MEMBERS: DocumentKind<Member> = {
  noun: 'member',
  folder: 'members/',
  storageVersion: 1,
  schema: Member,
  afterDamage: (at) => ({ ...NEW_MEMBER, reset: { at, isTold: false } }),
};
const NEW_MEMBER: Member = { format: 1, servers: [], results: [] };

export class Members {
  readonly documents: Documents<Member>;

  constructor(
    store: Store,
    log: Logger,
    private readonly jobsFor: JobsFor,
    private readonly newSeed: () => string,
  ) {
    this.documents = new Documents(store, MEMBERS, log);
  }

  get(userId: string): Promise<Member | undefined> {
    return this.documents.get(userId);
  }

  /** A new fair wizard, which is not stored. The work waits in that user's queue. */
  async roll(userId: string, seed = this.newSeed()): Promise<Competitor> {
    const rolled = await this.jobsFor(userId).fair(wizardFile(wizardLines(rollWizard(seededDice(seed)))));
    if (!rolled.ok) throw new Error(`A rolled wizard is not fair: ${rolled.problems[0].message}`);
    return rolled.value[0];
  }

  /** Their wizard. Whoever has none gets `offered`, or a rolled one. */
  async wizardOf(userId: string, offered?: Competitor): Promise<Competitor> {
    const own = (await this.get(userId))?.wizard;
    if (own) return own;
    const given = offered ?? (await this.roll(userId));
    return (
      (await this.change(userId, (member) => (member.wizard ? member : { ...member, wizard: given })))
        .wizard ?? given
    );
  }

  async setWizard(userId: string, wizard: Competitor, { undoable = false } = {}): Promise<void> {
    await this.change(userId, (member) =>
      isDeepStrictEqual(member.wizard, wizard)
        ? member
        : { ...member, wizard, previous: undoable ? member.wizard : undefined },
    );
  }

  /** Brings back the wizard from before the last Reroll, if there is one. */
  async undo(userId: string): Promise<void> {
    await this.documents.update(userId, (member) =>
      member?.previous ? { ...member, wizard: member.previous, previous: undefined } : member,
    );
  }

  async noteCardSeen(userId: string): Promise<void> {
    await this.change(userId, (member) => (member.hasSeenCard ? member : { ...member, hasSeenCard: true }));
  }

  async noteResult(userId: string, resultId: string): Promise<void> {
    await this.note(userId, 'results', resultId);
  }

  /** Call this before adding them to a server's standings, so that `/forget` finds the server. */
  async noteServer(userId: string, guildId: string): Promise<void> {
    await this.note(userId, 'servers', guildId);
  }

  /** Deletes their document, unless a server or result has been added to it since `known` was read. True if it is gone. */
  async deleteUnlessAddedTo(userId: string, known: Member | undefined): Promise<boolean> {
    const referenceCount = (member = NEW_MEMBER): number => member.servers.length + member.results.length;
    return !(await this.documents.update(userId, (member) =>
      referenceCount(member) > referenceCount(known) ? member : undefined,
    ));
  }

  private note(userId: string, list: 'servers' | 'results', id: string): Promise<Member> {
    return this.change(userId, (member) =>
      member[list].includes(id) ? member : { ...member, [list]: [...member[list], id] },
    );
  }

  private change(userId: string, change: (member: Member) => Member): Promise<Member> {
    return this.documents.update(userId, (member = NEW_MEMBER) => change(member));
  }
}
