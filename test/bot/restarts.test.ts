import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  buttonsOf,
  hasOwnArrow,
  isOwnReaction,
  isPost,
  labelsIn,
  NEVER,
  postNumber,
  postsIn,
  reactToTheEnd,
  readyRound,
  replyTo,
} from '../discord/audience.js';
import { ARROW, GUEST, HOST, user } from '../discord/people.js';
import { until } from '../support/processes.js';
import { EVERYTHING } from '../support/programs.js';
import { times } from '../support/rosters.js';
import { spawnBot, startBattle, startBot, startDiscord } from './harness.js';
import { ALL_ROUNDS } from './small-game.js';

const DAY_MS = 24 * 60 * 60 * 1000;
const isEnding = (request) => isPost(request) && request.body.content.includes('/results/');

/** Kills the bot when it makes a request, before or after that takes effect. */
function killAt(discord, bot, matches, { takesEffect }) {
  discord.intercept(matches, (proceed) => {
    if (takesEffect) proceed();
    bot.child.kill('SIGKILL');
    return NEVER;
  });
  return bot.ended;
}

const STEPS = [
  { step: 'before the post', matches: isPost, takesEffect: false },
  { step: 'between post and save', matches: isPost, takesEffect: true },
  { step: 'before the ▶️', matches: isOwnReaction, takesEffect: false },
];

test.for(
  STEPS.flatMap((step) => [
    ...(EVERYTHING ? [{ ...step, later: 'seconds' }] : []),
    { ...step, later: 'days' },
  ]),
)(
  'SIGKILL $step, and a start $later later: every round comes once',
  async ({ matches, takesEffect, later }) => {
    const discord = await startDiscord();
    const bot = await spawnBot(discord);
    const first = await startBattle(discord);
    const killed = killAt(discord, bot, matches, { takesEffect });
    discord.react(first);
    await killed;
    if (later === 'days') {
      discord.skewMs = 3 * DAY_MS;
      times(250, () => discord.addMessage(discord.channel, { author: GUEST, content: 'chat' }));
    }

    await spawnBot(discord, { cwd: bot.cwd });
    await readyRound(discord.channel, 2);
    await reactToTheEnd(discord);

    expect(labelsIn(discord.channel)).toEqual(ALL_ROUNDS);
  },
);

test('SIGKILL just after the last message does not bring it again', async () => {
  const discord = await startDiscord();
  const bot = await spawnBot(discord);
  const first = await startBattle(discord);
  const killed = killAt(discord, bot, isEnding, { takesEffect: true });
  discord.press(first, 'Finish');
  await killed;
  discord.react(first);
  discord.skewMs = DAY_MS;

  await spawnBot(discord, { cwd: bot.cwd });

  await expect.poll(() => readdirSync(join(bot.cwd, '.spellbrawl/playbacks'))).toEqual([]);
  expect(labelsIn(discord.channel)).toEqual(['1.1', 'end']);
});

test('SIGTERM finishes the step under way: the post, the save and the ▶️', async () => {
  const discord = await startDiscord();
  const bot = await spawnBot(discord);
  const first = await startBattle(discord);
  discord.intercept(isPost, async (proceed) => {
    bot.child.kill('SIGTERM');
    await until(() => discord.gateway.sockets.clients.size === 0);
    return proceed();
  });
  discord.react(first);

  expect(await bot.ended).toMatchObject({ status: 0 });
  const folder = join(bot.cwd, '.spellbrawl/playbacks');
  const second = postsIn(discord.channel)[1];
  expect(JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), 'utf8')).messageId).toBe(second.id);
  expect([hasOwnArrow(second), buttonsOf(first)]).toEqual([true, []]);
});

async function whileDown(options, meanwhile) {
  const { bot, discord, functions, channel } = await startBot();
  const first = await startBattle(discord, options);
  await bot.stop();
  await meanwhile({ discord, first, functions });
  const restarted = await startBot({ discord, functions });
  return { ...restarted, first, channel };
}

test.for([false, true])(
  'a ▶️ given while the bot was down is honoured (super reaction: %s)',
  async (burst) => {
    const { channel } = await whileDown({}, ({ discord, first }) =>
      discord.react(first, GUEST, ARROW, burst),
    );

    await readyRound(channel, 2);
    expect(labelsIn(channel)).toEqual(['1.1', '1.2']);
  },
);

test("under host control, the host's ▶️ is found in a crowd of 150", async () => {
  const { channel } = await whileDown({ control: 'host' }, ({ discord, first }) => {
    for (const by of [...times(150, user), HOST]) discord.react(first, by);
  });

  await readyRound(channel, 2);
  expect(labelsIn(channel)).toEqual(['1.1', '1.2']);
});

test.for([
  { who: 'a guest under host control', options: { control: 'host' }, by: GUEST },
  { who: 'a bot', options: {}, by: user(7, { bot: true }) },
])('a ▶️ from $who while the bot was down is not', async ({ options, by }) => {
  const { discord, channel, first } = await whileDown(options, (down) => down.discord.react(down.first, by));

  discord.press(first, 'Finish');
  await postNumber(channel, 2);
  expect(labelsIn(channel)).toEqual(['1.1', 'end']);
});

test('Autoplay goes on after a restart', async () => {
  const { bot, discord, functions, channel } = await startBot({ timing: { autoplayDelayMs: 60_000 } });
  await startBattle(discord, { autoplay: true });
  await bot.stop();

  await startBot({ discord, functions });

  await expect.poll(() => labelsIn(channel)).toEqual(ALL_ROUNDS);
});

test.for([
  { days: 29, after: ['1.1', 'end'] },
  { days: 31, after: ['1.1'] },
])('a playback idle for $days days leads to $after, and its results stay', async ({ days, after }) => {
  const { discord, channel, first, functions } = await whileDown({}, async (down) => {
    const path = join(down.functions.folder, (await down.functions.store.list('playbacks/'))[0]);
    writeFileSync(
      path,
      JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), lastActiveAt: Date.now() - days * DAY_MS }),
    );
  });

  const press = discord.press(first, 'Finish');
  await (days < 30 ? postNumber(channel, 2) : replyTo(press));

  expect(labelsIn(channel)).toEqual(after);
  await expect.poll(() => functions.store.list('playbacks/')).toEqual([]);
  expect(readdirSync(join(functions.folder, 'results'))).toHaveLength(1);
});

test.for([true, false])(
  'the gateway drops (resumable: %s), and a ▶️ in the gap brings one round',
  async (resumable) => {
    const { discord, channel, bot } = await startBot();
    const first = await startBattle(discord);
    expect(bot.isHealthy).toBe(true);

    discord.gateway.drop({ resumable });
    discord.react(first);
    await readyRound(channel, 2);
    await reactToTheEnd(discord);

    expect(labelsIn(channel)).toEqual(ALL_ROUNDS);
    expect([discord.gateway.resumes, discord.gateway.identifies.length]).toEqual(resumable ? [1, 1] : [0, 2]);
  },
);

test('a gateway that closes for good makes the bot unhealthy, and is reported', async () => {
  const { discord, bot, failures } = await startBot();

  discord.gateway.drop({ resumable: false, code: 4004 });

  await expect
    .poll(() => failures.map(({ message }) => message))
    .toEqual([expect.stringContaining('DISCORD_TOKEN')]);
  expect(bot.isHealthy).toBe(false);
});

test('with two shards, both play, and a fresh session on one looks only at its own channels', async () => {
  const discord = await startDiscord();
  const guilds = [2n, 3n].map((number) => String(number << 22n));
  Object.assign(discord.gateway, { shardCount: 2, guilds });
  const channels = guilds.map((guildId) => discord.addChannel({ guildId }));
  await startBot({ discord });
  await until(() => discord.gateway.identifies.length === 2);
  const firsts = await Promise.all(channels.map((channel) => startBattle(discord, {}, { channel })));

  discord.gateway.drop({ resumable: false, shard: 1 });
  for (const first of firsts) discord.react(first);
  await Promise.all(channels.map((channel) => reactToTheEnd(discord, channel)));

  const searched = discord.requests.filter(
    ({ method, path }) => method === 'GET' && path.endsWith('/messages'),
  );
  expect(channels.map(labelsIn)).toEqual([ALL_ROUNDS, ALL_ROUNDS]);
  expect(searched.map(({ path }) => path)).toEqual([`/channels/${channels[1].id}/messages`]);
});

test.for([
  { left: 250, waits: false },
  { left: 249, waits: true },
])(
  "with $left of the day's 1,000 logins left, the bot waits six minutes before using one: $waits",
  async ({ left, waits }) => {
    const discord = await startDiscord();
    discord.loginsLeft = left;
    // Only the long wait is held back. All other timers run as usual.
    const held = [];
    const { setTimeout: real } = globalThis;
    const spy = vi
      .spyOn(globalThis, 'setTimeout')
      .mockImplementation((task, ms, ...rest) =>
        ms === 360_000 ? held.push(task) : real(task, ms, ...rest),
      );
    onTestFinished(() => spy.mockRestore());

    const starting = startBot({ discord });
    await until(() => held.length + discord.gateway.identifies.length > 0);
    expect([held.length, discord.gateway.identifies.length]).toEqual(waits ? [1, 0] : [0, 1]);
    held.pop()?.();

    const { logs } = await starting;
    expect(logs.some(({ msg }) => msg.includes('waits 6 minutes'))).toBe(waits);
  },
);
