// What happens to a server's data when the bot leaves it, or seems to.
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../../bot/durations.js';
import { GUEST, user } from '../../discord/people.js';
import { APPLICATION_ID, GUILD_ID } from '../../discord/world.js';
import { times } from '../../support/rosters.js';
import { clockedRig } from './actions.js';

const ALL = ['challenges', 'playbacks', 'servers', 'sign-ups'];
const TEST_BOT = '900000000000000077';

/** A server with standings, a sign-up, a challenge and a paused game. */
async function busyServer() {
  const clocked = await clockedRig();
  const { rig, discord, after, open, play } = clocked;
  await play(times(4, user));
  await open([GUEST]);
  await after(discord.command('duel'));
  await rig.life.playbacks.start(rig.plan({ guildId: GUILD_ID }));
  await after(undefined, 5000);
  return {
    ...clocked,
    kept: () => ALL.filter((folder) => rig.keysHolding(GUILD_ID).some((key) => key.startsWith(folder))),
    days: (number) => after(undefined, number * DAY_MS),
  };
}

test('a server that the bot has left is logged, kept for 7 days through restarts, and then deleted', async () => {
  const { rig, restart, kept, days } = await busyServer();

  await restart({ guilds: [] });
  await days(6.9);
  await restart();
  expect([kept(), rig.logs.filter((line) => line.includes('will be deleted in 7 days')).length]).toEqual([
    ALL,
    1,
  ]);

  await days(0.2);
  expect(rig.keysHolding(GUILD_ID).filter((key) => !key.startsWith('members/'))).toEqual([]);
});

test('two processes on one store do not shorten the wait', async () => {
  const { rig, restart, kept, days } = await busyServer();

  await restart({ guilds: [] });
  await rig.boot('other');
  await days(6.5);

  expect(kept()).toEqual(ALL);
});

test('a clock that boots ten days slow, and is then put right, does not shorten the wait', async () => {
  const { restart, kept, days, moveClock } = await busyServer();

  moveClock(-10 * DAY_MS);
  await restart({ guilds: [] });
  moveClock(10 * DAY_MS);
  await days(1);

  expect(kept()).toEqual(ALL);
});

test('a clock that is a year ahead for a while ends no paused game, even at the start', async () => {
  const { restart, kept, after, moveClock } = await busyServer();

  moveClock(365 * DAY_MS);
  await restart({}, HOUR_MS / 3);
  moveClock(-365 * DAY_MS);
  await after(undefined, 2 * HOUR_MS);

  expect(kept()).toContain('playbacks');
});

test('if the bot is back in time nothing is deleted, and leaving again starts the 7 days afresh', async () => {
  const { restart, kept, days } = await busyServer();

  for (const guilds of [[], [GUILD_ID], []]) {
    await restart({ guilds });
    await days(4);
  }

  expect(kept()).toContain('servers');
});

test.for([
  { where: 'in no server', guilds: [[], []] },
  { where: 'in the same server, which it then leaves', guilds: [[GUILD_ID], []] },
])('a test bot on the same store, $where, warns, and deletes and posts nothing', async ({ guilds }) => {
  const { rig, discord, restart, kept, days, moveClock } = await busyServer();
  discord.requests.length = 0;

  for (const now of guilds) {
    await restart({ applicationId: TEST_BOT, guilds: now });
    moveClock(32 * DAY_MS);
    await days(8);
  }

  expect([kept(), discord.requests, rig.documents('presence/')]).toEqual([
    ALL,
    [],
    [{ format: 2, bots: { [APPLICATION_ID]: null } }],
  ]);
  expect(rig.logs.join()).toContain('from another Discord application');
});

test('a table from a release that stored no application id is deleted only by a bot that has since been in its server', async () => {
  const { rig, restart, days } = await busyServer();
  const table = JSON.stringify(rig.documents('servers/')[0]);
  rig.stored.clear();
  for (const id of ['5', GUILD_ID]) rig.overwrite(`servers/${id}.json`, table);

  for (const guilds of [[GUILD_ID], []]) {
    await restart({ guilds });
    await days(8);
  }

  expect([...rig.stored.keys()]).toEqual(['servers/5.json']);
  expect(rig.logs.join()).toContain('data for server 5 from another Discord application, or an unknown one');
});
