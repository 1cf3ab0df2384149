// Organisers and members who change their minds half way.
import { PermissionFlagsBits as Can } from 'discord.js';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS, WEEK_MS } from '../../../bot/durations.js';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { GUEST, MANAGER, MODERATOR, user } from '../../discord/people.js';
import { times } from '../../support/rosters.js';
import { clockedRig, panelOf } from './actions.js';

const FOUR = [GUEST, ...times(3, user)];
const FRIDAY = { day: 'friday', time: '8pm', zone: 'Europe/Berlin', opens: 72 };
const START = Date.UTC(2027, 0, 8, 19);
const [asGuest, asManager] = [{ by: GUEST }, { by: MANAGER }];

async function server() {
  const clocked = await clockedRig();
  const { discord, channel, after, said, moveClock } = clocked;
  return {
    ...clocked,
    moderate: (action) => said(discord.command(`moderate ${action}`, { member: GUEST }, { by: MODERATOR })),
    manage: (name, options = {}) => after(discord.command(name, options, asManager), 1000),
    waitUntil: (time) => (moveClock(time - MINUTE_MS - Date.now()), after(undefined, 2 * MINUTE_MS)),
    signUps: () => postsIn(channel).filter((message) => buttonsOf(message).includes('Join')),
  };
}

test('a wizard that is forgotten during a game is stored without its name', async () => {
  const { rig, discord, after, open } = await server();
  await after(discord.press(panelOf(await open(FOUR)), 'Start'), 1000);

  await after(
    discord.press(await after(discord.command('forget', {}, asGuest)), 'Delete everything', asGuest),
    10 * MINUTE_MS,
  );

  expect(rig.documents('servers/')[0].tournaments[0].entrants.filter(({ owner }) => !owner)).toMatchObject([
    { wizard: '' },
  ]);
});

test('a banned host can no longer manage their sign-up, even once unbanned', async () => {
  const { discord, said, open, moderate } = await server();
  const signUp = await open(times(4, user), {}, asGuest);

  await moderate('ban');
  await moderate('unban');

  expect(await said(discord.press(signUp, 'Manage', asGuest))).toBe('Only a moderator can do that.');
});

test('a schedule that is removed and added again does not hold this week twice', async () => {
  const { discord, after, manage, waitUntil, signUps } = await server();
  await manage('schedule', FRIDAY);
  await waitUntil(START - DAY_MS);

  await after(discord.press(await manage('schedule'), 'Remove 1', asManager));
  const { content } = await manage('schedule', FRIDAY);
  await waitUntil(START - HOUR_MS);

  expect([signUps().length, content]).toEqual([1, expect.stringContaining(String((START + WEEK_MS) / 1000))]);
});

test('a scheduled sign-up that is set to wait for Start stays open past its day', async () => {
  const { discord, after, manage, waitUntil, signUps } = await server();
  await manage('schedule', FRIDAY);
  await waitUntil(START - 3 * DAY_MS);
  const form = discord.press(
    await after(discord.press(signUps()[0], 'Manage', asManager)),
    'Edit',
    asManager,
  );
  await after(form);

  await after(discord.submit(form, { name: 'Friday', starts_in: '0' }));
  await waitUntil(START + HOUR_MS);

  expect([signUps().length, (await manage('schedule')).content]).toEqual([
    1,
    expect.stringContaining('waits for a moderator to press **Start**'),
  ]);
});

test("a new champion's role is given although the old one is out of the bot's reach", async () => {
  const { discord, manage, play } = await server();
  const { guild } = discord;
  guild.botRole.permissions = String(Can.ManageRoles);
  guild.addRole({ position: 8, permissions: Can.ManageRoles }, MANAGER.id);
  const [first, second] = [guild.addRole(), guild.addRole()];
  await manage('setup', { champion_role: first });
  await play(FOUR);

  first.position = 7;
  await manage('setup', { champion_role: second });

  expect(guild.holdersOf(second)).toHaveLength(1);
});

test('a rematch with a hidden wizard starts when the other accepts', async () => {
  const { discord, channel, after, moderate } = await server();
  await moderate('hide');
  await after(discord.command('duel', { opponent: GUEST }), 1000);
  await after(discord.press(postsIn(channel).at(-1), 'Accept', asGuest), 3 * MINUTE_MS);
  const ending = postsIn(channel).at(-1);

  await after(discord.press(ending, 'Rematch'), 1000);
  await after(discord.press(postsIn(channel).at(-1), 'Accept', asGuest), 3 * MINUTE_MS);

  expect(postsIn(channel).filter(linkIn)).toHaveLength(2);
});

test('Undo stays on the card until it is used', async () => {
  const { discord, after } = await server();
  const card = await after(discord.command('wizard'));

  for (const label of ['Reroll', 'Keep', 'Reroll', 'Back to mine'])
    await after(discord.press(card, label), 500);

  expect(buttonsOf(card)).toContain('Undo');
});

test("a new season's standings do not list the last one's tournaments", async () => {
  const { discord, after, manage, open } = await server();
  await after(discord.press(panelOf(await open(FOUR, { name: 'Rudecup' })), 'Start'), 10 * MINUTE_MS);
  const before = { ...(await manage('standings')) };

  await after(
    discord.press(await after(discord.press(before, 'New season', asManager)), 'Confirm', asManager),
  );

  expect([before, await manage('standings')].map(({ content }) => content.includes('Rudecup'))).toEqual([
    true,
    false,
  ]);
});
