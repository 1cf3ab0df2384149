import { expect, test } from 'vitest';
import { DAY_MS } from '../../../bot/durations.js';
import { hasClaim, withClaim } from '../../../bot/members/counting.js';
import { NEW_SERVER, withTournament, withVoid } from '../../../bot/members/server.js';
import { postsIn } from '../../discord/audience.js';
import { HOST, MANAGER, user } from '../../discord/people.js';
import { times } from '../../support/rosters.js';
import { clockedRig } from './actions.js';

const claimOf = (fields) => ({ id: 'new', at: 0, entrants: 3, isOfficial: false, ...fields });
const wouldCount = (server, fields) => hasClaim(withClaim(server, claimOf(fields)), 'new');
const finished = (server, id, size, counts = true) =>
  withTournament(server, { id, at: 0, counts, entrants: times(size, () => ({})) });

test.for([
  { entrants: 2, isOfficial: true, counts: false },
  { entrants: 3, isOfficial: true, counts: true },
  { entrants: 24, counts: false },
  { entrants: 25, counts: true },
  { entrants: 3, at: 30 * DAY_MS - 1, counts: false },
  { entrants: 3, at: 30 * DAY_MS, counts: true },
  { entrants: 2, at: 30 * DAY_MS, counts: false },
])('after a tournament of 49: %j', ({ counts, ...claim }) => {
  expect(wouldCount(finished(NEW_SERVER, 'large', 49), claim)).toBe(counts);
});

test('a large tournament sets the size from its start, unless it is void or did not count', () => {
  const playing = withClaim(NEW_SERVER, claimOf({ id: 'large', entrants: 48, isOfficial: true }));

  expect(wouldCount(playing)).toBe(false);
  expect(wouldCount(withVoid(finished(playing, 'large', 48), 'large', true))).toBe(true);
  expect(wouldCount(finished(NEW_SERVER, 'large', 48, false))).toBe(true);
});

test('five unofficial tournaments count in a UTC day, and voiding one makes room', () => {
  const noon = DAY_MS / 2;
  const after = (ids, fields) =>
    ids.split('').reduce((server, id) => withClaim(server, claimOf({ id, at: noon, ...fields })), NEW_SERVER);
  const full = after('abcde');

  expect(wouldCount(after('abcd'), { at: noon })).toBe(true);
  expect(wouldCount(after('abcde', { isOfficial: true }), { at: noon })).toBe(true);
  expect(wouldCount(full, { at: DAY_MS - 1 })).toBe(false);
  expect(wouldCount(full, { at: DAY_MS })).toBe(true);
  expect(wouldCount(full, { at: noon, isOfficial: true })).toBe(true);
  expect(wouldCount(withVoid(finished(full, 'a', 3), 'a', true), { at: noon })).toBe(true);
});

const countsIn = (rig) => rig.documents('servers/')[0].tournaments.map(({ counts }) => counts);

test('four friends cannot take the season after a tournament of 48, and their sign-up says why', async () => {
  const { rig, play, open, after, discord } = await clockedRig();
  await play(times(48, user));
  await after(undefined, 20 * 60_000);

  await play(times(4, user), { by: HOST });

  expect(countsIn(rig)).toEqual([true, false]);
  expect((await open([], {}, { channel: discord.addChannel() })).content).toContain('if 24 or more play');
});

test('three friends get a table, five times a day', async () => {
  const { rig, play, open } = await clockedRig();

  for (let game = 0; game < 6; game++) await play(times(3, user), { by: HOST });

  expect(countsIn(rig)).toEqual([true, true, true, true, true, false]);
  expect((await open([])).content).toContain(`unless it starts after <t:${Date.UTC(2027, 0, 5) / 1000}:f>`);
});

test("while a schedule runs, a member's tournament does not count, and an open sign-up follows that", async () => {
  const { rig, discord, channel, play, open, after } = await clockedRig();
  await open([]);
  const [signUp] = postsIn(channel);
  const schedule = (typed) => after(discord.command('schedule', typed, { by: MANAGER }), 5000);

  await schedule({ day: 'friday', time: '8pm', zone: 'UTC' });
  await play(times(4, user), { by: HOST });
  expect(signUp.content).toContain('While this server has a weekly tournament');
  await after(discord.press(await schedule({}), 'Remove 1', { by: MANAGER }), 5000);
  await play(times(4, user), { by: HOST });

  expect(signUp.content).toContain('It will count');
  expect(countsIn(rig)).toEqual([false, true]);
});
