import * as z from 'zod/mini';
import { FINISHED_GAME_FIELDS, type FinishedGame } from './finished-game.js';
import type { PerServerKind } from './per-server.js';
import { Reset } from './reset.js';

/** A server's finished duels between members, the oldest first. Practice is not recorded. */
const DuelLog = z.object({
  format: z.literal(1),
  duels: z.array(z.object(FINISHED_GAME_FIELDS)),
  reset: Reset,
});
export type DuelLog = z.infer<typeof DuelLog>;

export const DUEL_LOGS: PerServerKind<DuelLog> = {
  noun: 'list of duels',
  folder: 'duels/',
  format: 1,
  open: (stored) => DuelLog.parse(stored),
  empty: { format: 1, duels: [] },
  lostInDamage:
    "This server's stored list of duels was damaged, so everyone's duels won and lost start afresh.",
};

export function withDuel(log: DuelLog, duel: FinishedGame): DuelLog {
  return log.duels.some(({ id }) => id === duel.id) ? log : { ...log, duels: [...log.duels, duel] };
}
