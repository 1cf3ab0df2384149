// Members' games when a step of theirs fails, on a fake clock.
import { expect, test } from 'vitest';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { GUEST, HOST, user } from '../../discord/people.js';
import { BOT } from '../../discord/world.js';
import { times } from '../../support/rosters.js';
import { clockedRig, panelOf } from './actions.js';

const FOUR = times(4, user);
const MINUTE_MS = 60_000;

test('whoever joins after a start that failed plays in the next one', async () => {
  const { discord, channel, after, open } = await clockedRig();
  const signUp = await open(FOUR);
  const buttons = { ...signUp };
  discord.timedOut = true;
  await after(discord.press(panelOf(buttons), 'Start'), MINUTE_MS);
  discord.timedOut = false;

  await after(discord.press(buttons, 'Join', { by: GUEST }));
  await after(discord.press(panelOf(buttons), 'Start'), 10 * MINUTE_MS);

  expect(postsIn(channel).flatMap(({ pinged }) => pinged)).toContain(GUEST.id);
});

test('a tournament that is abandoned no longer sets the size that others need', async () => {
  const { rig, discord, channel, after, open } = await clockedRig();
  await after(discord.press(panelOf(await open(times(8, user))), 'Start'), 2000);
  const other = await open([], {}, { channel: discord.addChannel() });
  expect(other.content).toContain('if 4 or more play');

  discord.channels.delete(channel.id);
  await after(undefined, MINUTE_MS);

  expect([other.content, rig.documents('sign-ups/').length]).toEqual([
    expect.stringContaining('if 3 or more play'),
    1,
  ]);
});

test('a start gives up after ten minutes without the functions, says so, and frees the channel', async () => {
  const { rig, discord, channel, after, open } = await clockedRig();
  const signUp = await open(FOUR);
  rig.faultAt = (target) => target === 'run' && 'fail before';

  await after(discord.press(panelOf(signUp), 'Start'), 9 * MINUTE_MS);
  expect(signUp.content).toContain('I will keep trying');
  await after(undefined, 2 * MINUTE_MS);
  expect([signUp.content, buttonsOf(signUp)[0]]).toEqual([
    expect.stringContaining('I could not play it'),
    'Join',
  ]);

  rig.faultAt = () => undefined;
  await after(discord.press(panelOf(signUp), 'Start'), 10 * MINUTE_MS);
  expect(postsIn(channel).filter(linkIn)).toHaveLength(1);
});

test('an Accept that was stored, though the store said that it failed, starts its duel', async () => {
  const { rig, discord, channel, after } = await clockedRig();
  await after(discord.command('duel', { opponent: GUEST }));
  const faults = ['fail after'];
  rig.faultAt = (key) => key.startsWith('challenges/') && faults.pop();

  await after(discord.press(postsIn(channel)[0], 'Accept', { by: GUEST }), MINUTE_MS);

  expect([faults, postsIn(channel).filter(linkIn).length]).toEqual([[], 1]);
});

test.for([HOST, GUEST])('the score stays with its wizard when $username asks for the rematch', async (by) => {
  const { discord, channel, after } = await clockedRig();
  await after(discord.command('duel', { opponent: GUEST }));
  await after(discord.press(postsIn(channel)[0], 'Accept', { by: GUEST }), MINUTE_MS);
  const [, winner] = /🏆 \*\*(.+?)\*\*/.exec(postsIn(channel)[1].content);

  await after(discord.press(postsIn(channel).at(-1), 'Rematch', { by }));

  expect(postsIn(channel).at(-1).content).toContain(`${winner} leads 1–0`);
});

test('each challenger may ping a member once, and again after ten minutes', async () => {
  const { discord, channel, after } = await clockedRig();

  for (const [by, minutes] of [
    [HOST, 1],
    [user(1), 8],
    [HOST, 2],
    [HOST, 1],
  ])
    await after(discord.command('duel', { opponent: GUEST }, { by }), minutes * MINUTE_MS);

  expect(postsIn(channel).map(({ pinged }) => pinged.length)).toEqual([1, 1, 0, 1]);
});

test('a match that is posted again pings nobody', async () => {
  const { discord, channel, after, open } = await clockedRig();
  await after(discord.press(panelOf(await open(FOUR)), 'Start'));
  while (!postsIn(channel).at(-1).pinged.length) await after(undefined, 500);
  const first = postsIn(channel).at(-1);

  await after(discord.command('resume'));

  const again = postsIn(channel).at(-1);
  expect([again === first, again.content.includes(first.pinged[0]), again.pinged]).toEqual([false, true, []]);
});

test('the same seeds give the same practice', async () => {
  const { rig, discord, after } = await clockedRig();
  rig.newSeed = () => 'same';
  const channels = times(6, () => discord.addChannel());

  for (const channel of channels)
    await after(discord.command('duel', { opponent: BOT }, { channel }), MINUTE_MS);

  expect(new Set(channels.map((channel) => postsIn(channel)[1].content)).size).toBe(1);
});
