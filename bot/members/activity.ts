import type { Interaction } from '../discord/interaction.js';
import { Declined } from '../errors.js';

const BEING_FORGOTTEN = {
  own: 'I am deleting your data. Please try that again in a moment.',
  other: 'That member is not available right now. Please try again in a moment.',
};

/** The interactions that are being handled, and whose ids each may store. `/forget` waits until none involves the member. */
export class Activity {
  private readonly running = new Map<Interaction, { members: Set<string>; done: Promise<unknown> }>();
  private readonly forgetting = new Set<string>();

  /** Runs an interaction's handler. Throws if its member is being forgotten. */
  async run(interaction: Interaction, handle: () => Promise<void>): Promise<void> {
    const work = { members: new Set<string>(), done: Promise.resolve<unknown>(undefined) };
    this.running.set(interaction, work);
    try {
      this.involve(interaction, interaction.person.id);
      const handling = handle();
      work.done = handling.catch(() => undefined);
      await handling;
    } finally {
      this.running.delete(interaction);
    }
  }

  /** Call this before an interaction reads or stores anything of another member. Throws if they are being forgotten. */
  involve(interaction: Interaction, userId: string): void {
    if (this.forgetting.has(userId))
      throw new Declined(BEING_FORGOTTEN[userId === interaction.person.id ? 'own' : 'other']);
    this.running.get(interaction)?.members.add(userId);
  }

  /** Refuses new interactions that involve the member, and gives `task` a promise that resolves when the running ones finish. */
  async whileForgetting(
    interaction: Interaction,
    task: (othersDone: Promise<unknown>) => Promise<void>,
  ): Promise<void> {
    const { id } = interaction.person;
    const others = [...this.running].filter(
      ([other, { members }]) => other !== interaction && members.has(id),
    );
    this.forgetting.add(id);
    await task(Promise.all(others.map(([, { done }]) => done))).finally(() => this.forgetting.delete(id));
  }
}
