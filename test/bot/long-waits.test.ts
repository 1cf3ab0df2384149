import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LongWaits } from '../../bot/discord/long-waits.js';
import { HOUR_MS, MINUTE_MS } from '../../bot/durations.js';
import { createLogger } from '../../bot/log.js';
import { replyTo } from '../discord/audience.js';
import { rateLimited, TOKEN } from '../discord/world.js';
import { scratchFolder } from '../support/files.js';
import { runCli, startCli, until } from '../support/processes.js';
import { spawnBot, startDiscord } from './harness.js';
import { ROSTER } from './small-game.js';

const BANNED = { ...rateLimited(23 * 3600), headers: { 'retry-after': String(23 * 3600) } };
const hoursUntil = (text) =>
  Math.round((Date.parse(/until (\S+ \S+) UTC/.exec(text)[1] + 'Z') - Date.now()) / HOUR_MS);

test('a wait of 23 hours at the start is logged with its end, named by doctor, and keeps the bot from being restarted', async () => {
  const discord = await startDiscord();
  discord.intercept(
    ({ path }) => path === '/gateway/bot',
    () => BANNED,
    Infinity,
  );
  const cwd = scratchFolder();
  const env = { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.apiUrl, SPELLBRAWL_PORT: '0' };
  const bot = startCli(['bot'], { cwd, env: { ...env, SPELLBRAWL_HEALTH_FILE: 'healthy' } });
  onTestFinished(() => bot.kill());

  const [line] = await bot.says(/.*waitSeconds.*/);
  const { status, stdout } = await runCli(['doctor'], { env });
  await expect.poll(() => existsSync(join(cwd, 'healthy.waiting')), { timeout: 20_000 }).toBe(true);

  expect([hoursUntil(line), JSON.parse(line).level, existsSync(join(cwd, 'healthy'))]).toEqual([
    23,
    'error',
    false,
  ]);
  expect([status, hoursUntil(stdout)]).toEqual([1, 23]);
  expect(stdout).toMatch(/FAIL {2}Discord logins: Discord has told this bot to wait/);
});

test('a wait that begins in a game is logged, and whoever then asks for a game is told when it ends', async () => {
  const discord = await startDiscord();
  const bot = await spawnBot(discord);
  discord.intercept(
    ({ path }) => path.startsWith('/channels'),
    () => BANNED,
    Infinity,
  );

  discord.command('battle', { file: ROSTER });
  await bot.says(/waitSeconds/);
  const [battle, help] = [discord.command('battle', { file: ROSTER }), discord.command('help')];

  expect((await replyTo(battle)).content).toMatch(/post nothing until <t:\d+:f>/);
  expect(await until(() => help.replies[0]?.content)).toContain('/duel');
});

test('a long wait is logged again until it is over, and a short one is not logged', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const lines = [];
  const waits = new LongWaits(createLogger('', { write: (line) => lines.push(JSON.parse(line)) }));
  const rest = new EventEmitter();
  waits.watch(rest);
  const refuse = (seconds) =>
    rest.emit(
      'response',
      { route: '/channels/:id' },
      { status: 429, headers: new Headers(rateLimited(seconds).headers) },
    );

  for (const seconds of [5, 600, 600]) refuse(seconds);
  expect([waits.blocksLogin, waits.globalEnd]).toEqual([false, undefined]);
  vi.advanceTimersByTime(30 * MINUTE_MS);

  expect(lines.map(({ waitSeconds, msg }) => waitSeconds ?? msg)).toEqual([
    600,
    360,
    120,
    "Discord's wait for /channels/:id is over.",
  ]);
});
