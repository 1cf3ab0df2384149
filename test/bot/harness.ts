import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { Bot } from '../../bot/bot.js';
import { botJobs } from '../../bot/games/jobs.js';
import { createLogger } from '../../bot/log.js';
import { TIMING } from '../../bot/playback/timing.js';
import { readyRound } from '../discord/audience.js';
import { StandIn } from '../discord/stand-in.js';
import { TOKEN } from '../discord/world.js';
import { file, ROOT, scratchFolder, textOf } from '../support/files.js';
import { localFunctions } from '../support/functions.js';
import { startCli, until } from '../support/processes.js';
import { countedSeeds } from '../support/seeds.js';
import { ROSTER, SEED } from './small-game.js';

export async function startDiscord() {
  const discord = await StandIn.start();
  onTestFinished(() => {
    discord.close();
    expect(discord.mistakes).toEqual([]);
  });
  return discord;
}

/** Types /battle, and waits for round 1 and its ▶️. */
export function startBattle(discord, options = {}, where = {}) {
  discord.command('battle', { file: ROSTER, seed: SEED, ...options }, where);
  return readyRound(where.channel ?? discord.channel, 1);
}

/** Here jobs share the bot's thread, so each first lets Discord have the answers that it is waiting for. */
function afterAnswers(discord, jobs) {
  const isCalm = () =>
    [...discord.interactions.values()].every(({ answer, sentAt }) => answer || Date.now() - sentAt > 3000);
  return Object.fromEntries(
    Object.entries(jobs).map(([name, job]) => [name, (...args) => until(isCalm).then(() => job(...args))]),
  );
}

/** Most tests play the same few games, so each of their pictures is drawn only once. */
function withCache(draw) {
  const pictures = new Map();
  return async (subject) => {
    const key = JSON.stringify(subject);
    if (!pictures.has(key)) pictures.set(key, await draw(subject));
    return pictures.get(key);
  };
}

const JOBS = Object.fromEntries(
  Object.entries(botJobs(pathToFileURL(join(ROOT, 'dist/assets/')))).map(([name, job]) => [
    name,
    name.endsWith('Picture') ? withCache(job) : job,
  ]),
);

/** A bot that restarts on the same stand-in draws other seeds than the one before it. */
const defaultSeeds = (discord) => countedSeeds(`bot-${discord?.gateway.identifies.length ?? 0}`);

/** The bot in this process, on the real discord.js, with short waits and parts that a test can break. */
export async function startBot({
  discord,
  functions = localFunctions(),
  jobs = {},
  timing = {},
  rest = {},
  newSeed = defaultSeeds(discord),
} = {}) {
  discord ??= await startDiscord();
  const logs = [];
  const failures = [];
  const transports = {
    run: (request) => functions.run.fetch(request),
    results: (request) => functions.results.fetch(request),
  };
  const bot = new Bot({
    token: TOKEN,
    apiUrl: discord.apiUrl,
    store: functions.store,
    transports,
    jobsFor: () => afterAnswers(discord, { ...JOBS, ...jobs }),
    newSeed,
    contact: 'ops@brawl.example',
    log: createLogger(TOKEN, { write: (line) => logs.push(JSON.parse(line)) }),
    onFailure: (error) => failures.push(error),
    timing: {
      ...TIMING,
      tellAfterMs: 60_000,
      autoplayDelayMs: 20,
      firstRetryMs: 10,
      catchUpGapMs: 1,
      requestGapMs: 0,
      steadyClockMs: 0,
      ...timing,
    },
    rest: { globalRequestsPerSecond: 10_000, ...rest },
  });
  await bot.start();
  onTestFinished(() => bot.stop());
  return { bot, discord, channel: discord.channel, functions, transports, logs, failures };
}

/** The built `spellbrawl bot`, as its own process. */
export async function spawnBot(discord, { cwd = scratchFolder(), env = {}, cli } = {}) {
  const settings = { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.apiUrl, SPELLBRAWL_PORT: '0', ...env };
  const running = startCli(['bot'], { cwd, cli, env: settings });
  onTestFinished(() => running.kill());
  await running.says(/Ready/);
  return { ...running, cwd };
}

/** Copies the one stored playback, with a new id and whatever `changes` gives for each. */
export async function copyPlayback({ store }, copies, changes) {
  const [key] = await store.list('playbacks/');
  const model = JSON.parse(textOf((await store.get(key)).bytes));
  for (let number = 0; number < copies; number++) {
    const id = number.toString(16).padStart(12, '0');
    await store.putIfAbsent(
      `playbacks/${id}.json`,
      file(JSON.stringify({ ...model, id, ...changes(number) })).bytes,
    );
  }
}
