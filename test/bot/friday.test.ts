// Discord's limit is cut to a twentieth here, so 15 servers are as busy as 300, and 50 as 1,000.
import { expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE_MS } from '../../bot/durations.js';
import { TIMING } from '../../bot/playback/timing.js';
import { postsIn, versionsOf } from '../discord/audience.js';
import { countedSeeds } from '../support/seeds.js';
import { endingOf, guildIdOf, planFriday, watchEdits } from './friday.js';
import { NO_EXTRAS, Rig } from './rig.js';

const FIRST_SEED = 'friday';

async function friday(servers, plan = {}) {
  vi.useFakeTimers({ now: Date.UTC(2027, 0, 8, 19, 55) });
  onTestFinished(() => vi.useRealTimers());
  const rig = Object.assign(new Rig('friday'), { lag: async () => {}, newSeed: countedSeeds(FIRST_SEED) });
  rig.timing = { ...TIMING, requestGapMs: (servers > 1 ? 20 : 1) * TIMING.requestGapMs };
  rig.jobs = { ...NO_EXTRAS, portraitPicture: () => new Uint8Array(1) };
  const startsAt = Date.now() + 5 * MINUTE_MS;
  const channels = planFriday(rig.world, servers, startsAt, (key, value) =>
    rig.overwrite(key, JSON.stringify(value)),
  );
  rig.guilds = channels.map(({ guildId }) => guildId);
  const seen = watchEdits(rig.world);
  await rig.boot();
  await rig.life.playbacks.start(rig.plan(plan));
  await vi.advanceTimersByTimeAsync(5 * MINUTE_MS);
  const play = async () => {
    await vi.advanceTimersByTimeAsync(25 * MINUTE_MS);
    return channels.map((channel) => (endingOf(channel)?.at - startsAt) / MINUTE_MS);
  };
  return { rig, channels, seen, play };
}

const roundsShownIn = (channel) =>
  postsIn(channel)
    .flatMap(versionsOf)
    .flatMap(
      ({ content }) => /^\*\*.* · Round (\d+)(?: \((\d+) in one)?/.exec(content)?.slice(1, 3).join() ?? [],
    );

test('a tournament that shares too few requests skips steps, and takes about as long as it does alone', async () => {
  const alone = await friday(1);
  const [minutesAlone] = await alone.play();
  const busy = await friday(15);

  const [minutes] = await busy.play();

  expect(minutes / minutesAlone).toBeLessThan(1.25);
  expect(roundsShownIn(busy.channels[0]).length).toBeLessThan(0.6 * roundsShownIn(alone.channels[0]).length);
  expect(roundsShownIn(alone.channels[0]).filter((shown) => /^\d,\d/.test(shown))).toEqual([]);
});

test('at the largest load, all end, no opening, ending or ping is skipped, and each step sums up what it passed', async () => {
  const { rig, channels, seen, play } = await friday(50);

  const minutes = await play();

  expect(minutes.filter((length) => !(length < 25))).toEqual([]);
  expect([seen.faceOffs.length, Math.min(...seen.faceOffs) >= 12_000]).toEqual([7 * 50, true]);
  expect(seen.pictures.filter((age) => age > 15_000)).toEqual([]);
  for (const channel of channels) {
    const battles = postsIn(channel).filter(({ content }) => /^-# .*Round \d+\n🏆/.test(content));
    expect(battles.map(({ pinged }) => pinged.length)).toEqual(Array(15).fill(2));
    for (const battle of battles) {
      const steps = roundsShownIn({ messages: [battle] }).map((shown) => shown.split(',').map(Number));
      const lastRound = Number(/Round (\d+)\n🏆/.exec(battle.content)[1]);
      expect(steps.reduce((sum, [, summed]) => sum + (summed || 1), 0)).toBe(lastRound);
    }
  }
  expect([rig.errors, rig.turnIds.has(guildIdOf(7))]).toEqual([[], true]);
});

test('a ▶️ goes ahead of all that is starting, and Autoplay still posts every round', async () => {
  const { rig } = await friday(50);
  await vi.advanceTimersByTimeAsync(1000);

  rig.world.react(postsIn(rig.channel)[0]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(postsIn(rig.channel)).toHaveLength(2);
  rig.world.press(postsIn(rig.channel)[1], 'Autoplay');
  await vi.advanceTimersByTimeAsync(10 * MINUTE_MS);

  const { battles } = JSON.parse(new TextDecoder().decode(rig.record));
  expect(postsIn(rig.channel)).toHaveLength(1 + battles.reduce((sum, { rounds }) => sum + rounds, 0));
});

test("a battle's odds are given up once a later battle opens, and title chances at the semi-finals", async () => {
  const { rig, channels } = await friday(1);
  const given = [];
  const waiting = (name, signal) => () => new Promise(() => given.push({ name, signal }));
  rig.jobsWith = (signal) => ({
    ...NO_EXTRAS,
    ...Object.fromEntries(['winChances', 'matchChances'].map((name) => [name, waiting(name, signal)])),
  });
  // The first game's jobs were handed out before this, so the bot is started again.
  await rig.boot();
  const wanted = (name) => given.filter((job) => job.name === name && !job.signal.aborted).length;

  await vi.advanceTimersByTimeAsync(3 * MINUTE_MS);
  expect([wanted('winChances'), wanted('matchChances')]).toEqual([2, 1]);
  while (!postsIn(channels[0]).some(({ content }) => content.includes('Semi-finals')))
    await vi.advanceTimersByTimeAsync(1000);

  expect(wanted('matchChances')).toBe(0);
});
