import * as z from 'zod/mini';
import { DAMAGED_DAYS } from '../../functions/store/damaged.js';
import type { Documents } from '../../functions/store/documents.js';
import type { Interaction } from '../discord/interaction.js';

/** Set on a member's or a server's document that replaced a damaged one. */
export const Reset = z.optional(z.object({ at: z.number(), isTold: z.boolean() }));
export type WithReset = { format: number; reset?: z.infer<typeof Reset> };

/** Tells the asker, once, that a document which has just been read was damaged and has started afresh. */
export async function tellOfReset<T extends WithReset>(
  interaction: Interaction,
  documents: Documents<T>,
  key: string,
  whatWasLost: string,
): Promise<void> {
  const reset = documents.peek(key)?.reset;
  if (!reset || reset.isTold) return;
  await interaction.tell(
    `⚠️ ${whatWasLost} Whoever runs this bot has the damaged file for ${DAMAGED_DAYS} days, and may be able to repair it.`,
  );
  await documents.update(key, (stored) => stored && { ...stored, reset: { ...reset, isTold: true } });
}
