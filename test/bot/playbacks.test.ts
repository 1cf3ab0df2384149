import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { playTournament } from '../../core/api/play.js';
import { labelsIn, postsIn } from '../discord/audience.js';
import { HOST } from '../discord/people.js';
import { file } from '../support/files.js';
import { rosterText, times, valueOf } from '../support/rosters.js';
import { Rig } from './rig.js';

const LONG_BATTLE = valueOf(playTournament(file(rosterText(2, 'POW: 8\nDEF: 1\nHP: 200')), { seed: 'long' }));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function bootedRig(record) {
  const rig = new Rig('playbacks', record);
  rig.lag = async () => {};
  await rig.boot();
  return { rig, playbacks: rig.life.playbacks };
}

test.for([
  { how: 'finished', labels: ['1.1', 'end'], end: (runner) => runner.submit({ kind: 'finish', by: HOST }) },
  { how: 'dropped', labels: ['1.1'], end: (runner) => runner.drop() },
])(
  'a playback starts with no command in hand, and its listeners learn that it was $how',
  async ({ how, labels, end }) => {
    const { rig, playbacks } = await bootedRig();
    const runner = await playbacks.start(rig.plan());
    await vi.advanceTimersByTimeAsync(1000);
    expect(rig.ends).toEqual([]);

    void end(runner);
    await vi.advanceTimersByTimeAsync(10_000);

    expect([labelsIn(rig.channel), rig.ends, rig.stored.size]).toEqual([labels, [how], 0]);
  },
);

test.for([
  { games: 1, rounds: [10] },
  { games: 50, rounds: [9, 10] },
  { games: 100, rounds: [7, 8] },
])('in 30 seconds, each of $games games on Autoplay posts $rounds more rounds', async ({ games, rounds }) => {
  const { rig, playbacks } = await bootedRig(LONG_BATTLE);
  const channels = times(games, () => rig.world.addChannel());
  const posts = () => channels.map((channel) => postsIn(channel).length);
  await Promise.all(
    channels.map(({ id }) =>
      playbacks.start(rig.plan({ id: id.slice(-12), channelId: id, autoplayLeft: 200 })),
    ),
  );
  await vi.advanceTimersByTimeAsync(10_000);
  const before = posts();

  await vi.advanceTimersByTimeAsync(30_000);

  expect(new Set(posts().map((now, game) => now - before[game]))).toEqual(new Set(rounds));
});

test('listeners hear each chapter open and end, and then the game', async () => {
  const { rig, playbacks } = await bootedRig(LONG_BATTLE);
  const heard = [];
  playbacks.listen(async (_, { kind }) => void heard.push(kind));

  await playbacks.start(rig.plan({ inLiveView: true, autoplayLeft: 1 }));
  await vi.advanceTimersByTimeAsync(120_000);

  expect(heard).toEqual(['chapter opens', 'chapter ends', 'game ends']);
});

test.for([
  { minutes: 45, posts: 1 },
  { minutes: 55, posts: 2 },
])(
  'a live battle that was paused for $minutes minutes goes on in $posts messages',
  async ({ minutes, posts }) => {
    const { rig, playbacks } = await bootedRig(LONG_BATTLE);
    const runner = await playbacks.start(rig.plan({ inLiveView: true }));
    await vi.advanceTimersByTimeAsync(minutes * 60_000);

    void runner.submit({ kind: 'autoplay', by: HOST, cursor: runner.playback.cursor });
    await vi.advanceTimersByTimeAsync(10_000);

    expect(postsIn(rig.channel)).toHaveLength(posts);
  },
);

test('a save never takes the stored playback back from a later message, which another bot has posted', async () => {
  const { rig, playbacks } = await bootedRig(LONG_BATTLE);
  const runner = await playbacks.start(rig.plan());
  await vi.advanceTimersByTimeAsync(1000);
  const later = {
    ...runner.playback,
    messageId: rig.world.newId(),
    cursor: { at: 'round', chapter: 0, round: 7 },
  };
  rig.stored.set(`playbacks/${later.id}.json`, {
    bytes: file(JSON.stringify(later)).bytes,
    version: 'other',
  });

  void runner.submit({ kind: 'pause', by: HOST });
  await vi.advanceTimersByTimeAsync(1000);

  expect(rig.documents('playbacks/')).toEqual([later]);
});

test('the 31st command in a minute is refused, and a minute later one is taken again', async () => {
  const { rig } = await bootedRig();
  const answerAfter = async (milliseconds) => {
    await vi.advanceTimersByTimeAsync(milliseconds);
    const interaction = rig.world.command('resume');
    await vi.advanceTimersByTimeAsync(1);
    return interaction.replies[0].content.includes('limit of 30');
  };
  const refusals = [];

  for (const wait of [...times(31, () => 1000), 31_000]) refusals.push(await answerAfter(wait));

  expect(refusals).toEqual([...times(30, () => false), true, false]);
});
