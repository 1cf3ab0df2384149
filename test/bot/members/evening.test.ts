// Three friends play all evening.
import { expect, test } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../../bot/durations.js';
import { botJobs } from '../../../bot/games/jobs.js';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { GUEST, HOST, MODERATOR, user } from '../../discord/people.js';
import { times } from '../../support/rosters.js';
import { countedSeeds } from '../../support/seeds.js';
import { clockedRig } from './actions.js';

const FRIENDS = [HOST, GUEST, user(2)];

test('an evening reads as it should', async () => {
  const { rig, discord, channel, after, said, open } = await clockedRig();
  rig.newSeed = countedSeeds('evening');
  const noPicture = () => new Promise(() => {});
  rig.jobs = {
    ...botJobs(),
    portraitPicture: noPicture,
    battlePicture: () => undefined,
    bracketPicture: () => undefined,
  };
  const last = () => postsIn(channel).at(-1);
  const asAsked = [];

  await after(discord.command('duel', { opponent: GUEST }));
  asAsked.push(last().content, await said(discord.press(last(), 'Tough')));
  await after(discord.press(last(), 'Reckless', { by: GUEST }), 2 * MINUTE_MS);
  await after(discord.press(last(), 'Rematch', { by: GUEST }));
  asAsked.push(last().content);
  await after(discord.press(last(), 'Accept'), 2 * MINUTE_MS);
  await after(discord.command('standings'));
  await after(discord.press(await open(FRIENDS), 'Start'), 5 * MINUTE_MS);
  await after(discord.press(last(), 'Play again', { by: GUEST }), 5000);
  asAsked.push(last().content);
  await after(discord.press(last(), 'Start', { by: GUEST }), 5 * MINUTE_MS);
  await after(discord.command('standings'));
  asAsked.push(await said(discord.command('wizard')));

  const posts = channel.messages.map((message) =>
    [message.content, ...buttonsOf(message).map((label) => `[${label}]`)].join('\n'),
  );
  const transcript = [...posts, '=== Seen earlier, or by one member', ...asAsked].join('\n\n---\n');
  await expect(
    `${transcript.replace(/<@8\d{14}0*(\d+)>/g, '@member$1').replace(/https:[^\s>]+/g, 'LINK')}\n`,
  ).toMatchFileSnapshot('../../fixtures/discord/evening.txt');
  expect([rig.errors, discord.mistakes]).toEqual([[], []]);
});

test.for([
  [2, undefined, 'knockout'],
  [3, undefined, 'league'],
  [5, undefined, 'league'],
  [6, undefined, 'knockout'],
  [4, 'knockout', 'knockout'],
  [8, 'league', 'league'],
])('%i entrants, with the format %s, play a %s', async ([size, format, played]) => {
  const { rig, discord, after, open } = await clockedRig();
  const signUp = await open(times(size, user), format ? { format } : {});

  await after(discord.press(signUp, 'Start'), 5000);

  expect(JSON.parse(new TextDecoder().decode([...rig.played.values()][0])).schedule).toBe(played);
});

test('Play again is for those who played, leaves out the banned, opens one sign-up, and lasts an hour', async () => {
  const { rig, discord, channel, after, said, open } = await clockedRig();
  await after(discord.press(await open(FRIENDS), 'Start'), 5 * MINUTE_MS);
  const ending = postsIn(channel).findLast(linkIn);
  await after(discord.command('moderate ban', { member: FRIENDS[2] }, { by: MODERATOR }));

  expect(await said(discord.press(ending, 'Play again', { by: user(9) }))).toContain('someone who played');
  for (const by of [HOST, GUEST]) discord.press(ending, 'Play again', { by });
  await after(undefined, 1000);

  expect(rig.documents('sign-ups/').map(({ entrants }) => entrants.toSorted())).toEqual([
    [HOST.id, GUEST.id],
  ]);
  await after(undefined, HOUR_MS);
  expect(await said(discord.press(ending, 'Play again'))).toContain('works for an hour');
});
