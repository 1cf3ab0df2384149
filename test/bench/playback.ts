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
/** Keeps both bots under Discord's 50 requests a second, which discord.js would otherwise wait for. */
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

async function benchDelay(ours, cwd) {
  const bare = await StandIn.start();
  const bots = [
    await launch(ours, [CLI, 'bot'], cwd),
    await launch(bare, [join(import.meta.dirname, 'bare-bot.mjs')]),
  ];
  try {
    ours.command('battle', { file: file(rosterText(8, 'POW: 12\nDEF: 15\nHP: 60')), seed: 'bench' });
    await readyRound(ours.channel, 1);
    bare.addMessage(bare.channel, {});
    const delays = [[], []];
    for (let round = 0; round < WARM_UP + SAMPLES; round++) {
      for (const [index, discord] of [ours, bare].entries())
        delays[index].push(await delayOfOneRound(discord));
    }
    const [own, least] = delays.map((all) => all.slice(WARM_UP));
    const row = (Bot, all) => ({
      Bot,
      'p50, ms': figure(median(all)),
      'p99, ms': figure(quantile(all, 0.99)),
      'Times the bare p50': figure(median(all) / median(least)),
    });
    printTable('From a ▶️ to its round', [row('Bare discord.js', least), row('Spellbrawl', own)]);
  } finally {
    await Promise.all(bots.map((bot) => bot.kill('SIGTERM')));
    bare.close();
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

export async function benchPlayback() {
  const [discord, cwd] = [await StandIn.start(), scratchFolder()];
  try {
    await benchDelay(discord, cwd);
    await benchCrowd(discord, cwd);
  } finally {
    discord.close();
  }
}
