// What a card says of its owner's record.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../bot/durations.js';
import { playTournament } from '../../../core/api/play.js';
import { recordOf } from '../../../bot/features/wizards/record.js';
import { DUEL_LOGS } from '../../../bot/members/duel-log.js';
import { NEW_SERVER } from '../../../bot/members/server.js';
import { NEW_RECORD } from '../../../bot/members/own-record.js';
import { matchResults } from '../../../core/wizards/tournament/bracket.js';
import { matchesFromPlaces } from '../../../bot/members/setup-migrations.js';
import { placesIn } from '../../../core/wizards/tournament/tournament.js';
import { buttonsOf, postsIn, replyTo } from '../../discord/audience.js';
import { GUEST, HOST, user } from '../../discord/people.js';
import { BOT } from '../../discord/world.js';
import { runs } from '../../support/arbitraries.js';
import { file } from '../../support/files.js';
import { until } from '../../support/processes.js';
import { startBot } from '../harness.js';
import { NO_EXTRAS } from '../rig.js';
import { rosterText, times, valueOf } from '../../support/rosters.js';
import { clockedRig, quickTournament } from './actions.js';

test('the matches of a knockout that was stored as places are found again', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 20 }), fc.nat(), (size, seed) => {
      const record = valueOf(
        playTournament(file(rosterText(size)), { seed: String(seed), format: 'knockout' }),
      );

      expect(matchesFromPlaces(placesIn(record))).toEqual(matchResults(record));
    }),
    runs(30),
  );
});

test('the best finish is the highest place, and of equal places the one in the larger field', () => {
  const finish = (place, size) => ({
    counts: false,
    entrants: times(size, (at) => ({ owner: at === 0 ? HOST.id : null, place: at === 0 ? place : 1 })),
  });
  const tournaments = [finish(3, 4), finish(2, 4), finish(2, 8), finish(5, 8)];

  expect(
    recordOf(HOST.id, { server: { ...NEW_SERVER, tournaments }, log: DUEL_LOGS.empty }, NEW_RECORD).best,
  ).toEqual({
    place: 2,
    of: 8,
  });
});

test("a card has points, tournaments, duels but not practice, the last five results with links, and the asker's score against them", async () => {
  const { rig, discord, channel, after, said, play } = await clockedRig();
  await play([HOST, GUEST, user(0), user(1)]);
  for (const opponent of [...times(5, () => GUEST), BOT]) {
    await after(discord.command('duel', { opponent }));
    await after(
      opponent === BOT ? undefined : discord.press(postsIn(channel).at(-1), 'Accept', { by: GUEST }),
      2 * MINUTE_MS,
    );
  }
  const wins = postsIn(channel)
    .slice(0, -3)
    .filter(({ content }) => new RegExp(`🏆.*${HOST.id}.* beat `).test(content)).length;

  const [own, other] = [
    await said(discord.command('wizard')),
    await after(discord.command('wizard', { member: GUEST })),
  ];

  expect(own).toMatch(
    new RegExp(
      `points? this season, in \\d.. place\\n🏆 1 tournament, best finish \\d.. of 4.*\\n⚔️ Duels: ${wins} won, ${5 - wins} lost\\n`,
    ),
  );
  expect([own.match(/^(Beat|Lost to) .*\[replay\]/gm).length, own.match(/replay/g).length]).toEqual([5, 5]);
  expect(other.content).toMatch(
    new RegExp(`Duels: ${5 - wins} won[^]*You against them: ${wins} won, ${5 - wins} lost in duels`),
  );
  await after(discord.press(other, 'Challenge'));
  expect(postsIn(channel).at(-1).content).toContain(`challenges <@${GUEST.id}>`);

  await after(
    discord.press(await after(discord.command('forget', {}, { by: GUEST })), 'Delete everything', {
      by: GUEST,
    }),
    5000,
  );
  expect([rig.keysHolding(GUEST.id), await said(discord.command('wizard'))]).toEqual([
    [],
    expect.stringContaining('A former member'),
  ]);
});

test("looking at a stranger's card stores nothing, and Show posts your own without its buttons", async () => {
  const { rig, discord, channel, after, said } = await clockedRig();

  expect([await said(discord.command('wizard', { member: GUEST })), rig.stored.size]).toEqual([
    expect.stringContaining('no wizard yet'),
    0,
  ]);
  await after(discord.press(await after(discord.command('wizard')), 'Show'));

  expect([channel.messages.map(({ content }) => content), buttonsOf(channel.messages[0])]).toEqual([
    [expect.stringContaining(`(<@${HOST.id}>)`)],
    [],
  ]);
});

test('a card and the table take as many calls to the store after three tournaments as after one', async () => {
  const started = await startBot({ jobs: NO_EXTRAS });
  const { discord, functions } = started;
  await replyTo(discord.command('wizard'));
  const calls = [];

  for (let played = 0; played < 3; played++) {
    await quickTournament(started, [HOST, ...times(3, user)]);
    await until(async () => (await functions.store.list('sign-ups/')).length === 0);
    functions.store.calls.length = 0;
    for (const name of ['wizard', 'standings']) await replyTo(discord.command(name));
    calls.push(functions.store.calls.filter((call) => !call.includes('settings/')).length);
  }

  expect(calls).toEqual([7, 7, 7]);
});
