import { narrateBattleAt } from '../wizards/tournament/narrate.js';
import type { TournamentRecord } from './record.js';

export interface LogPart {
  /** Both from 1. */
  battle: number;
  part: number;
}

export function logFileName({ battle, part }: LogPart): string {
  return part === 1 ? `battle-${battle}.txt` : `battle-${battle}-part-${part}.txt`;
}

export function parseLogFileName(name: string): LogPart | undefined {
  const match = /^battle-([1-9]\d{0,3})(?:-part-([2-9]|[1-9]\d))?\.txt$/.exec(name);
  return match ? { battle: Number(match[1]), part: Number(match[2] ?? 1) } : undefined;
}

/** A log is never stored, so it cannot be a redirect. One that is too long for an answer comes in parts. */
export function battleLog(
  record: TournamentRecord,
  { battle, part }: LogPart,
  maxBytes: number,
): string | undefined {
  if (battle > record.battles.length) return undefined;
  const encoder = new TextEncoder();
  const kept: string[] = [];
  let current = 1;
  let bytes = 0;
  for (const round of narrateBattleAt(record, battle - 1)) {
    const size = encoder.encode(round).length;
    if (bytes + size > maxBytes) {
      current++;
      bytes = 0;
    }
    if (current > part)
      return `${kept.join('')}The log goes on in ${logFileName({ battle, part: current })}\n`;
    bytes += size;
    if (current === part) kept.push(round);
  }
  return kept.length > 0 ? kept.join('') : undefined;
}
