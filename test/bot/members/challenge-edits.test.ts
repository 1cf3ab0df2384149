// Challenges while their players change their minds.
import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../bot/durations.js';
import { buttonsOf, postsIn } from '../../discord/audience.js';
import { GUEST, HOST, MODERATOR, user } from '../../discord/people.js';
import { clockedRig } from './actions.js';

async function challenged(options = { opponent: GUEST }) {
  const clocked = await clockedRig();
  const { discord, channel, after } = clocked;
  await after(discord.command('duel', options));
  async function rename(by, name) {
    const form = discord.press(await after(discord.command('wizard', {}, { by })), 'Edit', { by });
    await after(form);
    await after(discord.submit(form, { name }), 4000);
  }
  return { ...clocked, rename, challenge: postsIn(channel)[0], last: () => postsIn(channel).at(-1) };
}

test.for([HOST, GUEST])(
  'a challenge follows an edit by $username, and only an Accept on the new wizard starts it',
  async (by) => {
    const { discord, channel, after, said, rename, challenge } = await challenged();
    const before = { ...challenge };

    await rename(by, 'Edited');

    expect(await said(discord.press(before, 'Accept', { by: GUEST }))).toContain('has been changed');
    expect([challenge.content.includes('Edited'), postsIn(channel).length]).toEqual([true, 1]);
    await after(discord.press(challenge, 'Accept', { by: GUEST }), MINUTE_MS);
    expect(postsIn(channel)[1].content).toContain('Edited');
  },
);

test.for([
  { by: user(1), closes: false },
  { by: HOST, closes: true },
  { by: MODERATOR, closes: true },
])('Decline by $by.username closes an open challenge: $closes', async ({ by, closes }) => {
  const { discord, after, challenge } = await challenged({});

  await after(discord.press(challenge, 'Decline', { by }), 4000);

  expect(buttonsOf(challenge).length === 0).toBe(closes);
});

test('a duel names its winner once, a rematch reprints only a changed wizard, and the hint stops once both have used /wizard', async () => {
  const { discord, channel, after, said, rename, challenge, last } = await challenged();
  await after(discord.press(challenge, 'Accept', { by: GUEST }), MINUTE_MS);
  const ending = last();
  expect([postsIn(channel).filter(({ content }) => content.includes('🏆')).length, ending.content]).toEqual([
    1,
    expect.stringContaining('/wizard'),
  ]);
  await after(discord.command('wizard'));
  await rename(GUEST, 'Edited');

  await after(discord.press(ending, 'Rematch'));
  expect([last().content.match(/POW/g).length, last().content.match(/as before/g).length]).toEqual([1, 1]);
  await after(discord.press(last(), 'Accept', { by: GUEST }), MINUTE_MS);

  expect([last().content, await said(discord.command('duel'))].join()).not.toContain('/wizard');
});
