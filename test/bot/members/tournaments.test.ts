import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { WEEK_MS } from '../../../bot/durations.js';
import { shuffled } from '../../../bot/features/tournaments/sign-up.js';
import { buttonsOf, linkIn, postsIn, replyTo, versionsOf } from '../../discord/audience.js';
import { GUEST, HOST, MANAGER, MODERATOR, user } from '../../discord/people.js';
import { APPLICATION_ID, DM, GUILD_ID } from '../../discord/world.js';
import { scratchFolder, textOf } from '../../support/files.js';
import { writesTo } from '../../support/functions.js';
import { runCli, until } from '../../support/processes.js';
import { times } from '../../support/rosters.js';
import { startBot } from '../harness.js';
import { NO_EXTRAS } from '../rig.js';
import {
  calmRig,
  cardOf,
  editWizard,
  endingIn,
  filesHolding,
  joinAll,
  openSignUp,
  quickTournament,
  withButton,
  panelOf,
} from './actions.js';

const FOUR = times(4, user);
const MINUTE_MS = 60_000;
const standingsText = async (discord, where) =>
  (await replyTo(discord.command('standings', {}, where))).content;

test('a tournament plays from one command and a tap each, pings only as it may, and the terminal replays it', async () => {
  const { discord, channel, functions } = await startBot({ timing: { autoplayDelayMs: 5 } });
  const members = times(6, user);
  for (const by of members.slice(0, 2)) await editWizard(discord, by, 'Edit', { name: 'Twin' });
  const signUp = await openSignUp(discord, { name: 'Friday' });
  const answers = await joinAll(discord, signUp, members);
  await editWizard(discord, members[2], 'Edit', { name: 'Renamed' });
  await expect
    .poll(() => signUp.content)
    .toMatch(
      /Friday.*hosted by[^]*6 joined\*\* · a knockout of about 4 minutes[^]*Renamed[^]*will count in the standings\./,
    );
  expect(answers[5]).toMatchObject({
    isPrivate: true,
    content: expect.stringMatching(/You are in[^]*\/wizard/),
  });
  expect((await replyTo(discord.press(panelOf(signUp), 'Start', { by: GUEST }))).content).toContain(
    'Only the host',
  );

  discord.press(panelOf(signUp), 'Start');
  await until(() => postsIn(channel)[1]);
  await editWizard(discord, members[3], 'Edit', { name: 'Too late' });
  const ending = await endingIn(channel);

  const stored = async (name) => (await functions.results.request(`${linkIn(ending)}/${name}`)).text();
  const roster = await stored('roster.txt');
  const replayed = await runCli(
    [
      'battle',
      'roster.txt',
      '--format',
      'knockout',
      '--quiet',
      '--seed',
      JSON.parse(await stored('record.json')).seed,
    ],
    { cwd: scratchFolder({ 'roster.txt': roster }) },
  );
  expect(replayed.stdout).toBe(await stored('summary.txt'));
  expect(['Twin (2)', 'Renamed', 'Too late'].map((name) => replayed.stdout.includes(name))).toEqual([
    true,
    true,
    false,
  ]);
  expect(
    postsIn(channel)
      .map(({ pinged }) => pinged.length)
      .filter(Boolean),
  ).toEqual([2, 2, 2, 2, 2, 1]);
  expect(ending.content).toContain(`wins Friday!**`);
  expect(ending.content).not.toContain('Seed');
  expect(
    members.flatMap(({ id }) => filesHolding(functions, id)).filter((path) => path.startsWith('results')),
  ).toEqual([]);
  await expect
    .poll(() => standingsText(discord))
    .toMatch(
      new RegExp(
        `\\*\\*1\\*\\* · .* \\(<@${ending.pinged[0]}>\\): \\*\\*6 points\\*\\*, 1 title[^]*Friday.*${linkIn(ending)}`,
      ),
    );
  expect(
    (
      await cardOf(
        discord,
        members.find(({ id }) => id === ending.pinged[0]),
      )
    ).content,
  ).toContain('1 title');
});

test('five taps are one entry, 101 at once on a slow store are 100 entries and one refusal, and the message ends up right', async () => {
  const { discord, functions } = await startBot({ jobs: NO_EXTRAS, timing: { autoplayDelayMs: 300 } });
  const signUp = await openSignUp(discord);
  for (const method of ['get', 'putIfAbsent', 'putIfUnchanged']) {
    const call = functions.store[method];
    functions.store[method] = (...args) =>
      new Promise((resolve) => setTimeout(resolve, 100)).then(() => call(...args));
  }

  await joinAll(
    discord,
    signUp,
    times(5, () => user(0)),
  );
  const answers = await joinAll(
    discord,
    signUp,
    times(100, (number) => user(number + 1)),
  );

  expect(
    answers.filter(({ content }) => !content.includes('You are in')).map(({ content }) => content),
  ).toEqual([expect.stringContaining('full')]);
  await expect.poll(() => signUp.content).toMatch(/100 joined[^]*85 earlier/);
  expect([
    signUp.content.match(/^<@/gm).length,
    writesTo(functions).filter((call) => call.includes('sign-ups/')).length < 30,
  ]).toEqual([15, true]);
});

test('Leave, Remove and Cancel do what they say, and a channel has one open sign-up', async () => {
  const { discord, functions } = await startBot();
  const answers = await Promise.all([0, 1].map(() => replyTo(discord.command('tournament'))));
  const signUp = await withButton(discord.channel, 'Join');
  expect(answers.filter(({ content }) => content.includes('has an open sign-up'))).toHaveLength(1);
  await joinAll(discord, signUp, FOUR.slice(0, 3));

  await replyTo(discord.press(signUp, 'Leave', { by: FOUR[0] }));
  const menu = await replyTo(discord.press(panelOf(signUp), 'Remove', { by: MODERATOR }));
  discord.pickMembers(menu, [FOUR[1], FOUR[3]], { by: MODERATOR });
  await expect
    .poll(() => menu)
    .toMatchObject({ isPrivate: true, content: expect.stringMatching(/is removed\.\n.*had not joined/) });

  expect((await joinAll(discord, signUp, [FOUR[1]]))[0].content).toContain('cannot join it again');
  expect((await replyTo(discord.press(panelOf(signUp), 'Start'))).content).toContain('needs two');
  await expect.poll(() => signUp.content).toContain('1 joined');
  discord.press(panelOf(signUp), 'Cancel');
  await expect.poll(() => functions.store.list('sign-ups/')).toEqual([]);
  expect([signUp.content, buttonsOf(signUp)]).toEqual([expect.stringContaining('cancelled'), []]);
});

test('/resume brings back a deleted sign-up, with everyone in it', async () => {
  const { discord, channel } = await startBot();
  const signUp = await openSignUp(discord);
  signUp.deleted = true;
  await joinAll(discord, signUp, FOUR);

  await replyTo(discord.command('resume', {}, { by: GUEST }));

  expect([postsIn(channel).length, postsIn(channel)[1].content]).toEqual([
    2,
    expect.stringContaining('4 joined'),
  ]);
});

test('if Discord refuses the first post, the sign-up stays open with its draw, and the next Start plays that', async () => {
  const { discord, channel, functions } = await startBot();
  const signUp = await openSignUp(discord);
  await joinAll(discord, signUp, FOUR);
  discord.timedOut = true;

  expect((await replyTo(discord.press(panelOf(signUp), 'Start'))).content).toMatch(
    /could not begin.*timed out/,
  );
  await until(async () => (await functions.store.list('playbacks/')).length === 0);
  const results = readdirSync(join(functions.folder, 'results'));
  discord.timedOut = false;
  discord.press(panelOf(signUp), 'Start');

  expect([linkIn(await endingIn(channel)).slice(-32)]).toEqual(results);
  await expect.poll(() => standingsText(discord)).toContain('1 title');
});

test('every seat is as likely as any other', () => {
  const draws = times(24_000, (seed) => shuffled([0, 1, 2, 3], String(seed)).join(''));
  const counts = [...new Set(draws)].map((order) => draws.filter((other) => other === order).length);

  // Chi-squared, with 23 degrees of freedom, passes 50 once in a thousand times.
  expect([counts.length, counts.reduce((sum, seen) => sum + (seen - 1000) ** 2 / 1000, 0) < 50]).toEqual([
    24,
    true,
  ]);
});

test("a member's tournament counts at half the size of the largest, a moderator's with three, and its sign-up says so", async () => {
  const started = await startBot({ jobs: NO_EXTRAS });
  const verdicts = [];

  for (const [members, by] of [
    [FOUR.slice(2), MODERATOR],
    [times(8, user), HOST],
    [FOUR.slice(1), HOST],
    [FOUR.slice(1), MODERATOR],
  ]) {
    const [signUp] = postsIn(await quickTournament(started, members, by));
    await until(() => signUp.content.includes('in the standings.') && buttonsOf(signUp).length === 0);
    verdicts.push([
      /if \d or more/.exec(versionsOf(signUp)[0].content)[0],
      /It (counts|does not count)/.exec(signUp.content)[0],
    ]);
  }

  expect(verdicts).toEqual([
    ['if 3 or more', 'It does not count'],
    ['if 3 or more', 'It counts'],
    ['if 4 or more', 'It does not count'],
    ['if 3 or more', 'It counts'],
  ]);
  const table = await standingsText(started.discord);
  expect([
    [...table.matchAll(/\*\*(\d+) points?/g)].reduce((sum, [, points]) => sum + Number(points), 0),
    table.match(/not counted/g).length,
    table.match(/\[replay\]/g).length,
  ]).toEqual([17 + 8, 2, 4]);
});

test('the table shows the top ten and your own row, and nothing of a tournament under way', async () => {
  const started = await startBot({ jobs: NO_EXTRAS, timing: { autoplayDelayMs: 60_000 } });
  const { discord } = started;
  const members = times(12, user);
  await quickTournament(started, members);
  const tables = await Promise.all(members.map((by) => standingsText(discord, { by })));
  const signUp = await openSignUp(discord, {}, { by: MODERATOR });
  await joinAll(discord, signUp, members);
  discord.press(panelOf(signUp), 'Start', { by: MODERATOR });
  await withButton(discord.channel, 'Finish');

  expect(tables.map((table) => table.match(/points?\*\*/g).length).sort((x, y) => x - y)).toEqual([
    ...times(10, () => 10),
    11,
    11,
  ]);
  expect(tables.every((table, index) => table.includes(`<@${members[index].id}>): `))).toBe(true);
  expect(await standingsText(discord, { by: members[0] })).toBe(tables[0]);
});

test('New season asks first, is for Manage Server, names the winner once, and keeps past winners and titles', async () => {
  const started = await startBot({ jobs: NO_EXTRAS });
  const { discord, channel } = started;
  const [champion] = (await endingIn(await quickTournament(started, FOUR))).pinged;
  const table = await replyTo(discord.command('standings', {}, { by: MANAGER }));
  expect(buttonsOf(await replyTo(discord.command('standings', {}, { by: MODERATOR })))).toEqual([]);
  expect((await replyTo(discord.press(table, 'New season', { by: MODERATOR }))).content).toContain(
    'Manage Server',
  );
  const question = await replyTo(discord.press(table, 'New season', { by: MANAGER }));
  expect(await standingsText(discord)).toContain('season 1');

  const presses = [0, 1].map(() => discord.press({ ...question }, 'Confirm', { by: MANAGER }));
  await until(
    () =>
      presses.every(({ message }) => /is over|already/.test(message.content)) &&
      presses.some(({ replies }) => replies.length > 0),
  );

  expect(channel.messages.filter(({ content }) => content.includes('is over'))).toMatchObject([
    { pinged: [champion], content: expect.stringMatching(/5 points[^]*2 points[^]*1 point[^]*1 point/) },
  ]);
  expect(await standingsText(discord)).toMatch(
    new RegExp(`season 2[^]*No tournament has counted[^]*Season 1: .*${champion}`),
  );
  expect(
    (
      await cardOf(
        discord,
        FOUR.find(({ id }) => id === champion),
      )
    ).content,
  ).toContain('1 title');
});

test.for(['at once', 'while it was offline'])(
  'a server is marked as gone when the bot is removed %s, but not while it is only unavailable, and is back on an invite',
  async (when) => {
    const started = await startBot({ jobs: NO_EXTRAS });
    const { discord, functions } = started;
    await quickTournament(started, FOUR);
    await openSignUp(discord);
    const kept = () => filesHolding(functions, GUILD_ID).filter((path) => !/^members|\/\./.test(path));
    discord.dispatch('GUILD_DELETE', { id: GUILD_ID, unavailable: true });
    await replyTo(discord.command('help', {}, { channel: discord.addChannel({ type: DM }) }));
    expect(kept().map((path) => path.split('/')[0])).toEqual(expect.arrayContaining(['servers', 'sign-ups']));

    const before = kept();
    const goneAt = async () =>
      JSON.parse(textOf((await functions.store.get(`presence/${GUILD_ID}.json`)).bytes)).bots[APPLICATION_ID];
    expect(await goneAt()).toBeNull();

    if (when === 'at once') discord.dispatch('GUILD_DELETE', { id: GUILD_ID });
    else {
      await started.bot.stop();
      discord.gateway.guilds = [];
      await startBot({ discord, functions });
    }

    await expect.poll(goneAt).toMatchObject({ since: expect.any(Number) });
    expect(kept()).toEqual(before);
    discord.dispatch('GUILD_CREATE', {
      id: GUILD_ID,
      channels: [],
      threads: [],
      roles: [],
      members: [],
      emojis: [],
    });
    await expect.poll(goneAt).toBeNull();
  },
);

describe('on a fake clock', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  async function signUpOf(entrants, options) {
    const calm = await calmRig(vi.advanceTimersByTimeAsync);
    await calm.after(calm.discord.command('tournament', options));
    const [signUp] = postsIn(calm.channel);
    for (const by of times(entrants, user)) await calm.after(calm.discord.press(signUp, 'Join', { by }), 100);
    return { ...calm, signUp };
  }

  test.for([
    { entrants: 4, downFor: 0, says: 'has started' },
    { entrants: 4, downFor: 89, says: 'has started' },
    { entrants: 4, downFor: 91, says: 'waits for **Start**' },
    { entrants: 1, downFor: 0, says: 'fewer than two' },
  ])(
    'with $entrants joined, an hour to go and the bot down for $downFor minutes, it $says',
    async ({ entrants, downFor, says }) => {
      const { rig, channel, signUp, after } = await signUpOf(entrants, { starts_in: 60 });
      expect(signUp.content).toMatch(/It starts <t:\d+:R>, on <t:\d+:F>/);
      rig.life = undefined;
      await after(undefined, downFor * MINUTE_MS);
      await rig.boot();
      await after(undefined, Math.max(0, 59 - downFor) * MINUTE_MS);
      expect(downFor > 0 || postsIn(channel).length === 1).toBe(true);

      await after(undefined, 5 * MINUTE_MS);

      expect([signUp.content, postsIn(channel).some(linkIn)]).toEqual([
        expect.stringContaining(says),
        says === 'has started',
      ]);
    },
  );

  test('one with no timer lapses after a quiet week, counted from the last Join', async () => {
    const { rig, discord, signUp, after } = await signUpOf(1);
    await after(undefined, WEEK_MS - MINUTE_MS);
    await after(discord.press(signUp, 'Join', { by: GUEST }), WEEK_MS - MINUTE_MS);
    expect(signUp.content).toContain('2 joined');

    await after(undefined, 2 * MINUTE_MS);

    expect([signUp.content, [...rig.stored.keys()].filter((key) => key.startsWith('sign-ups'))]).toEqual([
      expect.stringContaining('lapsed'),
      [],
    ]);
  });

  test('a hundred who join in ten seconds cost the message an edit every 3 seconds', async () => {
    const { signUp, after } = await signUpOf(100);
    await after(undefined, 3000);

    expect([signUp.earlier.length <= 5, signUp.content]).toEqual([
      true,
      expect.stringContaining('100 joined'),
    ]);
  });
});
