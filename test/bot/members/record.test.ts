// What a card says beyond the wizard itself: its match-ups, and its owner's record.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../bot/durations.js';
import { botJobs } from '../../../bot/games/jobs.js';
import { playTournament } from '../../../core/api/play.js';
import { fairHitPoints } from '../../../core/odds/fair.js';
import { matchUps, WIZARD_TYPES } from '../../../core/odds/match-ups.js';
import { stagesOf } from '../../../core/tournament/bracket.js';
import { haveMet } from '../../../core/tournament/knockout.js';
import { placesIn } from '../../../core/tournament/tournament.js';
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

test('the three types are fair, and each beats the next 56 to 58% of the time', () => {
  const chances = WIZARD_TYPES.map((type, at) => Math.round(100 * matchUps(type, [])[(at + 1) % 3].chance));

  expect([WIZARD_TYPES.map(fairHitPoints), chances.every((chance) => chance >= 56 && chance <= 58)]).toEqual([
    [26, 76, 30],
    true,
  ]);
});

test('who met whom in a knockout can be told from the places alone', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 20 }), fc.nat(), (size, seed) => {
      const record = valueOf(
        playTournament(file(rosterText(size)), { seed: String(seed), format: 'knockout' }),
      );
      const pairs = times(size, (b) => times(b, (a) => [a, b])).flat();

      const met = pairs.filter(([a, b]) => haveMet(placesIn(record), a, b)).map(String);

      expect(new Set(met)).toEqual(
        new Set(stagesOf(record).flatMap(({ matches }) => matches.map(({ a, b }) => `${a},${b}`))),
      );
    }),
    runs(30),
  );
});

test('the advice on a card is true: making the change gives the chance that it named, and the card says how it moved', async () => {
  const { rig, discord, after } = await clockedRig();
  rig.jobs = botJobs();
  async function edit(label, typed) {
    const form = discord.press(await after(discord.command('wizard')), label);
    await after(form);
    return (await after(discord.submit(form, typed))).content;
  }
  const card = await edit('Edit numbers', { wizard: 'Name: Plain\nPOW: 16\nDEF: 18' });
  const [, foe, was, stance, promised] =
    /against (\w+).*\*\*(\d+%)\*\*.*\n-# Try the (\w+) stance: (\d+%)/.exec(card);

  expect(await edit('Edit', { stance })).toMatch(
    new RegExp(`against ${foe}.*\\*\\*${promised}\\*\\*, up from ${was}`),
  );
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

  expect(calls).toEqual([5, 5, 5]);
});
