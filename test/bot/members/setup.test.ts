import { PermissionFlagsBits as Can } from 'discord.js';
import { expect, test } from 'vitest';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { HOST, MANAGER, user } from '../../discord/people.js';
import { times } from '../../support/rosters.js';
import { clockedRig } from './actions.js';

const championIn = (channel) => postsIn(channel).find(linkIn).pinged[0];
const field = (first) => times(4, (number) => user(first + number));

/** The manager and the bot may both hand out `role`. */
async function server() {
  const clocked = await clockedRig();
  const { guild } = clocked.discord;
  guild.botRole.permissions = String(Can.ManageRoles);
  guild.addRole({ position: 8, permissions: Can.ManageRoles }, MANAGER.id);
  const setup = (typed = {}, by = MANAGER) =>
    clocked.after(clocked.discord.command('setup', typed, { by }), 1000);
  return { ...clocked, guild, role: guild.addRole(), setup };
}

test("the champion's role moves to the latest counted champion, follows a void, and is taken back when cleared", async () => {
  const { discord, guild, role, setup, play, after } = await server();
  const first = championIn(await play(field(0)));
  const holders = [];
  const note = () => holders.push(guild.holdersOf(role));

  const settings = await setup({ champion_role: role });
  note();
  await play(field(10).slice(1));
  note();
  const second = championIn(await play(field(20)));
  note();
  const question = await after(discord.command('moderate void'));
  for (const label of ['Void 1', 'Confirm', 'Undo'])
    await after(discord.press(question, label), 1000).then(note);
  await after(discord.press(settings, 'Clear champion role', { by: MANAGER }), 1000);
  note();

  expect(holders).toEqual([[first], [first], [second], [second], [first], [second], []]);
  expect(buttonsOf(settings)).toEqual([]);
});

test.for([
  { kind: '@everyone', role: (guild) => guild.roles[0], says: 'Everyone has that role' },
  { kind: 'a managed role', role: (guild) => guild.addRole({ managed: true }), says: 'belongs to a bot' },
  {
    kind: 'a role that can kick',
    role: (guild) => guild.addRole({ permissions: Can.KickMembers }),
    says: 'moderating powers',
  },
  {
    kind: 'an administrator',
    role: (guild) => guild.addRole({ permissions: Can.Administrator }),
    says: 'moderating powers',
  },
  {
    kind: "a role above the asker's",
    role: (guild) => guild.addRole({ position: 9 }),
    says: 'could not hand out',
  },
  {
    kind: 'any role, from an asker without Manage Roles',
    role: (guild) => guild.addRole(),
    by: HOST,
    says: 'could not hand out',
  },
])("$kind is refused as the champion's role, and nothing is changed", async ({ role, by, says }) => {
  const { rig, guild, setup } = await server();

  expect([
    (await setup({ counts: 'moderators', champion_role: role(guild) }, by)).content,
    rig.documents('settings/'),
  ]).toEqual([expect.stringContaining(says), []]);
});

test.for([
  { lacks: 'Manage Roles', botRole: { permissions: '0' } },
  { lacks: 'drag my role above it', botRole: { position: 0.5 } },
])(
  'a bot that cannot give the role says "$lacks" at once, plays on, and gives it once that is fixed',
  async ({ lacks, botRole }) => {
    const { guild, role, setup, play } = await server();
    const whole = { ...guild.botRole };
    Object.assign(guild.botRole, botRole);

    expect((await setup({ champion_role: role })).content).toContain(lacks);
    const champion = championIn(await play(field(0)));
    Object.assign(guild.botRole, whole);

    expect([guild.holdersOf(role), (await setup()).content.includes('⚠️'), guild.holdersOf(role)]).toEqual([
      [],
      false,
      [champion],
    ]);
  },
);

test('the role moves on after a crash, from a champion who has left, and off one who is forgotten', async () => {
  const { rig, discord, guild, role, setup, play, restart, after } = await server();
  await setup({ champion_role: role });
  guild.left.push(championIn(await play(field(0))));
  rig.faultAt = (target) => target.startsWith('PUT /guilds') && 'crash before';
  const by = { id: championIn(await play(field(10))) };
  await restart({ faultAt: () => undefined }, 5000);
  expect(guild.holdersOf(role)).toContain(by.id);

  await after(
    discord.press(await after(discord.command('forget', {}, { by })), 'Delete everything', { by }),
    5000,
  );

  expect([guild.holdersOf(role).includes(by.id), rig.keysHolding(by.id)]).toEqual([false, []]);
});

test('/setup says when the ping role cannot be pinged', async () => {
  const { guild, setup } = await server();

  const answers = [];
  for (const role of [guild.addRole(), guild.addRole({ mentionable: true }), guild.roles[0]])
    answers.push((await setup({ ping_role: role })).content);

  expect(answers).toEqual([
    expect.stringContaining('I cannot ping it'),
    expect.not.stringContaining('⚠️'),
    expect.stringContaining('never ping everyone'),
  ]);
});

test("a manager's tournament counts after a member's, and under `moderators` a member's does not", async () => {
  const { rig, setup, play, open, moveClock } = await server();
  await play(field(0), { by: HOST });
  await play(field(0), { by: MANAGER });
  moveClock(2 * 86_400_000);

  await setup({ counts: 'moderators' });
  await play(field(0), { by: HOST });

  expect(rig.documents('servers/')[0].tournaments.map(({ counts }) => counts)).toEqual([true, true, false]);
  expect((await open([])).content).toContain("only scheduled tournaments and moderators' count");
});
