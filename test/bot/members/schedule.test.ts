import { expect, test } from 'vitest';
import { HOUR_MS, MINUTE_MS, WEEK_MS } from '../../../bot/durations.js';
import { botJobs } from '../../../bot/games/jobs.js';
import { linkIn, postsIn, versionsOf } from '../../discord/audience.js';
import { GUEST, MANAGER, user } from '../../discord/people.js';
import { times } from '../../support/rosters.js';
import { countedSeeds } from '../../support/seeds.js';
import { panelOf } from './actions.js';
import { FIRST_START, FOUR, FRIDAY, scheduled } from './scheduled.js';

test('a scheduled Friday reads as it should', async () => {
  const { rig, discord, channel, role, answers, after, week, list } = await scheduled();
  rig.newSeed = countedSeeds('weekly');
  rig.jobs = { ...botJobs(), bracketPicture: () => ({ png: new Uint8Array(1), unnamed: [] }) };

  await week(0, times(5, user));
  await after(discord.command('standings'));

  const shown = ({ content, components }) =>
    [content, ...components.map((row) => row.components.map(({ label }) => `[${label}]`).join(' '))].join(
      '\n',
    );
  const [first, reminder] = postsIn(channel);
  const messages = [
    ...answers.map((answer) => `(Only for the organiser)\n${answer}`),
    `(A day before)\n${shown(versionsOf(first)[0])}`,
    `(Ten minutes before)\n${shown(versionsOf(reminder)[0])}`,
    ...channel.messages.map(shown),
    `(Only for the organiser)\n${shown(await list())}`,
  ];
  const readable = messages
    .join('\n\n---\n')
    .replace(/<@8\d{14}0*(\d+)>/g, '@member$1')
    .replace(/<@&\d+>/g, '@Wizards')
    .replace(/<#\d+>/g, '#games')
    .replace(
      /<t:(\d+):(\w)>/g,
      (_, seconds, style) =>
        `{${style === 'R' ? 'the time left until ' : ''}${new Date(seconds * 1000).toISOString().slice(0, 16)} UTC}`,
    )
    .replace(/https:[^\s>]+/g, 'LINK');
  await expect(`${readable}\n`).toMatchFileSnapshot('../../fixtures/discord/scheduled-friday.txt');
  expect([
    channel.messages.filter(({ pinged }) => pinged?.includes(role.id)),
    rig.errors,
    discord.mistakes,
  ]).toEqual([[first, reminder], [], []]);
});

test.for([
  { typed: { time: '25:00' }, says: /like `20:00`, `8pm`[^]*You typed.*25/ },
  { typed: { zone: '+02:00' }, says: /nearest large city/ },
  { typed: { zone: 'Portland' }, says: /Which time zone[^]*Oregon.*now Mon 04:00[^]*Maine.*now Mon 07:00/ },
  { typed: { name: 'Shit night' }, says: /offensive[^]*You typed.*Shit night/ },
  { typed: {}, says: /already has a tournament at that time/ },
])('/schedule with $typed is refused, and stores nothing', async ({ typed, says }) => {
  const { rig, said, manage } = await scheduled();

  expect([
    await said(manage('schedule', { ...FRIDAY, ...typed })),
    rig.documents('schedules/')[0].schedules.length,
  ]).toEqual([expect.stringMatching(says), 1]);
});

test('a server may have seven, and the list removes one', async () => {
  const { discord, after, said, manage, list } = await scheduled();
  const add = (hour) => said(manage('schedule', { ...FRIDAY, time: `${hour}:00` }));
  for (const hour of [1, 2, 3, 4, 5, 6]) await add(hour);

  expect(await add(7)).toContain('may have 7');
  const listed = await list();
  await after(discord.press(listed, 'Remove 1', { by: MANAGER }));

  expect([listed.content.includes('20:00'), await add(7)]).toEqual([
    false,
    expect.stringContaining('The next starts'),
  ]);
});

test('after three quiet weeks in a row it stops, says how to restart it, and can be restarted', async () => {
  const { discord, channel, after, week, list, signUp, until } = await scheduled();

  for (const [number, members] of [[], [], FOUR, [GUEST], [], []].entries()) await week(number, members);
  expect(postsIn(channel).filter(({ content }) => content.includes('has stopped'))).toEqual([
    postsIn(channel).at(-1),
  ]);
  const posts = postsIn(channel).length;
  await week(6, []);
  expect(postsIn(channel)).toHaveLength(posts);

  await after(discord.press(await list(), 'Restart 1', { by: MANAGER }));
  await until(FIRST_START + 7 * WEEK_MS - HOUR_MS);
  expect(signUp().content).toContain('0 joined');
});

test.for([
  { when: 'before it opens', upUntil: -25 * HOUR_MS, skipped: 0 },
  { when: 'while it is open', upUntil: -HOUR_MS, skipped: 1 },
])('weeks that are missed by a bot that went down $when are skipped', async ({ upUntil, skipped }) => {
  const { rig, channel, until, moveClock, restart, week } = await scheduled();
  await until(FIRST_START + upUntil);
  rig.life = undefined;
  moveClock(FIRST_START + 2 * WEEK_MS + HOUR_MS - Date.now());

  await restart({}, 5 * MINUTE_MS);
  expect(postsIn(channel).map(({ content }) => content)).toEqual(
    times(skipped, () => expect.stringContaining('this week is skipped')),
  );

  await week(3, FOUR);
  expect(rig.documents('servers/')[0].tournaments).toMatchObject([{ counts: true }]);
});

test.for([
  { trouble: 'deleted', cause: ({ discord, channel }) => discord.channels.delete(channel.id) },
  { trouble: 'closed to me', cause: ({ channel }) => (channel.permissions = 0n) },
  { trouble: 'closed to me', cause: ({ channel }) => (channel.locked = true) },
])('the list says when its channel is $trouble', async ({ trouble, cause }) => {
  const clocked = await scheduled();
  const { rig, discord, said, manage, until } = clocked;
  cause(clocked);

  await until(FIRST_START - HOUR_MS);

  expect([
    await said(manage('schedule', {}, { channel: discord.addChannel() })),
    rig.documents('sign-ups/'),
  ]).toEqual([expect.stringContaining(trouble), []]);
});

test("a member's tournament can be held meanwhile, unless it would run into the start, and only the week counts", async () => {
  const { rig, discord, channel, after, said, open, until, signUp } = await scheduled();
  await until(FIRST_START - HOUR_MS);
  for (const by of FOUR) await after(discord.press(signUp(), 'Join', { by }));
  expect(await said(discord.command('tournament', { starts_in: 58 }))).toContain('would run into');
  await after(discord.press(panelOf(await open(FOUR)), 'Start'), 5 * MINUTE_MS);
  const late = await open(FOUR);

  await until(FIRST_START - 3 * MINUTE_MS);
  expect(await said(discord.press(panelOf(late), 'Start'))).toContain('would run into');
  await after(undefined, 10 * MINUTE_MS);

  expect([
    postsIn(channel).filter(linkIn).length,
    rig.documents('servers/')[0].tournaments.map(({ counts }) => counts),
  ]).toEqual([2, [false, true]]);
});

test('/resume brings a scheduled sign-up back without a ping, and a cancelled week does not open again', async () => {
  const { discord, channel, after, until, signUp, list } = await scheduled();
  await until(FIRST_START - 2 * HOUR_MS);

  await after(discord.command('resume'));
  await after(discord.press(panelOf(signUp()), 'Cancel', { by: MANAGER }), 3 * HOUR_MS);

  expect(postsIn(channel).map(({ pinged }) => pinged.length)).toEqual([1, 0]);
  expect((await list()).content).toContain(`<t:${(FIRST_START + WEEK_MS) / 1000}:F>`);
});
