import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE_MS } from '../../bot/durations.js';
import { endingOf, planFriday, watchEdits } from '../bot/friday.js';
import { postsIn } from '../discord/audience.js';
import { enforceRateLimits } from '../discord/rate-limits.js';
import { StandIn } from '../discord/stand-in.js';
import { playTournament } from '../../core/api/play.js';
import { file, scratchFolder } from '../support/files.js';
import { CLI } from '../support/processes.js';
import { rosterText, times, valueOf } from '../support/rosters.js';
import { launch, megabytes } from './bots.js';
import { figure, printTable, quantile, spread } from './report.js';
import { installClock } from './sorted-clock.js';

const LONG_ROSTER = file(rosterText(12, 'POW: 12\nDEF: 15\nHP: 60'));
const ARROW_GAP_MS = 5000;
const GIVE_UP_MS = 90 * MINUTE_MS;
/** One for each battle. */
const PICTURES = 15;

/** Presses ▶️ in `byHand` every few seconds until every channel has its ending. Returns the figures. */
async function watch({ discord, channels, byHand, startsAt, wait }) {
  const seen = watchEdits(discord);
  await wait(Math.max(0, startsAt - Date.now()));
  const requestsBefore = discord.requests.length;
  const arrows = [];
  let playing = channels;
  while (playing.length > 0 && Date.now() < startsAt + GIVE_UP_MS) {
    const posted = postsIn(byHand).length;
    const pressedAt = discord.now();
    discord.react(postsIn(byHand).at(-1));
    do await wait(ARROW_GAP_MS);
    while (postsIn(byHand).length === posted);
    arrows.push(postsIn(byHand)[posted].at - pressedAt);
    playing = playing.filter((channel) => !endingOf(channel));
  }
  const minutes = channels.map((channel) => ((endingOf(channel)?.at ?? Infinity) - startsAt) / MINUTE_MS);
  return {
    Minutes: spread(minutes),
    'Requests a tournament': figure(
      (discord.requests.length - requestsBefore - 3 * arrows.length) / channels.length,
    ),
    'Shortest face-off, s': figure(Math.min(...seen.faceOffs) / 1000),
    'Slowest ▶️, ms': figure(Math.max(...arrows)),
    'Pictures sent, %': figure((100 * seen.pictures.length) / (PICTURES * channels.length)),
    'Their delay: p99, s': figure((quantile(seen.pictures, 0.99) ?? 0) / 1000),
  };
}

async function simulated(checkout, servers, seed = 'friday') {
  const { NO_EXTRAS, Rig } = await import(join(checkout, 'test/bot/rig.ts'));
  const clock = installClock(Date.now());
  const rig = new Rig(seed, valueOf(playTournament(LONG_ROSTER, { seed })));
  rig.lag = async () => {};
  rig.jobs = { ...NO_EXTRAS, portraitPicture: () => new Uint8Array(1) };
  const startsAt = Date.now() + 5 * MINUTE_MS;
  const store = (key, document) => rig.overwrite(key, JSON.stringify(document));
  const channels = planFriday(rig.world, servers, startsAt, store);
  rig.guilds = channels.map(({ guildId }) => guildId);
  await rig.boot();
  await rig.life.playbacks.start(rig.plan());
  const { wait } = clock;
  const figures = await watch({ discord: rig.world, channels, byHand: rig.channel, startsAt, wait });
  clock.uninstall();
  return figures;
}

/** On a fake clock, so that only Discord's limit counts. With 20 servers, that is not reached. */
export async function benchFriday(checkouts) {
  // The largest takes many minutes, so each table is printed as soon as it is ready.
  for (const servers of [20, 300, 1000]) {
    const rows = [];
    for (const [Build, checkout] of Object.entries(checkouts))
      rows.push({ Build, ...(await simulated(checkout, servers)) });
    printTable(`${figure(servers)} servers, on a fake clock`, rows);
  }
}

/** The built bot in real time, with its threads, its pictures and a store on disk. */
export async function benchRealFriday() {
  const servers = 1000;
  const discord = await StandIn.start();
  const refused = enforceRateLimits(discord);
  const cwd = scratchFolder();
  const startsAt = Date.now() + MINUTE_MS;
  const channels = planFriday(discord, servers, startsAt, (key, document) => {
    const path = join(cwd, '.spellbrawl', key);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(document));
  });
  discord.gateway.guilds.push(...times(servers, (number) => channels[number].guildId));
  const bot = await launch(discord, [CLI, 'bot'], cwd, { SPELLBRAWL_PUBLIC_URL: 'https://brawl.example' });
  discord.command('battle', { file: LONG_ROSTER });
  const figures = await watch({ discord, channels, byHand: discord.channel, startsAt, wait: sleep });
  const [userTicks, systemTicks] = readFileSync(`/proc/${bot.child.pid}/stat`, 'utf8')
    .split(' ')
    .slice(13, 15);
  printTable(`${figure(servers)} servers, in real time`, [
    {
      ...figures,
      'Answers of 429': refused.global + refused.channel,
      'Processor seconds': figure((Number(userTicks) + Number(systemTicks)) / 100),
      'Peak MB': figure(megabytes(bot, 'VmHWM')),
      'Warnings and errors': bot.output.stdout.match(/"level":"(warn|error)"/g)?.length ?? 0,
    },
  ]);
  console.log(bot.output.stdout.match(/^.*"level":"(warn|error)".*$/gm)?.join('\n') ?? '');
  await bot.kill();
  discord.close();
}
