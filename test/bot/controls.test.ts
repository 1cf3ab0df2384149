import { expect, test } from 'vitest';
import { QUOTAS } from '../../bot/members/quotas.js';
import {
  attached,
  buttonsOf,
  labelsIn,
  postNumber,
  postsIn,
  reactToTheEnd,
  readyRound,
  replyTo,
} from '../discord/audience.js';
import { GUEST, HOST, MODERATOR, user } from '../discord/people.js';
import { VOICE } from '../discord/world.js';
import { file, projectFile } from '../support/files.js';
import { until } from '../support/processes.js';
import { rosterText, times } from '../support/rosters.js';
import { copyPlayback, startBattle, startBot } from './harness.js';
import { ALL_ROUNDS, ROSTER, SEED } from './small-game.js';

const SLOW = { timing: { autoplayDelayMs: 60_000 } };

test('only the newest round has buttons, and /session has no Skip battle', async () => {
  const { discord, channel } = await startBot();
  const first = await startBattle(discord);
  discord.react(first);
  const other = discord.addChannel();
  discord.command('session', { characters: projectFile('examples/characters.txt') }, { channel: other });

  expect(buttonsOf(await readyRound(channel, 2))).toEqual(['Autoplay', 'Skip battle', 'Finish']);
  await expect.poll(() => buttonsOf(first)).toEqual([]);
  expect(buttonsOf(await readyRound(other, 1))).toEqual(['Autoplay', 'Finish']);
});

test('Autoplay goes on through the battles to the end', async () => {
  const { discord, channel } = await startBot();

  discord.press(await startBattle(discord), 'Autoplay', { by: GUEST });

  await expect.poll(() => labelsIn(channel)).toEqual(ALL_ROUNDS);
});

test("at its real pace, Autoplay keeps inside the channel's rate limit", async () => {
  const { discord, channel } = await startBot({ timing: { autoplayDelayMs: 3000 } });
  discord.postLimit = 2;

  await startBattle(discord, { autoplay: true });
  await postNumber(channel, 3);

  expect(discord.mistakes).toEqual([]);
});

test('Pause counts from an older message', async () => {
  const { discord, channel } = await startBot(SLOW);
  const first = await startBattle(discord, { autoplay: true });
  const stale = { ...first };
  discord.react(first);
  const second = await readyRound(channel, 2);
  expect(buttonsOf(second)[0]).toBe('Pause');

  discord.press(stale, 'Pause');

  await expect.poll(() => buttonsOf(second)[0]).toBe('Autoplay');
});

test('Autoplay stops by itself after 200 rounds', async () => {
  const { discord, channel } = await startBot({ timing: { autoplayDelayMs: 0 } });
  await startBattle(discord, { file: file(rosterText(2, 'POW: 8\nDEF: 1\nHP: 2000')), autoplay: true });

  const last = await readyRound(channel, 201);
  discord.press(last, 'Finish');
  await postNumber(channel, 202);

  expect(postsIn(channel).filter(({ content }) => content.includes('Autoplay has paused'))).toEqual([last]);
  expect(labelsIn(channel).slice(-2)).toEqual(['1.201', 'end']);
  expect(
    discord.requests.findLast(({ body }) => body?.content?.includes('Round 201')).body.components[0]
      .components[0].label,
  ).toBe('Autoplay');
});

test('a channel has one Autoplay', async () => {
  const { discord, channel } = await startBot(SLOW);
  await startBattle(discord, { autoplay: true });

  const command = discord.command('battle', { file: ROSTER, autoplay: true });
  const press = discord.press(await readyRound(channel, 2), 'Autoplay');

  expect((await replyTo(command, 1)).content).toContain('starts paused');
  expect(await replyTo(press)).toMatchObject({
    isPrivate: true,
    content: expect.stringContaining('Pause that one first'),
  });
});

test('Skip battle posts how the battle ended, then round 1 of the next, once for two presses', async () => {
  const { discord, channel } = await startBot();
  const first = { ...(await startBattle(discord)) };

  discord.press(first, 'Skip battle', { by: MODERATOR });
  const again = discord.press(first, 'Skip battle');

  expect(await replyTo(again)).toMatchObject({
    isPrivate: true,
    content: expect.stringContaining('moved on'),
  });
  expect(labelsIn(channel)).toEqual(['1.1', '1.skip', '2.1']);
  expect(postsIn(channel)[1].content).toMatch(
    /has won the battle[^]*The table so far[^]*\nNext: Bo vs\. Cy\n⚡ A win gives Bo first place\.$/,
  );
});

test.for([
  { label: 'Finish', control: 'anyone', says: 'a moderator' },
  { label: 'Skip battle', control: 'anyone', says: 'a moderator' },
  { label: 'Autoplay', control: 'host', says: 'Only the host' },
])(
  "a guest's press on $label, with control $control, gets a private answer",
  async ({ label, control, says }) => {
    const { discord, channel } = await startBot();

    const reply = await replyTo(discord.press(await startBattle(discord, { control }), label, { by: GUEST }));

    expect(reply).toMatchObject({ isPrivate: true, content: expect.stringContaining(says) });
    expect(labelsIn(channel)).toEqual(['1.1']);
  },
);

test("with control host, a guest's ▶️ does nothing and the host's works", async () => {
  const { discord, channel } = await startBot();
  const first = await startBattle(discord, { control: 'host' });
  discord.react(first, GUEST);
  discord.react(first, HOST);
  const second = await readyRound(channel, 2);

  discord.react(second, GUEST);
  discord.press(second, 'Finish');

  await postNumber(channel, 3);
  expect(labelsIn(channel)).toEqual(['1.1', '1.2', 'end']);
});

test('thread plays in a new thread, and in place where there can be none', async () => {
  const { discord, channel } = await startBot();
  const voice = discord.addChannel({ type: VOICE });

  const reply = await replyTo(discord.command('battle', { file: ROSTER, seed: SEED, thread: true }));
  const thread = await until(() => discord.channels.get(reply.id));
  await reactToTheEnd(discord, thread);
  await startBattle(discord, { thread: true }, { channel: voice });

  expect([labelsIn(thread), labelsIn(channel), labelsIn(voice)]).toEqual([ALL_ROUNDS, [], ['1.1']]);
});

test('/resume with no game, and a button of a finished one, get private answers', async () => {
  const { discord, channel } = await startBot();
  const first = { ...(await startBattle(discord)) };
  discord.press(first, 'Finish');
  await until(() => buttonsOf(postsIn(channel)[0]).length === 0);

  expect(await replyTo(discord.command('resume'))).toMatchObject({
    isPrivate: true,
    content: expect.stringContaining('No game'),
  });
  expect(await replyTo(discord.press(first, 'Finish'))).toMatchObject({
    isPrivate: true,
    content: expect.stringContaining('over'),
  });
});

test("a file over the server's attachment limit is left to the link", async () => {
  const { discord } = await startBot();
  await startBattle(discord, {}, { fileLimit: 100 });

  const last = await reactToTheEnd(discord);

  expect(attached(last, 'summary.txt')).toBeUndefined();
  expect(last.content).toContain('summary.txt is too large to attach');
});

test.for([
  { scope: 'user', by: () => HOST },
  { scope: 'server', by: user },
])('a $scope may type its limit of commands a minute, and not one more', async ({ scope, by }) => {
  const { discord } = await startBot();
  const limit = QUOTAS.commandsAMinute[scope];
  const replies = [];

  for (let number = 0; number <= limit; number++)
    replies.push(await replyTo(discord.command('resume', {}, { by: by(number) })));

  expect(replies.map(({ content }) => content.includes(`limit of ${limit} commands`))).toEqual([
    ...times(limit, () => false),
    true,
  ]);
});

test('a user may have the limit of live playbacks, even when asking for all at once, and Finish frees a place', async () => {
  const { discord, channel } = await startBot({ jobs: { battlePicture: () => new Uint8Array(1) } });
  const limit = QUOTAS.livePlaybacks.user;

  const commands = times(limit + 1, () => discord.command('battle', { file: ROSTER }));
  expect((await replyTo(commands.at(-1))).content).toContain(`limit of ${limit} games`);
  const newest = await readyRound(channel, limit);
  discord.press(newest, 'Finish');
  await until(() => buttonsOf(newest).length === 0);

  expect((await replyTo(discord.command('battle', { file: ROSTER }))).content).toContain('3 competitors');
});

test("a server may have its limit of live playbacks, whoever hosts them, and another server's do not count", async () => {
  const { discord, bot, functions } = await startBot();
  await startBattle(discord);
  await bot.stop();
  const limit = QUOTAS.livePlaybacks.server;
  await copyPlayback(functions, limit - 2, (number) => ({ hostId: user(number).id }));
  await startBot({ discord, functions });
  const start = async (where) =>
    (await replyTo(discord.command('battle', { file: ROSTER }, { by: GUEST, ...where }))).content;

  expect(await start()).toContain('3 competitors');
  expect(await start()).toContain(`This server has reached the limit of ${limit} games`);
  expect(await start({ channel: discord.addChannel({ guildId: '77' }) })).toContain('3 competitors');
});

test('a user has one /odds at a time, which holds up nobody else', async () => {
  const { discord, transports } = await startBot();
  const { run } = transports;
  let letGo;
  const held = new Promise((resolve) => (letGo = resolve));
  transports.run = (request) => ((transports.run = run), held.then(() => run(request)));
  const ask = (by) => discord.command('odds', { file: ROSTER }, { by });
  const first = ask(HOST);
  await until(() => transports.run === run);

  expect((await replyTo(ask(HOST))).content).toContain('still working');
  expect((await replyTo(ask(GUEST))).content).toContain('The odds');
  letGo();
  await replyTo(first);
  expect((await replyTo(ask(HOST))).content).toContain('The odds');
});
