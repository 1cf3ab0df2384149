import { PermissionFlagsBits as Can } from 'discord.js';
import { expect, test } from 'vitest';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { userWithId } from '../../discord/guild.js';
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
  await play(field(10).slice(2));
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
  ...[51n, 52n, 60n].map((bit) => ({
    kind: `a role with the newer permission ${bit}`,
    role: (guild) => guild.addRole({ permissions: 1n << bit }),
    says: 'moderating powers',
  })),
  {
    kind: 'a role that can delete messages in one channel',
    role(guild) {
      const role = guild.addRole();
      guild.channels.push({ permission_overwrites: [{ id: role.id, allow: String(Can.ManageMessages) }] });
      return role;
    },
    says: 'moderating powers in a channel',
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
  const by = userWithId(championIn(await play(field(10))));
  await restart({ faultAt: () => undefined }, 5000);
  expect(guild.holdersOf(role)).toContain(by.id);

  await after(
    discord.press(await after(discord.command('forget', {}, { by })), 'Delete everything', { by }),
    5000,
  );

  expect([guild.holdersOf(role).includes(by.id), rig.keysHolding(by.id)]).toEqual([false, []]);
});

test('a member who had the role by hand keeps it after winning, and after the next champion wins', async () => {
  const { guild, role, setup, play } = await server();
  await setup({ champion_role: role });
  for (const { id } of field(0)) guild.setRole(id, role.id, true);

  await play(field(0));
  const next = championIn(await play(field(10)));

  expect(guild.holdersOf(role)).toEqual([...field(0).map(({ id }) => id), next]);
});

test.for([
  {
    obstacle: 'the winner is out of the server',
    place: (guild) => (guild.left = field(0).map(({ id }) => id)),
  },
  { obstacle: 'the bot lacks Manage Roles', place: (guild) => (guild.botRole.permissions = '0') },
])('when $obstacle, the role is given once that is over, with no command', async ({ place }) => {
  const { rig, guild, role, setup, play, after } = await server();
  await setup({ champion_role: role });
  place(guild);
  const champion = championIn(await play(field(0)));
  await after(undefined, 60 * 60_000);
  expect(guild.holdersOf(role)).toEqual([]);
  expect(rig.logs.filter((line) => line.includes('cannot be moved yet'))).toHaveLength(1);

  guild.left = [];
  guild.botRole.permissions = String(Can.ManageRoles);
  await after(undefined, 16 * 60_000);

  expect(guild.holdersOf(role)).toEqual([champion]);
});

test.for([
  { answer: { status: 503, json: {} }, failures: 1, says: 'Deleted' },
  { answer: { status: 503, json: {} }, failures: Infinity, says: 'again' },
  { answer: { status: 403, json: { code: 50013 } }, failures: Infinity, says: 'Deleted' },
])(
  '$failures × $answer.status during /forget does not leave two holders',
  async ({ answer, failures, says }) => {
    const { rig, discord, guild, role, setup, play, after } = await server();
    await setup({ champion_role: role });
    await play(field(0));
    const by = userWithId(championIn(await play(field(10))));
    const mend = discord.intercept(
      ({ method }) => method === 'DELETE',
      () => answer,
      failures,
    );
    const offer = await after(discord.command('forget', {}, { by }));

    const reply = await after(discord.press(offer, 'Delete everything', { by }), 5000);
    expect((reply ?? offer).content).toContain(says);
    expect(rig.keysHolding(by.id).length === 0).toBe(says === 'Deleted');
    mend();
    const next = championIn(await play(field(20)));

    expect(guild.holdersOf(role)).toEqual([next]);
  },
);

test('a role that an earlier release marked as given, though its winner was away, is given', async () => {
  const { rig, guild, role, play, restart } = await server();
  const userId = championIn(await play(field(0)));
  const roleHolder = { userId, roleId: role.id, isGiven: true };
  const old = {
    format: 1,
    counts: 'one-a-day',
    pingRole: null,
    championRole: role.id,
    roleHolder,
    hidden: [],
    banned: [],
  };
  rig.overwrite(`settings/${guild.id}.json`, JSON.stringify(old));

  await restart();

  expect(guild.holdersOf(role)).toEqual([userId]);
});

test.for([
  { nickname: 'Star', action: 'unban', isShown: true },
  { nickname: 'Heil Hitler', action: 'unban', isShown: false },
  { nickname: 'Star', action: 'ban', isShown: false },
  { nickname: 'Star', action: 'hide', isShown: false },
])(
  'a best picker called $nickname, after $action, is named in public: $isShown',
  async ({ nickname, action, isShown }) => {
    const { rig, discord, guild, play, restart, said } = await server();
    const member = user(40);
    await play(field(0));
    const [stored] = rig.documents('servers/');
    stored.tournaments[0].picks = { [member.id]: 2 };
    rig.overwrite(`servers/${guild.id}.json`, JSON.stringify(stored));
    guild.nicknames.set(member.id, nickname);
    await restart();
    await said(discord.command(`moderate ${action}`, { member }));

    expect((await said(discord.command('standings'))).includes(`${nickname} (<@${member.id}>)`)).toBe(
      isShown,
    );
  },
);

test('/setup warns when the server requires two-factor authentication', async () => {
  const { guild, role, setup } = await server();
  guild.requires2fa = true;

  expect((await setup()).content).not.toContain('two-factor');
  expect((await setup({ champion_role: role })).content).toContain('two-factor');
});

test('the list of bans has names beside its mentions, of those who have left too, and none is stored', async () => {
  const { rig, discord, guild, setup, after } = await server();
  const [here, gone] = field(0);
  guild.nicknames.set(here.id, '@everyone *Star*');
  guild.left.push(gone.id);
  for (const member of [here, gone]) await after(discord.command('moderate ban', { member }));

  expect((await setup()).content).toContain(`\\@everyone \\*Star\\* (<@${here.id}>)\nuser1 (<@${gone.id}>)`);
  expect(rig.keysHolding('Star')).toEqual([]);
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
