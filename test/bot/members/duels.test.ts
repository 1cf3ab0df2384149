import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { odds } from '../../../core/api/odds.js';
import { buttonsOf, linkIn, postsIn, replyTo, versionsOf } from '../../discord/audience.js';
import { GUEST, HOST, MODERATOR, user } from '../../discord/people.js';
import { BOT, DM } from '../../discord/world.js';
import { file } from '../../support/files.js';
import { until } from '../../support/processes.js';
import { times, valueOf } from '../../support/rosters.js';
import { startBot } from '../harness.js';
import { ROSTER } from '../small-game.js';
import {
  calmRig,
  cardOf,
  editWizard,
  endingIn,
  filesHolding,
  pingsIn,
  quickTournament,
  withButton,
  wizardIn,
} from './actions.js';

const SLOW = { timing: { autoplayDelayMs: 60_000 } };

async function challenge(discord, options = { opponent: GUEST }, where = {}) {
  await replyTo(discord.command('duel', options, where));
  return { ...(await withButton(where.channel ?? discord.channel, 'Accept')) };
}

test('two who have never seen the bot duel with one command and one tap', async () => {
  const { discord, channel, functions } = await startBot();
  const posted = await challenge(discord);
  expect(posted.content).toMatch(
    new RegExp(`<@${HOST.id}> challenges <@${GUEST.id}>[^]*🟦[^]*🟧[^]*Reckless beats Armoured beats`),
  );
  expect(await functions.store.list('members/')).toEqual([`members/${HOST.id}.json`]);

  discord.press(posted, 'Accept', { by: GUEST });
  const ending = await endingIn(channel);

  await until(() => postsIn(channel)[0].content.includes('to win'));
  const shown = [...postsIn(channel)[0].content.matchAll(/[🟦🟧] \*\*(.+?)\*\* · ([\d.]+)%/gu)];
  const roster = await (await functions.results.request(`${linkIn(ending)}/roster.txt`)).text();
  const [{ a, b, winA }] = valueOf(odds(file(roster), { advice: false })).pairs;
  expect([a, b, (100 * winA).toFixed(1)]).toEqual([shown[0][1], shown[1][1], shown[0][2]]);
  expect(wizardIn(await cardOf(discord, GUEST))).toBe(b);
  expect(versionsOf(postsIn(channel)[1]).map(buttonsOf)[0]).toEqual(['Finish']);
  await until(() => ending.files.length > 0);
  expect([
    postsIn(channel).length,
    pingsIn(channel),
    buttonsOf(ending),
    ending.files.map(({ name }) => name),
  ]).toEqual([3, [GUEST.id], ['Rematch'], ['portrait.png']]);
  expect(ending.content).toMatch(/^(.*rating.*\n){2}.*\/wizard.*\nResults and replay: \S+$/);
  expect(
    [HOST, GUEST]
      .flatMap(({ id }) => filesHolding(functions, id))
      .filter((path) => path.startsWith('results')),
  ).toEqual([]);
});

test("a challenge shows both players' edits, and its buttons start that duel after a restart", async () => {
  const { discord, channel, functions, bot } = await startBot();
  await cardOf(discord, GUEST);
  await challenge(discord);
  const [posted] = postsIn(channel);
  for (const by of [HOST, GUEST]) await editWizard(discord, by, 'Edit', { name: 'Changed' });
  await until(() => posted.content.match(/Changed/g)?.length === 2);
  await bot.stop();
  await startBot({ discord, functions });

  discord.press(posted, 'Accept', { by: GUEST });
  await endingIn(channel);

  expect(postsIn(channel)[1].content).toMatch(/🏆 \*\*Changed.* beat \*\*Changed/);
});

test('a run of rematches keeps its score, the other must accept, and the pings stay at one', async () => {
  const { discord, channel } = await startBot();
  for (const [name, by] of Object.entries({ Zed: HOST, Amy: GUEST }))
    await editWizard(discord, by, 'Edit numbers', {
      wizard: `Name: ${name}\nPOW: 18\nDEF: 16\nATT: 50 20 Zap`,
    });
  discord.press(await challenge(discord), 'Accept', { by: GUEST });

  const first = await endingIn(channel);
  expect((await replyTo(discord.press(first, 'Rematch', { by: MODERATOR }))).content).toContain(
    'Only a player',
  );
  discord.press(first, 'Rematch');
  const again = await until(() => channel.messages.find(({ content }) => content.includes('a rematch')));
  expect((await replyTo(discord.press(again, 'Accept'))).content).toContain('your own challenge');
  expect((await replyTo(discord.press(first, 'Rematch', { by: GUEST }))).content).toContain('waiting below');
  discord.press(again, 'Accept', { by: GUEST });
  discord.press(await endingIn(channel, 2), 'Rematch');
  discord.press(
    await until(() => channel.messages.filter(({ content }) => content.includes('a rematch'))[1]),
    'Accept',
    { by: GUEST },
  );
  const last = await endingIn(channel, 3);

  const zed = postsIn(channel).filter(({ content }) => /🏆 \*\*Zed.* beat /.test(content)).length;
  expect(last.content).toContain(zed >= 2 ? `Zed leads ${zed}–${3 - zed}` : `Amy leads ${3 - zed}–${zed}`);
  expect(pingsIn(channel)).toEqual([GUEST.id]);
});

test('of five who accept an open challenge at once, one plays and four are told', async () => {
  const { discord, channel, functions } = await startBot();
  const posted = await challenge(discord, {});

  const presses = times(5, (number) => discord.press(posted, 'Accept', { by: user(number) }));
  await endingIn(channel);

  await expect
    .poll(() => presses.flatMap(({ replies }) => replies.map(({ content }) => content)))
    .toEqual(times(4, () => expect.stringContaining('no longer open')));
  expect([readdirSync(join(functions.folder, 'results')).length, pingsIn(channel)]).toEqual([1, []]);
});

test.for([
  ['Accept', 'Decline'],
  ['Decline', 'Accept'],
])('%s crossing %s gives one outcome', async (labels) => {
  const { discord, channel } = await startBot();
  const posted = await challenge(discord);

  const presses = labels.map((label) =>
    discord.press(posted, label, { by: label === 'Accept' ? GUEST : HOST }),
  );
  const refused = await until(() => presses.find(({ replies }) => replies.length > 0));
  const isPlayed = labels[presses.indexOf(refused)] === 'Decline';
  await (isPlayed ? endingIn(channel) : until(() => postsIn(channel)[0].content.includes('withdrawn')));

  expect([postsIn(channel).length, presses.flatMap(({ replies }) => replies).length]).toEqual([
    isPlayed ? 3 : 1,
    1,
  ]);
});

test('nobody else may answer a challenge, a new one withdraws the last, and declining stores nothing', async () => {
  const { discord, channel, functions } = await startBot();
  const first = await challenge(discord);
  for (const label of ['Accept', 'Decline'])
    expect(await replyTo(discord.press(first, label, { by: MODERATOR }))).toMatchObject({
      isPrivate: true,
      content: expect.stringContaining('someone else'),
    });

  discord.press(await challenge(discord), 'Decline', { by: GUEST });

  await expect
    .poll(() => postsIn(channel).map(({ content }) => /withdrawn|declined/.exec(content)?.[0]))
    .toEqual(['withdrawn', 'declined']);
  await expect.poll(() => filesHolding(functions, GUEST.id)).toEqual([]);
});

test.for([
  { opponent: HOST, says: 'yourself' },
  { opponent: user(9, { bot: true }), says: 'Other bots' },
])('challenging $says gets a private answer', async ({ opponent, says }) => {
  const { discord, channel } = await startBot();

  expect(await replyTo(discord.command('duel', { opponent }))).toMatchObject({
    isPrivate: true,
    content: expect.stringContaining(says),
  });
  expect(channel.messages).toEqual([]);
});

test.for(['the bot', 'a direct message', 'the card'])(
  'practice against the house starts at once from %s, and so does its rematch',
  async (from) => {
    const { discord } = await startBot();
    const channel = discord.addChannel(from === 'a direct message' ? { type: DM } : {});
    if (from === 'the card')
      discord.press(await replyTo(discord.command('wizard', {}, { channel })), 'Practice here');
    else discord.command('duel', from === 'the bot' ? { opponent: BOT } : {}, { channel });

    discord.press(await endingIn(channel), 'Rematch');
    await endingIn(channel, 2);

    expect([postsIn(channel)[0].content, pingsIn(channel)]).toEqual([
      expect.stringMatching(/practises[^]*(Warden|Raider|Hermit)/),
      [],
    ]);
  },
);

test('while another live game plays, Accept is refused privately and the challenge stays open; either player can finish', async () => {
  const { discord, channel } = await startBot(SLOW);
  const posted = await challenge(discord);
  await replyTo(discord.press(posted, 'Tough'));
  discord.command('battle', { file: ROSTER, live: true });
  const other = await withButton(channel, 'Pause');

  expect(await replyTo(discord.press(posted, 'Accept', { by: GUEST }))).toMatchObject({
    isPrivate: true,
    content: expect.stringContaining('stays open'),
  });
  discord.press(other, 'Pause');
  await withButton(channel, 'Continue');
  discord.press(posted, 'Accept', { by: GUEST });
  const duel = await until(() => channel.messages.find(({ content }) => content.startsWith('**Duel')));
  expect((await replyTo(discord.press(duel, 'Finish', { by: user(1) }))).content).toContain('Only a player');
  discord.press(duel, 'Finish', { by: GUEST });
  await endingIn(channel);
});

test.for([
  ['<@1> @everyone', '\\<\\@1\\> \\@everyone'],
  ['**[a](https://b.c)', '\\*\\*\\[a\\](https\\:\\/\\/b.c)'],
])('the name %s shows as typed in a duel, a sign-up and the standings', async ([name, escaped]) => {
  const started = await startBot();
  const { discord, channel } = started;
  for (const by of [HOST, GUEST])
    await editWizard(discord, by, 'Edit numbers', {
      wizard: `Name: ${name}\nPOW: 18\nDEF: 16\nATT: 50 20 ${name}`,
    });
  discord.press(await challenge(discord), 'Accept', { by: GUEST });
  const ending = await endingIn(channel);
  const arena = await quickTournament(started, [HOST, GUEST], HOST, { name });
  await replyTo(discord.command('standings'));

  // A first duel's last message has only the link.
  for (const { content } of [...channel.messages, ...arena.messages]
    .filter((message) => message !== ending)
    .flatMap(versionsOf)
    .filter(({ content: text }) => text !== '')) {
    expect(content).toContain(escaped);
    expect(content.replace(/\\./g, '·')).not.toContain(name);
  }
});

test('a challenge lapses after an hour, and so does Rematch', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { rig, discord, channel, after } = await calmRig(vi.advanceTimersByTimeAsync);
  await after(discord.command('duel', { opponent: BOT }, { by: GUEST }), 30_000);
  const ending = postsIn(channel).at(-1);
  await after(discord.command('duel', { opponent: GUEST }), 59 * 60_000);
  const posted = { ...postsIn(channel).at(-1) };
  expect(buttonsOf(posted)).toEqual(['Reckless', 'Armoured', 'Elusive', 'Tough', 'Accept', 'Decline']);

  await after(undefined, 60_000);

  expect([
    postsIn(channel).at(-1).content,
    [...rig.stored.keys()].filter((key) => !/^(members|presence)/.test(key)),
  ]).toEqual([expect.stringContaining('lapsed'), []]);
  expect((await after(discord.press(posted, 'Accept', { by: GUEST }))).content).toContain('no longer open');
  expect((await after(discord.press(ending, 'Rematch', { by: GUEST }))).content).toContain('within an hour');
});

test('a duel whose play is tried again and again stores one result', async () => {
  const { discord, channel, functions } = await startBot();
  let failures = 2;
  functions.store.failing = (method, key) =>
    method === 'get' && key.endsWith('record.json') && failures-- > 0 && 'before';

  discord.command('duel', { opponent: BOT });
  await endingIn(channel);

  expect([failures < 0, await functions.store.list('results/')]).toEqual([true, [expect.any(String)]]);
});
