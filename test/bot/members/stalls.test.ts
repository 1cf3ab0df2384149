// Restarts, crashes, refused edits and a clock that jumps: nothing stalls, and no message says what is untrue.
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../bot/durations.js';
import { buttonsOf, linkIn, postsIn, versionsOf } from '../../discord/audience.js';
import { GUEST, HOST, user } from '../../discord/people.js';
import { BOT } from '../../discord/world.js';
import { times } from '../../support/rosters.js';
import { clockedRig, panelOf } from './actions.js';

const FOUR = times(4, user);
const editsIn = ({ requests }) =>
  requests.filter(({ method, path }) => method === 'PATCH' && path.startsWith('/channels'));

test('a restart edits only the message that is out of date', async () => {
  const { rig, discord, after, open, restart } = await clockedRig();
  const [, behind] = [await open(FOUR), await open([HOST], {}, { channel: discord.addChannel() })];
  await after(discord.command('duel'), 5000);
  rig.faultAt = (target) => target.startsWith('PATCH /channels') && 'crash before';
  await after(discord.press(behind, 'Join', { by: GUEST }), 5000);
  discord.requests.length = 0;

  await restart({ faultAt: () => undefined }, MINUTE_MS);

  expect([editsIn(discord).length, behind.content]).toEqual([1, expect.stringContaining('2 joined')]);
});

test('a timed sign-up says that it waits for another tournament, and starts when that ends', async () => {
  const { discord, channel, after, open } = await clockedRig();
  await after(discord.press(panelOf(await open(times(32, user))), 'Start'));
  const timed = await open(FOUR, { starts_in: 1 });

  await after(undefined, MINUTE_MS + 5000);
  expect(timed.content).toMatch(/^(?![^]*<t:\d+:R>)[^]*waiting for the tournament that is playing/);

  await after(undefined, 20 * MINUTE_MS);
  expect(postsIn(channel).filter(linkIn)).toHaveLength(2);
});

test.for(['by itself', 'at the next press'])(
  'an edit that was refused is made %s, once it can be',
  async (when) => {
    const { rig, discord, channel, after, open } = await clockedRig();
    const signUp = await open([HOST], { starts_in: 1 });
    await after(undefined, 5000);
    channel.archived = channel.locked = true;
    await after(undefined, 10 * MINUTE_MS);
    expect(signUp.content).toContain('It starts <t:');

    channel.archived = channel.locked = false;
    await (when === 'by itself'
      ? after(undefined, 10 * MINUTE_MS)
      : after(discord.press(signUp, 'Join'), 4000));

    expect([signUp.content, buttonsOf(signUp), rig.documents('sign-ups/')]).toEqual([
      expect.stringContaining('Cancelled'),
      [],
      [],
    ]);
  },
);

test('a finished sign-up whose edit is always refused is deleted in about a day, and a press takes its buttons off', async () => {
  const { rig, discord, channel, after, open } = await clockedRig();
  const signUp = await open([], { starts_in: 1 });
  channel.archived = true;

  await after(undefined, 26 * HOUR_MS);
  const answer = await after(discord.press(signUp, 'Join'));

  expect([rig.documents('sign-ups/'), editsIn(discord).length, buttonsOf(signUp), answer.content]).toEqual([
    [],
    30,
    [],
    expect.stringContaining('closed'),
  ]);
});

const FAULTS = ['crash after', 'fail after', 'crash before'];

test.for(FAULTS)(
  'after a %s its post, practice has both its message and its duel, or neither',
  async (fault) => {
    const { rig, discord, channel, after, restart } = await clockedRig();
    const faults = [fault];
    rig.faultAt = (target) => target.startsWith('POST /channels') && faults.pop();

    await after(discord.command('duel', { opponent: BOT }), 1000);
    discord.skewMs = HOUR_MS;
    await restart({}, 2 * MINUTE_MS);

    const found = (test) => postsIn(channel).filter(test).length;
    expect([
      found(({ content }) => content.includes('is below')),
      found(linkIn),
      rig.documents('challenges/').length,
    ]).toEqual(times(3, () => Number(fault.endsWith('after'))));
  },
);

test.for(['tournament', 'resume'])(
  'after a crash between the post of /%s and its save, one sign-up has buttons, and they work',
  async (command) => {
    const { rig, discord, channel, after, open, restart } = await clockedRig();
    if (command === 'resume') await open([]);
    rig.faultAt = (target) => target.startsWith('POST /channels') && 'crash after';
    await after(discord.command(command));
    await restart({ faultAt: () => undefined });

    const [signUp, ...others] = postsIn(channel).filter((message) => buttonsOf(message).length > 0);
    await after(discord.press(signUp, 'Join'), 4000);

    expect([others, signUp.content]).toEqual([[], expect.stringContaining('1 joined')]);
  },
);

test.for([HOUR_MS, 20 * DAY_MS])(
  'with the clock set back by %i ms, a sign-up is still edited, and a tournament plays',
  async (back) => {
    const { discord, channel, after, open, moveClock } = await clockedRig();
    const signUp = await open(FOUR, { starts_in: 7 * 24 * 60 });
    moveClock(-back);

    await after(discord.press(signUp, 'Join'), 4000);
    expect(signUp.content).toContain('5 joined');
    await after(discord.press(panelOf(signUp), 'Start'), 10 * MINUTE_MS);

    expect(postsIn(channel).filter(linkIn)).toHaveLength(1);
  },
);

test('after a suspend, a timed start is less than a minute late', async () => {
  const { after, open, moveClock } = await clockedRig();
  const signUp = await open(FOUR, { starts_in: 120 });

  moveClock(2 * HOUR_MS);
  await after(undefined, MINUTE_MS);

  expect(signUp.content).toContain('it has started');
});

test('edits keep the highlight on those who were pinged', async () => {
  const { discord, channel, after, play } = await clockedRig();
  await after(discord.command('duel', { opponent: GUEST }));
  await after(discord.press(postsIn(channel)[0], 'Accept', { by: GUEST }), MINUTE_MS);

  const edited = [...postsIn(channel), ...postsIn(await play(FOUR))].filter(
    (message) => message.pinged.length > 0 && versionsOf(message).length > 1,
  );

  expect(edited.map(({ highlighted }) => highlighted)).toEqual(edited.map(({ pinged }) => pinged));
  expect(edited.length).toBeGreaterThanOrEqual(4);
});

test('practice counts toward the 25 games that one member may have', async () => {
  const { rig, discord, after } = await clockedRig();
  rig.faultAt = (target) => target === 'run' && 'fail before';

  const commands = times(30, () =>
    discord.command('duel', { opponent: BOT }, { channel: discord.addChannel() }),
  );
  await after(undefined, 5000);

  expect(commands.filter(({ replies }) => replies[0].content.includes('limit of 25 games'))).toHaveLength(5);
});

test.for(['/resume', 'a restart'])(
  '%s does not set a stopped tournament playing beside another',
  async (how) => {
    const { rig, discord, channel, after, open, restart } = await clockedRig();
    await after(discord.press(panelOf(await open(times(16, user))), 'Start'), 5000);
    discord.timedOut = true;
    await after(undefined, 10_000);
    discord.timedOut = false;
    await after(
      discord.press(panelOf(await open(times(16, user), {}, { by: GUEST })), 'Start', { by: GUEST }),
      5000,
    );

    if (how === 'a restart') await restart({}, 5000);
    expect((await after(discord.command('resume'))).content).toContain('Another live game');

    expect(rig.life.playbacks.in(channel.id).filter(({ isPlaying }) => isPlaying)).toHaveLength(1);
    await after(undefined, 20 * MINUTE_MS);
    await after(discord.command('resume'), 20 * MINUTE_MS);
    expect(postsIn(channel).filter(linkIn)).toHaveLength(2);
  },
);
