import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { linkIn, replyTo } from '../../discord/audience.js';
import { GUEST, HOST, MANAGER, MODERATOR, user } from '../../discord/people.js';
import { file, projectFile } from '../../support/files.js';
import { localFunctions } from '../../support/functions.js';
import { until } from '../../support/processes.js';
import { times } from '../../support/rosters.js';
import { spawnBot, startBot, startDiscord } from '../harness.js';
import { ROSTER } from '../small-game.js';
import {
  endingIn,
  filesHolding,
  forgetMe,
  joinAll,
  openSignUp,
  quickTournament,
  withButton,
  panelOf,
} from './actions.js';

const OTHERS = times(3, user);

test('/forget says what is stored, and then no file holds the id, the results are gone, and games under way go on', async () => {
  const started = await startBot({ timing: { autoplayDelayMs: 60_000 } });
  const { discord, functions } = started;
  const by = MODERATOR;
  await quickTournament(started, [by, ...OTHERS]);
  discord.press(
    await replyTo(
      discord.press(await replyTo(discord.command('standings', {}, { by: MANAGER })), 'New season', {
        by: MANAGER,
      }),
    ),
    'Confirm',
    { by: MANAGER },
  );
  await quickTournament(started, [by, ...OTHERS]);
  const [filed, open, playing, duelling] = times(4, () => discord.addChannel());
  const link = linkIn(await replyTo(discord.command('battle', { file: ROSTER }, { by, channel: filed }), 1));
  for (const channel of [open, playing])
    await joinAll(discord, await openSignUp(discord, {}, { by, channel }), [by, ...OTHERS]);
  discord.press(panelOf(await withButton(playing, 'Join')), 'Start', { by });
  const stage = await withButton(playing, 'Finish');
  await replyTo(discord.command('duel', { opponent: by }, { channel: duelling }));
  await replyTo(discord.press(await withButton(duelling, 'Accept'), 'Tough'));
  discord.press(await withButton(duelling, 'Accept'), 'Accept', { by });
  const duel = await withButton(duelling, 'Finish');
  await replyTo(discord.command('duel', { opponent: by }, { by: GUEST, channel: open }));
  const offer = await replyTo(discord.command('forget', {}, { by }));
  expect(offer).toMatchObject({
    isPrivate: true,
    content: expect.stringMatching(
      /Your wizard, \*\*[^]*1 result[^]*1 server[^]*What stays[^]*already posted/,
    ),
  });

  await forgetMe(discord, by);

  expect([filesHolding(functions, by.id), (await functions.results.request(link)).status]).toEqual([[], 404]);
  expect(filed.messages.at(-1).content).toContain('results have been deleted');
  discord.press(stage, 'Finish', { by });
  discord.press(duel, 'Finish');
  const endings = await Promise.all([playing, duelling].map((channel) => endingIn(channel)));
  await until(async () => (await functions.store.list('playbacks/')).length === 0);
  expect([filesHolding(functions, by.id), endings.some(({ content }) => content.includes(by.id))]).toEqual([
    [],
    false,
  ]);
  expect((await replyTo(discord.command('standings'))).content.match(/\): \*\*\d+ points/g)).toHaveLength(3);
});

test('cut short, it says so, keeps what points to the rest, and can be run again', async () => {
  const { discord, functions } = await startBot();
  const link = linkIn(await replyTo(discord.command('battle', { file: ROSTER }), 1));
  functions.store.failing = (method, key) => method === 'delete' && key.endsWith('summary.txt') && 'before';
  const offer = await replyTo(discord.command('forget'));

  expect((await replyTo(discord.press(offer, 'Delete everything'))).content).toContain(
    'Press **Delete everything** again',
  );
  expect(filesHolding(functions, link.slice(-32))).toContain(`members/${HOST.id}.json`);
  functions.store.failing = () => undefined;
  await forgetMe(discord, HOST);

  await expect
    .poll(() => [HOST.id, link.slice(-32)].flatMap((id) => filesHolding(functions, id)))
    .toEqual([]);
});

test("DELETE is the run function's alone: 204, then 404, and never on the bot's public port, which serves the privacy policy", async () => {
  const { create, run } = localFunctions();
  const { url } = await create('/battles', { roster: ROSTER });
  const discord = await startDiscord();
  const bot = await spawnBot(discord, { env: { SPELLBRAWL_CONTACT: 'ask <ops>' } });
  const link = linkIn(await replyTo(discord.command('battle', { file: ROSTER }), 1));

  const statuses = [
    await run.request(url, { method: 'DELETE' }),
    await run.request(url, { method: 'DELETE' }),
    await fetch(link, { method: 'DELETE' }),
    await fetch(link),
  ];

  expect(statuses.map(({ status }) => status)).toEqual([204, 404, 404, 200]);
  expect(await (await fetch(new URL('/privacy', link))).text()).toMatch(
    /<h2>What is stored<\/h2>[^]*\/forget[^]*ask &lt;ops&gt;/,
  );
  expect(bot.output.stdout).not.toContain(HOST.id);
});

test.for([
  { doing: 'a Join', act: ({ discord, signUp }) => discord.press(signUp, 'Join', { by: GUEST }) },
  { doing: 'their own challenge', act: ({ discord }) => discord.command('duel', {}, { by: GUEST }) },
  {
    doing: "another's challenge to them",
    act: ({ discord }) => discord.command('duel', { opponent: GUEST }),
  },
  {
    doing: 'a /session',
    act: ({ discord }) =>
      discord.command('session', { characters: projectFile('examples/encounter.csv') }, { by: GUEST }),
  },
])(
  'Delete everything at the same moment as $doing, in either order, leaves the id nowhere',
  async ({ act }) => {
    const { discord, functions } = await startBot();
    const signUp = await openSignUp(discord);

    for (const isFirst of [true, false]) {
      const offer = await replyTo(discord.command('forget', {}, { by: GUEST }));
      const press = () => discord.press(offer, 'Delete everything', { by: GUEST });
      if (isFirst) press();
      const other = act({ discord, signUp });
      if (!isFirst) press();
      await Promise.all([replyTo(other), until(() => offer.content.includes('Deleted'))]);

      expect([filesHolding(functions, GUEST.id), filesHolding(functions, 'results/')]).toEqual([[], []]);
    }
  },
);

test('a draft that a killed process left is gone by the time that /forget says Deleted', async () => {
  const functions = localFunctions();
  await functions.store.putIfAbsent(`servers/.${randomUUID()}`, file(HOST.id).bytes);
  const { discord } = await startBot({ functions });

  await forgetMe(discord, HOST);

  expect(filesHolding(functions, HOST.id)).toEqual([]);
});
