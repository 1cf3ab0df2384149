// Stored documents that are damaged, or in a format from a later release.
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../bot/durations.js';
import { DUEL_LOGS } from '../../../bot/members/duel-log.js';
import { SERVERS } from '../../../bot/members/server.js';
import { SERVER_SETTINGS } from '../../../bot/members/settings.js';
import { linkIn, postsIn } from '../../discord/audience.js';
import { GUEST, HOST, user } from '../../discord/people.js';
import { GUILD_ID } from '../../discord/world.js';
import { textOf } from '../../support/files.js';
import { times } from '../../support/rosters.js';
import { clockedRig, panelOf } from './actions.js';

const FOUR = [HOST, ...times(3, user)];
const [SERVER, MEMBER] = [`servers/${GUILD_ID}.json`, `members/${HOST.id}.json`];
const NEWER = '{"format":99}';

/** After one tournament, with one document changed and the bot restarted. */
async function withDocument(key, change) {
  const clocked = await clockedRig();
  const { rig, discord, after, said, play, restart } = clocked;
  await play(FOUR);
  rig.overwrite(key, change(textOf(rig.stored.get(key).bytes)));
  await restart();
  async function forget() {
    const asking = discord.command('forget');
    await after(asking);
    const [offer] = asking.replies;
    return [await said(discord.press(offer, 'Delete everything')), offer.content].join();
  }
  return { ...clocked, forget };
}

const DAMAGE = [SERVER, MEMBER].flatMap((key) => [
  { key, how: 'empty', change: () => '' },
  { key, how: 'cut', change: (text) => text.slice(0, -9) },
]);

test.for(DAMAGE)(
  'with $key $how, it is logged and kept for 7 days, the member is told once, and play goes on',
  async ({ key, change }) => {
    const { rig, discord, after, said, play, moveClock } = await withDocument(key, change);

    const answers = [await said(discord.command('wizard')), await said(discord.command('wizard'))];

    expect(answers).toEqual([
      expect.stringMatching(/🧙[^]*damaged[^]*afresh/),
      expect.not.stringContaining('damaged'),
    ]);
    expect(rig.errors).toEqual([expect.stringContaining(`${key} is damaged. It was moved to damaged/`)]);
    expect(postsIn(await play(FOUR)).filter(linkIn)).toHaveLength(1);
    expect(await said(discord.command('standings'))).toContain(HOST.id);
    expect(rig.keysHolding('damaged/')).toHaveLength(1);
    moveClock(7 * DAY_MS);
    await after(undefined, 2 * HOUR_MS);
    expect(rig.keysHolding('damaged/')).toEqual([]);
  },
);

test.for(DAMAGE)(
  'with $key $how, /forget leaves the id nowhere, the damaged copy included',
  async ({ key, change }) => {
    const { rig, forget } = await withDocument(key, change);

    expect([await forget(), rig.keysHolding(HOST.id)]).toEqual([expect.stringContaining('**Deleted.**'), []]);
  },
);

test('standings in a newer format are left alone, and refuse only /standings. A tournament plays, and says that it cannot count', async () => {
  const { rig, discord, channel, after, said, open, forget } = await withDocument(SERVER, () => NEWER);

  expect(await said(discord.command('standings'))).toMatch(/newer version of me[^]*upgrade/);
  expect(await said(discord.command('wizard'))).toContain('🧙');
  const signUp = await open(FOUR);
  expect(signUp.content).toContain('It cannot count');
  await after(discord.press(panelOf(signUp), 'Start'), 10 * MINUTE_MS);

  expect([postsIn(channel).filter(linkIn).length, rig.documents('sign-ups/')]).toEqual([1, []]);
  expect(await forget()).toContain('but not everything');
  expect([textOf(rig.stored.get(SERVER).bytes), rig.documents(MEMBER)]).toEqual([
    NEWER,
    [{ format: 1, servers: [GUILD_ID], results: [] }],
  ]);
});

test('a member in a newer format is refused with the reason, and holds up nobody else', async () => {
  const { rig, discord, channel, after, said, open } = await withDocument(MEMBER, (text) => text);
  const signUp = await open(FOUR);
  rig.overwrite(MEMBER, NEWER);

  expect(await said(discord.command('wizard'))).toContain('newer version of me');
  await after(discord.press(signUp, 'Join', { by: GUEST }), 5000);
  expect(signUp.content).toContain('5 joined');
  await after(discord.press(panelOf(signUp), 'Start'), 10 * MINUTE_MS);

  expect([postsIn(channel).filter(linkIn).length, textOf(rig.stored.get(MEMBER).bytes)]).toEqual([1, NEWER]);
});

test.for([
  ['', 'was damaged'],
  [NEWER, 'newer version of me'],
])('a press on a sign-up that is stored as %j says why it does nothing', async ([text, why]) => {
  const { rig, discord, after, open, restart } = await clockedRig();
  const signUp = await open([]);
  rig.overwrite(rig.keysHolding('sign-ups/')[0], text);
  await restart();

  expect((await after(discord.press(signUp, 'Join'))).content).toContain(why);
});

test("after a member's document was damaged, /forget writes nothing in servers where they never played", async () => {
  const { rig, forget } = await withDocument(MEMBER, () => '');
  const others = ['servers', 'duels', 'settings'].map((folder) => `${folder}/77.json`);
  for (const [at, { empty }] of [SERVERS, DUEL_LOGS, SERVER_SETTINGS].entries())
    rig.overwrite(others[at], JSON.stringify(empty));
  const versions = () => others.map((key) => rig.stored.get(key).version);
  const before = versions();

  expect([await forget(), rig.keysHolding(HOST.id), versions()]).toEqual([
    expect.stringContaining('Deleted'),
    [],
    before,
  ]);
});
