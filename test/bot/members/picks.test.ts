import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../bot/durations.js';
import { botJobs } from '../../../bot/games/jobs.js';
import { buttonsOf, linkIn, postsIn, versionsOf } from '../../discord/audience.js';
import { GUEST, MODERATOR, user } from '../../discord/people.js';
import { times } from '../../support/rosters.js';
import { NO_EXTRAS } from '../rig.js';
import { clockedRig, panelOf } from './actions.js';

const BY_MODERATOR = { by: MODERATOR };

/** A tournament that has just come to its first face-off. */
async function atFaceOff(entrants = 4, jobs = {}) {
  const clocked = await clockedRig();
  const { rig, discord, channel, after, open } = clocked;
  rig.jobs = { ...NO_EXTRAS, ...jobs };
  await after(
    discord.press(panelOf(await open(times(entrants, user), {}, BY_MODERATOR)), 'Start', BY_MODERATOR),
  );
  async function nextFaceOff() {
    while (!buttonsOf(postsIn(channel).at(-1)).includes('Back blue')) await after(undefined, 100);
    return postsIn(channel).at(-1);
  }
  const message = await nextFaceOff();
  return { ...clocked, nextFaceOff, message, faceOff: { ...message } };
}

/** Which side won the match in that message. */
const winningLabel = (message) => {
  const [, winner] = /🏆 \*\*(.+?)\*\*/.exec(message.content);
  return versionsOf(message)[0].content.includes(`🟦 **${winner}**`) ? 'Back blue' : 'Back orange';
};

test('a face-off shows both wizards and no odds for 12 seconds, and round 1 shows how the crowd split', async () => {
  const { discord, after, message, faceOff } = await atFaceOff(4, {
    ...botJobs(),
    portraitPicture: NO_EXTRAS.portraitPicture,
  });
  expect([faceOff.content, faceOff.pinged.length]).toEqual([
    expect.stringMatching(/^(?![^]*to win)[^]*🟦[^]*POW[^]*🟧[^]*POW/),
    2,
  ]);
  const presses = [
    ['Back blue', GUEST],
    ['Back orange', GUEST],
    ['Back orange', user(0)],
    ['Back blue', user(1)],
  ].map(([label, by]) => discord.press(faceOff, label, { by }));

  await after(undefined, 11_500);
  expect(message.content).toBe(faceOff.content);
  await after(undefined, 1000);

  expect(message.content).toMatch(/Round 1[^]*1 backed 🟦, and 2 backed 🟧/);
  expect(presses.map(({ replies }) => replies)).toMatchObject(
    times(4, () => [{ isPrivate: true, content: expect.stringContaining('You back') }]),
  );
  expect((await after(discord.press(faceOff, 'Back blue', { by: user(9) }))).content).toContain('Too late');
});

test('300 picks, the last of them at the last moment, are all stored and shown, with 100 ms for each call', async () => {
  const { rig, discord, after, message, faceOff } = await atFaceOff();
  rig.lag = () => new Promise((resolve) => setTimeout(resolve, 50));
  const presses = [];

  for (const by of times(300, (number) => user(1000 + number)))
    await after(presses[presses.push(discord.press(faceOff, 'Back blue', { by })) - 1], 39.6);
  await after(undefined, 1500);

  expect([
    presses.filter(({ replies }) => replies[0].content.includes('You back')).length,
    versionsOf(message)[1].content,
  ]).toEqual([300, expect.stringContaining('300 backed 🟦')]);
});

test('after a restart in a face-off there are 12 seconds again, and earlier picks stand', async () => {
  const { rig, discord, after, restart, message, faceOff } = await atFaceOff();
  await after(discord.press(faceOff, 'Back blue'), 10_000);
  rig.life = undefined;
  await after(undefined, 5 * MINUTE_MS);

  await restart({}, 11_000);
  await after(discord.press(faceOff, 'Back blue', { by: GUEST }), 2000);

  expect(message.content).toMatch(/Round 1[^]*2 backed 🟦/);
});

test('after a crash between round 1 and its save, a pick is late', async () => {
  const { rig, discord, after, restart, faceOff } = await atFaceOff();
  await after(undefined, 5000);
  rig.faultAt = (target) => target.startsWith('playbacks/') && 'crash before';
  await after(undefined, 8000);
  rig.faultAt = () => undefined;

  await restart({}, 0);

  expect((await after(discord.press(faceOff, 'Back blue'))).content).toContain('Too late');
});

test.for(['Skip battle', 'Finish'])(
  'picks count though %s follows, are named at the end and in /standings, and go with /forget',
  async (label) => {
    const { rig, discord, channel, after, said, message, faceOff } = await atFaceOff();
    const backers = { 'Back blue': user(50), 'Back orange': user(51) };
    for (const [side, by] of Object.entries(backers)) discord.press(faceOff, side, { by });
    await after(undefined, 12_500);

    await after(discord.press(faceOff, label, BY_MODERATOR), 5 * MINUTE_MS);

    const by = backers[winningLabel(message)];
    expect(postsIn(channel).find(linkIn).content).toContain(
      `**Best picker**, with 1 right: ${by.username} (<@${by.id}>)\n`,
    );
    expect(await said(discord.command('standings'))).toContain(
      `**Best pickers**\n**1** · ${by.username} (<@${by.id}>): 1 right\n\n`,
    );
    await after(
      discord.press(await after(discord.command('forget', {}, { by })), 'Delete everything', { by }),
      1000,
    );
    expect(rig.keysHolding(by.id)).toEqual([]);
  },
);

test('of 16, only the last seven matches have a face-off, and a refight has none', async () => {
  // Wizards who always flee draw every battle, so each match is fought three times.
  const fair = (...args) => ({
    ok: true,
    notes: [],
    value: [{ ...NO_EXTRAS.fair(...args).value[0], hp: 99, wimpyChances: [{ chance: 100, threshold: 100 }] }],
  });
  const { channel, after } = await atFaceOff(16, { fair });

  await after(undefined, 20 * MINUTE_MS);

  const openings = postsIn(channel).map((message) => versionsOf(message)[0].content.split('\n')[0]);
  expect(
    openings
      .filter((line) => line.includes('Who will win'))
      .map((line) => /^\*\*(Quarter|Semi|Final)[^,]*$/.test(line)),
  ).toEqual(times(7, () => true));
  expect(openings.filter((line) => line.includes('third battle'))).toHaveLength(15);
});

test('a stage with face-offs never gives the title chances of both sides of a match, nor one chance alone', async () => {
  const { channel, after } = await atFaceOff(9, botJobs());
  await after(undefined, 20 * MINUTE_MS);

  const stages = postsIn(channel)
    .filter(({ content }) => content.startsWith('⚔️'))
    .map(({ content }) => content.split('📊'));

  const shown = stages.map(([, chances = '']) => chances.match(/%/g)?.length ?? 0);
  expect([shown[0], shown[1] > 0, shown.slice(2)]).toEqual([3, true, [0]]);
  const pairs = [...stages[1][0].matchAll(/^(.+) \(.*vs.\*\* (.+) \(/gm)];
  expect(pairs.map(([, ...names]) => names.every((name) => stages[1][1].includes(name)))).toEqual(
    times(4, () => false),
  );
});

test("/forget takes a spectator's pick out of a tournament that is still playing", async () => {
  const { rig, discord, after, faceOff } = await atFaceOff();
  const by = user(60);
  await after(discord.press(faceOff, 'Back blue', { by }));
  expect(rig.keysHolding(by.id)).toContainEqual(expect.stringMatching(/^sign-ups/));

  await after(discord.press(await after(discord.command('forget', {}, { by })), 'Delete everything', { by }));

  expect([rig.documents('sign-ups/').length, rig.keysHolding(by.id)]).toEqual([1, []]);
});
