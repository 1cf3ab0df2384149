import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../bot/durations.js';
import { publicName } from '../../../bot/features/tournaments/naming.js';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { GUEST, MODERATOR, user } from '../../discord/people.js';
import { until } from '../../support/processes.js';
import { times } from '../../support/rosters.js';
import { startBot } from '../harness.js';
import { NO_EXTRAS } from '../rig.js';
import { cardOf, clockedRig, endingIn, panelOf, quickTournament, withButton } from './actions.js';

const filesOf = ({ files }) => files.map(({ name }) => name);
const BY_MODERATOR = { by: MODERATOR };

test('a card and a challenge get real portraits: one wizard, and two side by side', async () => {
  const { discord, channel } = await startBot();
  const sizeOf = async (message) => {
    const { bytes } = await until(() => message.files[0]);
    return [16, 20].map((offset) => Buffer.from(bytes).readUInt32BE(offset));
  };

  const card = await cardOf(discord, GUEST);
  discord.command('duel', { opponent: user(1) }, { by: GUEST });

  expect(await sizeOf(card)).toEqual([200, 200]);
  expect((await sizeOf(await withButton(channel, 'Accept')))[0]).toBe(520);
});

test('a message is sent before its portrait is drawn, which then comes once, however often the message is edited', async () => {
  const { rig, discord, after } = await clockedRig();
  const drawings = [];
  rig.jobs = { ...NO_EXTRAS, portraitPicture: () => new Promise((resolve) => drawings.push(resolve)) };

  await after(discord.command('duel', {}, { by: GUEST }));
  const challenge = postsIn(rig.channel).at(-1);
  expect([buttonsOf(challenge).slice(-2), filesOf(challenge)]).toEqual([['Accept', 'Decline'], []]);
  drawings[0](new Uint8Array(8));
  await after();
  await after(discord.press(challenge, 'Decline', { by: GUEST }), 5000);

  expect([buttonsOf(challenge), filesOf(challenge), drawings.length]).toEqual([[], ['portrait.png'], 1]);
});

test.for([
  { drawing: 'works', draw: () => new Uint8Array(8), files: ['portrait.png'] },
  { drawing: 'never ends', draw: () => new Promise(() => {}), files: [] },
])(
  "when drawing $drawing, a tournament ends, with $files on a face-off and the champion's message",
  async ({ draw, files }) => {
    const { rig, discord, channel, after, open } = await clockedRig();
    rig.jobs = { ...NO_EXTRAS, portraitPicture: draw };
    await after(
      discord.press(panelOf(await open(times(2, user), {}, BY_MODERATOR)), 'Start', BY_MODERATOR),
      8000,
    );
    const faceOff = postsIn(channel).at(-1);
    expect([buttonsOf(faceOff), filesOf(faceOff)]).toEqual([expect.arrayContaining(['Back blue']), files]);

    await after(undefined, 10 * MINUTE_MS);

    expect(filesOf(postsIn(channel).findLast(linkIn)).filter((name) => name === 'portrait.png')).toEqual(
      files,
    );
  },
);

test("a tournament's page has its name, without the Discord ids that a mention in it holds", async () => {
  const bot = await startBot({ jobs: NO_EXTRAS });

  const channel = await quickTournament(bot, times(2, user), MODERATOR, {
    name: `Cup of <@${GUEST.id}> & co`,
  });

  const page = await (await bot.functions.results.request(linkIn(await endingIn(channel)))).text();
  expect([/<h1>(.*)<\/h1>/.exec(page)[1], page.includes(GUEST.id)]).toEqual(['Cup of &amp; co', false]);
});

test("a champion's portrait that is ready only after the last message is added to it, beside its files", async () => {
  const { rig, play, after } = await clockedRig();
  const drawings = [];
  rig.jobs = { ...NO_EXTRAS, portraitPicture: () => new Promise((resolve) => drawings.push(resolve)) };
  const last = postsIn(await play(times(2, user))).findLast(linkIn);

  for (const finish of drawings) finish(new Uint8Array(8));
  await after(undefined, 1000);

  expect(filesOf(last)).toEqual(['summary.txt', 'portrait.png']);
});

test.for([
  ["<@123456789012345678>'s Cup", 'Cup'],
  ['Cup <t:1735689600:F> <:wand:123456789012345678> 2027', 'Cup 2027'],
])('the public name of %s is %s', ([name, shown]) => {
  expect(publicName(name)).toBe(shown);
});
