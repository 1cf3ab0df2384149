import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../bot/durations.js';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { GUEST, HOST, MANAGER, MODERATOR, user } from '../../discord/people.js';
import { BOT } from '../../discord/world.js';
import { textOf } from '../../support/files.js';
import { times } from '../../support/rosters.js';
import { clockedRig, panelOf } from './actions.js';

const FOUR = [GUEST, ...times(3, user)];
/** It passes the filter, as the worst names do. */
const RUDE = 'Name: Nastyname\nPOW: 18\nDEF: 20\nATT: 50 20 Nastyspell';

async function server() {
  const clocked = await clockedRig();
  const { discord, after, said } = clocked;
  async function edit(lines) {
    const form = discord.press(await after(discord.command('wizard', {}, { by: GUEST })), 'Edit numbers', {
      by: GUEST,
    });
    await after(form);
    return after(discord.submit(form, { wizard: lines }));
  }
  await edit(RUDE);
  return {
    ...clocked,
    edit,
    moderate: (action) => said(discord.command(`moderate ${action}`, { member: GUEST }, { by: MODERATOR })),
    forget: async () =>
      after(
        discord.press(await after(discord.command('forget', {}, { by: GUEST })), 'Delete everything', {
          by: GUEST,
        }),
        1000,
      ),
    standings: () => said(discord.command('standings', {}, { by: MANAGER })),
  };
}

test.for(['Nastyname', 'Nastyspell'])(
  'an offensive word in place of %s is refused, and Fix it brings back what was typed',
  async (word) => {
    const { rig, discord, after, edit } = await server();
    const typed = RUDE.replace(word, 'Big Shit');

    const refusal = await edit(typed);
    const again = discord.press(refusal, 'Fix it', { by: GUEST });
    await after(again);

    expect([
      refusal.content,
      again.answer.data.components[0].component.value,
      rig.keysHolding('Shit'),
    ]).toEqual([expect.stringContaining('offensive'), typed, []]);
  },
);

test('hide changes the name in the table, past winners, a sign-up, a challenge and new results, drops the old links, and shows on the card', async () => {
  const { rig, discord, channel, after, said, open, play, moderate, standings } = await server();
  while (
    !postsIn(await play(FOUR))
      .find(linkIn)
      .pinged.includes(GUEST.id)
  ) {
    const question = await after(discord.command('moderate void'));
    for (const label of ['Void 1', 'Confirm']) await after(discord.press(question, label));
  }
  const ask = await after(
    discord.press(await after(discord.command('standings', {}, { by: MANAGER })), 'New season', {
      by: MANAGER,
    }),
  );
  await after(discord.press(ask, 'Confirm', { by: MANAGER }));
  await play(FOUR);
  const signUp = await open(FOUR);
  await after(discord.command('duel', {}, { by: GUEST }));
  const challenge = postsIn(channel).at(-1);
  const everything = async () => [
    await standings(),
    signUp.content,
    challenge.content,
    await said(discord.press(signUp, 'Manage')),
  ];
  expect((await everything()).map((text) => text.includes('Nasty'))).toEqual(times(4, () => true));

  const [, alias] = /is now \*\*(.+?)\*\*/.exec(await moderate('hide'));
  await after(undefined, 5000);

  expect(await everything()).toEqual(
    times(4, () => expect.stringMatching(new RegExp(`^(?![^]*(Nasty|replay))[^]*${alias.slice(0, 20)}`))),
  );
  expect(await said(discord.command('wizard', {}, { by: GUEST }))).toMatch(
    new RegExp(`Nastyname[^]*hidden[^]*${alias}`),
  );
  const link = linkIn(postsIn(await play(FOUR)).at(-1));
  expect([
    textOf(rig.played.get(link)).includes('Nasty'),
    (await standings()).match(/\[replay\]/g).length,
  ]).toEqual([false, 1]);
});

test.for(['tournament', 'duel'])(
  'in a %s under way, the name is gone from the next message on, and so are the link and the files',
  async (kind) => {
    const { discord, channel, after, open, moderate, forget, standings } = await server();
    await after(
      kind === 'duel'
        ? discord.command('duel', { opponent: BOT }, { by: GUEST })
        : discord.press(panelOf(await open(FOUR)), 'Start'),
      1000,
    );
    expect(postsIn(channel).at(-1).content).toContain('Nasty');

    await moderate('hide');
    await forget();
    discord.requests.length = 0;
    await after(undefined, 10 * MINUTE_MS);

    const sent = JSON.stringify(
      discord.requests.map(({ body, files }) => [body, files.map(({ name }) => name)]),
    );
    expect([sent, await standings()]).toEqual(
      times(2, () => expect.not.stringMatching(/Nasty|\/results\/|summary/)),
    );
    expect(postsIn(channel).at(-1).content).toContain('There is no link');
  },
);

test.for([
  { between: 'nothing', lines: RUDE, shows: true },
  { between: 'a new name', lines: RUDE.replaceAll('Nasty', 'Nice'), shows: false },
])(
  'after hide, $between and unhide, the link is not back, and the old name is: $shows',
  async ({ lines, shows }) => {
    const { play, edit, moderate, standings } = await server();
    await play(FOUR);

    await moderate('hide');
    await edit(lines);
    await moderate('unhide');

    const table = await standings();
    expect([table.includes('Nasty'), table.includes('replay')]).toEqual([shows, false]);
  },
);

test('a hiding outlasts /forget, and the old links stay gone', async () => {
  const { discord, said, play, edit, moderate, forget, standings } = await server();
  await play(FOUR);
  await moderate('hide');

  await forget();
  await edit(RUDE);

  expect([await standings(), await said(discord.command('wizard', {}, { by: GUEST }))]).toEqual([
    expect.not.stringMatching(/Nasty|replay/),
    expect.stringContaining('hidden'),
  ]);
});

test('a ban takes a member out of sign-ups and challenges, keeps them out through /forget, and can be lifted', async () => {
  const { rig, discord, channel, after, said, open, moderate, forget } = await server();
  const signUp = await open(FOUR);
  for (const by of [GUEST, HOST]) await after(discord.command('duel', {}, { by }));
  const [, own, other] = postsIn(channel);
  const by = { by: GUEST };

  await moderate('ban');
  await forget();
  await after(undefined, 5000);

  expect([signUp.content.includes(GUEST.id), buttonsOf(own), rig.keysHolding(GUEST.id)]).toEqual([
    false,
    [],
    [expect.stringMatching(/^settings/)],
  ]);
  const tries = [
    discord.press(signUp, 'Join', by),
    discord.press(other, 'Accept', by),
    discord.command('duel', { opponent: BOT }, by),
    discord.command('tournament', {}, by),
  ];
  for (const one of tries) expect(await said(one)).toContain('banned you');
  expect(await said(discord.command('duel', { opponent: GUEST }))).toContain('cannot duel');
  await moderate('unban');
  expect(await said(discord.press(signUp, 'Join', by))).toContain('You are in');
});

test('void asks first, takes a tournament out of the standings, and can be undone later', async () => {
  const { discord, after, play, standings } = await server();
  await play(FOUR);
  const before = await standings();
  const question = await after(discord.command('moderate void'));

  await after(discord.press(question, 'Void 1'));
  expect(await standings()).toBe(before);
  await after(discord.press(question, 'Confirm'));
  expect(await standings()).toMatch(/No tournament has counted(?![^]*Latest)/);
  await after(discord.press(await after(discord.command('moderate void')), 'Undo 1'));

  expect(await standings()).toBe(before);
});

test("organisers' commands are registered with their permissions, for servers only", async () => {
  const { discord } = await clockedRig();

  const guarded = discord.commands.filter((command) => command.default_member_permissions);

  expect(
    guarded.map(({ name, default_member_permissions: bits, contexts }) => [name, bits, contexts]),
  ).toEqual([
    ['schedule', '32', [0]],
    ['setup', '32', [0]],
    ['moderate', '8192', [0]],
  ]);
});

test('the tournaments of a season that has ended are not offered for voiding', async () => {
  const { discord, after, said, play } = await server();
  await play(FOUR);
  const table = await after(discord.command('standings', {}, { by: MANAGER }));
  const question = await after(discord.press(table, 'New season', { by: MANAGER }));
  await after(discord.press(question, 'Confirm', { by: MANAGER }));

  expect(await said(discord.command('moderate void'))).toContain(
    'No tournament has been played in this season',
  );
  await play(FOUR);
  expect(buttonsOf(await after(discord.command('moderate void')))).toEqual(['Void 1']);
});
