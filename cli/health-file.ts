import { writeFile } from 'node:fs/promises';
import type { Bot } from '../bot/bot.js';
import type { Logger } from '../bot/log.js';

const INTERVAL_MS = 10_000;

/**
 * Keeps a file fresh while the bot works, so that a health check needs no open port. While Discord makes the bot wait, it keeps
 * another fresh, with ".waiting" added. Returns a function that does so at once.
 */
export function reportHealth(bot: Bot, path: string, log: Logger): () => void {
  const touch = (file: string): void => {
    writeFile(file, `${new Date().toISOString()}\n`).catch((err: unknown) =>
      log.warn({ err }, 'Could not write the health file.'),
    );
  };
  const report = (): void => {
    if (bot.isHealthy) touch(path);
    else if (bot.isWaiting) touch(`${path}.waiting`);
  };
  setInterval(report, INTERVAL_MS);
  return report;
}
