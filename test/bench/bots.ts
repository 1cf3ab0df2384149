import { readFileSync } from 'node:fs';
import { TOKEN } from '../discord/world.js';
import { startProcess } from '../support/processes.js';

export async function launch(discord, args, cwd, env = {}) {
  const bot = startProcess(process.execPath, args, {
    cwd,
    env: { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.apiUrl, SPELLBRAWL_PORT: '0', ...env },
  });
  await bot.says(/Ready/);
  return bot;
}

/** `VmHWM` is the peak resident size, and `VmRSS` the present one. */
export function megabytes({ child }, field) {
  return new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1] / 1024;
}
