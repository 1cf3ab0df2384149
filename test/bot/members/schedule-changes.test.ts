// Weekly tournaments that are late, moved, paused, or run by another bot or on a wrong clock.
import { expect, onTestFinished, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS, WEEK_MS } from '../../../bot/durations.js';
import { QUOTAS } from '../../../bot/members/quotas.js';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { MANAGER } from '../../discord/people.js';
import { APPLICATION_ID } from '../../discord/world.js';
import { times } from '../../support/rosters.js';
import { FIRST_START, FOUR, FRIDAY, scheduled } from './scheduled.js';

const asManager = { by: MANAGER };
const IDS = FOUR.map(({ id }) => id);
const endingsIn = (channel) => postsIn(channel).filter(linkIn);
const saying = (channel, text) => postsIn(channel).filter(({ content }) => content.includes(text));
const signUpsIn = (channel) => postsIn(channel).filter((message) => buttonsOf(message).includes('Join'));

/** The first Friday's sign-up is open, and four have joined. */
async function joined() {
  const clocked = await scheduled();
  const { rig, discord, after, moveClock, restart, signUp } = clocked;
  await clocked.join(FOUR);
  async function fillIn(message, label, typed) {
    const form = discord.press(message, label, asManager);
    await after(form);
    return after(discord.submit(form, typed), 5000);
  }
  async function beDownUntil(time, milliseconds = MINUTE_MS) {
    rig.life = undefined;
    moveClock(time - Date.now());
    await restart({}, milliseconds);
  }
  const panel = () => after(discord.press(signUp(), 'Manage', asManager));
  return { ...clocked, fillIn, beDownUntil, panel };
}

test('every sign-up starts after 27 minutes of downtime, however long it waits for its turn', async () => {
  const { rig, discord, beDownUntil } = await joined();
  const [model] = rig.documents('sign-ups/');
  const channels = times(80, (number) => {
    const guildId = String(1000 + number);
    rig.guilds.push(guildId);
    const channel = discord.addChannel({ guildId });
    const id = String(number).padStart(12, '0');
    const messageId = discord.addMessage(channel, {}).id;
    rig.overwrite(
      `sign-ups/${id}.json`,
      JSON.stringify({ ...model, id, guildId, channelId: channel.id, messageId }),
    );
    return channel;
  });
  // The store is slow enough for the queue to last well over three minutes.
  rig.lag = () => new Promise((resolve) => setTimeout(resolve, 1000));

  await beDownUntil(FIRST_START + 27 * MINUTE_MS, 40 * MINUTE_MS);

  expect(channels.map((channel) => endingsIn(channel).length)).toEqual(times(80, () => 1));
});

test('a missed week pings its entrants, and a moderator can still start it, so that it counts', async () => {
  const { rig, discord, channel, after, until, beDownUntil, panel } = await joined();

  await beDownUntil(FIRST_START + HOUR_MS);
  expect(saying(channel, 'A moderator can still press **Start**').map(({ pinged }) => pinged)).toEqual([IDS]);
  await until(FIRST_START + 24 * HOUR_MS);
  await after(discord.press(await panel(), 'Start', asManager), 10 * MINUTE_MS);

  expect(rig.documents('servers/')[0].tournaments).toMatchObject([{ counts: true }]);
});

test('a missed week closes after a day, whoever joins meanwhile, and the next is held', async () => {
  const { discord, channel, after, until, beDownUntil, signUp, week } = await joined();
  await beDownUntil(FIRST_START + HOUR_MS);
  await until(FIRST_START + 20 * HOUR_MS);
  await after(discord.press(signUp(), 'Join', asManager));

  await until(FIRST_START + 25 * HOUR_MS + MINUTE_MS);
  expect(signUpsIn(channel)).toEqual([]);
  await week(1, FOUR);

  expect(endingsIn(channel)).toHaveLength(1);
});

test('a week that was missed by many days pings its entrants, and closes in time for the next', async () => {
  const { channel, beDownUntil } = await joined();

  await beDownUntil(FIRST_START + 4 * DAY_MS, 32 * MINUTE_MS);

  expect(signUpsIn(channel)).toEqual([]);
  expect(saying(channel, 'Sorry').map(({ pinged }) => pinged)).toEqual([IDS]);
});

test("a week that the server's quota blocks has the deadline of any late start", async () => {
  const { channel, after, until } = await joined();
  const { server } = QUOTAS.livePlaybacks;
  onTestFinished(() => void (QUOTAS.livePlaybacks.server = server));
  QUOTAS.livePlaybacks.server = 0;

  await until(FIRST_START);
  await after(undefined, 31 * MINUTE_MS);
  QUOTAS.livePlaybacks.server = server;
  await after(undefined, 20 * MINUTE_MS);

  expect([endingsIn(channel).length, saying(channel, 'can still press **Start**').length]).toEqual([0, 1]);
});

test('a week that is postponed after its reminder says so, and reminds again', async () => {
  const { channel, role, after, until, fillIn, panel } = await joined();
  const rolePings = () => postsIn(channel).filter(({ pinged }) => pinged.includes(role.id)).length;
  await until(FIRST_START - 5 * MINUTE_MS);

  await fillIn(await panel(), 'Edit', { starts_in: '1h' });
  expect([saying(channel, 'now starts').map(({ pinged }) => pinged), rolePings()]).toEqual([[IDS], 2]);
  await after(undefined, 55 * MINUTE_MS);
  expect([rolePings(), endingsIn(channel).length]).toEqual([3, 0]);
  await after(undefined, 15 * MINUTE_MS);

  expect(endingsIn(channel)).toHaveLength(1);
});

test('many moves in a row ping once, and once more after ten minutes', async () => {
  const { channel, after, fillIn, panel } = await joined();

  for (const hours of [1, 2, 3, 4]) await fillIn(await panel(), 'Edit', { starts_in: `${hours}h` });
  expect(saying(channel, 'now starts')).toHaveLength(1);
  await after(undefined, 30 * MINUTE_MS);

  expect(saying(channel, 'now starts')).toHaveLength(2);
});

test('Edit moves a schedule with its one sign-up and its entrants', async () => {
  const { rig, channel, after, until, fillIn, list } = await joined();
  const saturday = FIRST_START + DAY_MS + 2 * HOUR_MS;

  const saved = await fillIn(await list(), 'Edit 1', {
    name: 'Saturdays',
    day: 'Saturday',
    time: '9pm',
    zone: 'UK',
  });
  expect(saved.content).toMatch(/Saturdays at 21:00, Europe\\\/London[^]*open now/);
  expect(saying(channel, `now starts <t:${saturday / 1000}`).map(({ pinged }) => pinged)).toEqual([IDS]);
  await until(saturday - HOUR_MS);
  expect([signUpsIn(channel).length, endingsIn(channel).length]).toEqual([1, 0]);
  await until(saturday);
  await after(undefined, 10 * MINUTE_MS);

  expect(endingsIn(channel).map(({ content }) => content)).toEqual([
    expect.stringContaining('wins Saturdays'),
  ]);
  expect(rig.documents('schedules/')[0].schedules[0].nextAt).toBe(saturday + WEEK_MS);
});

test.for([{ zone: 'USA' }, { time: '8' }, { opens: '0' }, { opens: 'a' }, { name: 'KKK' }])(
  'an edit to %j changes nothing, and can be fixed',
  async (typed) => {
    const { rig, fillIn, list } = await joined();
    const before = rig.documents('schedules/');

    expect(buttonsOf(await fillIn(await list(), 'Edit 1', typed))).toEqual(['Fix it']);
    expect(rig.documents('schedules/')).toEqual(before);
  },
);

test('a paused schedule opens nothing until it is resumed', async () => {
  const { discord, channel, after, week, list } = await scheduled();
  const listed = await list();
  expect(buttonsOf(listed)).toEqual(['Edit 1', 'Pause 1', 'Remove 1']);

  await after(discord.press(listed, 'Pause 1', asManager));
  await week(0, []);
  await week(1, []);
  expect(postsIn(channel)).toEqual([]);
  const paused = await list();
  await after(discord.press(paused, 'Resume 1', asManager));
  expect(paused.content).toContain(`<t:${(FIRST_START + 2 * WEEK_MS) / 1000}:F>`);
  await week(2, FOUR);

  expect(endingsIn(channel)).toHaveLength(1);
});

test.for([
  { ahead: 365 * DAY_MS, where: 'between two sign-ups' },
  { ahead: 368 * DAY_MS, where: 'while a sign-up would be open' },
  { ahead: 5 * DAY_MS, where: 'just after the start' },
])('a clock that is ahead for two minutes, $where, costs no week', async ({ ahead }) => {
  const { channel, after, moveClock, week } = await scheduled();

  moveClock(ahead);
  await after(undefined, 2 * MINUTE_MS);
  moveClock(-ahead);
  await after(undefined, 2 * MINUTE_MS);
  await week(0, FOUR);

  expect([endingsIn(channel).length, signUpsIn(channel).length]).toEqual([1, 0]);
});

test.for([365, 2, -10])(
  'a clock that is out by %i days for two minutes costs no entrant their week',
  async (days) => {
    const { rig, discord, after, moveClock, list, until, join } = await scheduled();
    const start = FIRST_START + WEEK_MS;
    await after(discord.press(await list(), 'Pause 1', asManager));
    await until(FIRST_START + HOUR_MS);
    await after(discord.press(await list(), 'Resume 1', asManager));
    await join(FOUR, start);

    moveClock(days * DAY_MS);
    await after(undefined, 2 * MINUTE_MS);
    moveClock(-days * DAY_MS);
    await after(undefined, 2 * MINUTE_MS);
    await until(start);
    await after(undefined, 10 * MINUTE_MS);

    expect(rig.documents('servers/')[0].tournaments.map(({ entrants }) => entrants.length)).toEqual([4]);
  },
);

test('a schedule that was made while the clock was a year ahead comes back once the clock is steady', async () => {
  const { rig, after, moveClock, manage } = await scheduled();
  moveClock(364 * DAY_MS);
  await after(manage('schedule', { ...FRIDAY, time: '9pm' }));
  moveClock(-364 * DAY_MS);

  await after(undefined, 35 * MINUTE_MS);

  expect(rig.documents('schedules/')[0].schedules.map(({ nextAt }) => nextAt)).toEqual([
    FIRST_START,
    FIRST_START + HOUR_MS,
  ]);
});

test('a week that has played is not held again when its schedule is moved to later that night', async () => {
  const { channel, after, until, fillIn, list } = await joined();
  await until(FIRST_START);
  await after(undefined, 10 * MINUTE_MS);

  const saved = await fillIn(await list(), 'Edit 1', { time: '9pm' });

  expect(signUpsIn(channel)).toEqual([]);
  expect(saved.content).toContain(`<t:${(FIRST_START + WEEK_MS + HOUR_MS) / 1000}:F>`);
});

test('a clock that is behind does not hold a week again', async () => {
  const { channel, after, until, week } = await scheduled();
  await week(0, FOUR);

  await until(FIRST_START - HOUR_MS);
  await after(undefined, 5 * MINUTE_MS);

  expect(signUpsIn(channel)).toEqual([]);
});

test('a stored schedule that a wrong clock had sent a year ahead comes back', async () => {
  const { rig, channel, restart, week } = await scheduled();
  const [key] = rig.keysHolding('Friday Night');
  const [{ signUpId: _id, notBefore: _at, isPaused: _is, ...old }] = rig.documents('schedules/')[0].schedules;
  rig.overwrite(
    key,
    JSON.stringify({ format: 1, schedules: [{ ...old, nextAt: FIRST_START + 52 * WEEK_MS }] }),
  );

  await restart();
  await week(0, FOUR);

  expect(endingsIn(channel)).toHaveLength(1);
});

test('a new application takes over a schedule and its entrants once the old bot has left', async () => {
  const { discord, channel, after, until, restart } = await joined();
  discord.guild.left.push(APPLICATION_ID);

  await restart({ applicationId: '77' }, MINUTE_MS);
  expect(signUpsIn(channel).at(-1).content).toContain('4 joined');
  await until(FIRST_START);
  await after(undefined, 10 * MINUTE_MS);

  expect(endingsIn(channel)).toHaveLength(1);
});

test('while the old bot is still in the server, the list and the log say so, and Take over moves it', async () => {
  const { rig, discord, channel, after, until, restart, list } = await scheduled();
  await restart({ applicationId: '77' });
  await until(FIRST_START - HOUR_MS);

  const listed = await list();
  expect([listed.content, postsIn(channel)]).toEqual([expect.stringContaining('I do not run it'), []]);
  expect(rig.logs.join()).toContain('press Take over');
  await after(discord.press(listed, 'Take over 1', asManager), 5000);

  expect([listed.content, signUpsIn(channel).length]).toEqual([expect.stringContaining('open now'), 1]);
});
