import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isPost, postsIn, readyRound } from '../discord/audience.js';
import { StandIn } from '../discord/stand-in.js';
import { file, scratchFolder } from '../support/files.js';
import { CLI } from '../support/processes.js';
import { rosterText } from '../support/rosters.js';
import { launch, megabytes } from './bots.js';
import { figure, median, milliseconds, printTable, quantile } from './report.js';

const [WARM_UP, SAMPLES] = [50, 500];
/** Keeps each bot under Discord's 50 requests a second, which discord.js would otherwise wait for. */
const GAP_MS = 40;
const LIVE_PLAYBACKS = 10_000;

/** From the gateway event leaving the stand-in to the post reaching it. */
async function delayOfOneRound(discord) {
  const arrived = new Promise((resolve) =>
    discord.intercept(isPost, (proceed) => (resolve(performance.now()), proceed())),
  );
  const newest = postsIn(discord.channel).at(-1);
  const sentAt = performance.now();
  discord.react(newest);
  const delay = (await arrived) - sentAt;
  await sleep(GAP_MS);
  return delay;
}

/** The last of the builds plays on `ours`, in `cwd`. */
async function benchDelay(builds, ours, cwd) {
  const entrants = [
    { name: 'Bare discord.js', args: [join(import.meta.dirname, 'bare-bot.mjs')] },
    ...Object.entries(builds).map(([name, cli]) => ({ name, args: [cli, 'bot'] })),
  ];
  const bots = [];
  try {
    for (const [index, { name, args }] of entrants.entries()) {
      const isOurs = index === entrants.length - 1;
      const discord = isOurs ? ours : await StandIn.start();
      bots.push({
        name,
        discord,
        delays: [],
        running: await launch(discord, args, isOurs ? cwd : undefined),
      });
      if (index === 0) discord.addMessage(discord.channel, {});
      else {
        discord.command('battle', { file: file(rosterText(8, 'POW: 12\nDEF: 15\nHP: 60')), seed: 'bench' });
        await readyRound(discord.channel, 1);
      }
    }
    for (let round = -WARM_UP; round < SAMPLES; round++) {
      for (const { discord, delays } of bots) {
        const delay = await delayOfOneRound(discord);
        if (round >= 0) delays.push(delay);
      }
    }
    printTable(
      'From a ▶️ to its round',
      bots.map(({ name, delays }) => ({
        Bot: name,
        'p50, ms': figure(median(delays)),
        'p99, ms': figure(quantile(delays, 0.99)),
        'Times the bare p50': figure(median(delays) / median(bots[0].delays)),
      })),
    );
  } finally {
    await Promise.all(bots.map(({ running }) => running.kill('SIGTERM')));
    for (const { discord } of bots) if (discord !== ours) discord.close();
  }
}

/** Copies the playback that the first benchmark left, each into a channel of its own. */
async function benchCrowd(discord, cwd) {
  const folder = join(cwd, '.spellbrawl/playbacks');
  const model = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), 'utf8'));
  for (let number = 1; number < LIVE_PLAYBACKS; number++) {
    const id = number.toString(16).padStart(12, '0');
    writeFileSync(
      join(folder, `${id}.json`),
      JSON.stringify({ ...model, id, channelId: discord.addChannel().id }),
    );
  }

  let bot;
  const readyMs = await milliseconds(async () => (bot = await launch(discord, [CLI, 'bot'], cwd)));
  try {
    for (let round = 0; round < 50; round++) await delayOfOneRound(discord);
    await sleep(10_000);

    const loaded = /"playbacks":(\d+)/.exec(bot.output.stdout)[1];
    printTable('Many live playbacks', [
      {
        Playbacks: figure(Number(loaded)),
        'Start to ready, s': figure(readyMs / 1000),
        'Peak MB': figure(megabytes(bot, 'VmHWM')),
      },
    ]);
  } finally {
    await bot.kill();
  }
}

export async function benchPlayback(builds) {
  const [discord, cwd] = [await StandIn.start(), scratchFolder()];
  try {
    await benchDelay(builds, discord, cwd);
    await benchCrowd(discord, cwd);
  } finally {
    discord.close();
  }
}
