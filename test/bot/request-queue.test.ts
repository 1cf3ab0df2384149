import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { RequestQueue } from '../../bot/discord/request-queue.js';
import { TIMING } from '../../bot/playback/timing.js';
import { buttonsOf, labelsIn, readyRound, replyTo } from '../discord/audience.js';
import { user } from '../discord/people.js';
import { enforceRateLimits } from '../discord/rate-limits.js';
import { runs } from '../support/arbitraries.js';
import { times } from '../support/rosters.js';
import { startBattle, startBot } from './harness.js';

describe('on a fake clock', () => {
  function newQueue() {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const sent = [];
    const send = async (route) => sent.push({ route, at: Date.now() });
    const queue = new RequestQueue({ get: send, post: send, put: send, patch: send }, TIMING.requestGapMs);
    const routes = () => sent.map(({ route }) => route);
    return { queue, sent, routes };
  }

  test('rounds go first, then their ▶️, then steps, then tidying', async () => {
    const { queue, routes } = newQueue();

    void queue.as('tidying').patch('/at once');
    for (const urgency of ['tidying', 'step', 'arrow', 'asked']) void queue.as(urgency).post(`/${urgency}`);
    await vi.advanceTimersByTimeAsync(100);

    expect(routes()).toEqual(['/at once', '/asked', '/arrow', '/step', '/tidying']);
  });

  test('whatever is asked for and whenever, all is sent, and no second has 50 requests', async () => {
    const burst = fc.tuple(fc.constantFrom('asked', 'arrow', 'step', 'tidying'), fc.nat(40), fc.nat(1200));
    await fc.assert(
      fc.asyncProperty(fc.array(burst, { maxLength: 5 }), async (bursts) => {
        const { queue, sent } = newQueue();
        for (const [urgency, requests, pauseMs] of bursts) {
          times(requests, () => queue.as(urgency).post('/any'));
          await vi.advanceTimersByTimeAsync(pauseMs);
        }
        await vi.runAllTimersAsync();

        expect(sent).toHaveLength(bursts.reduce((sum, [, requests]) => sum + requests, 0));
        expect(sent.slice(49).filter(({ at }, index) => at - sent[index].at < 1000)).toEqual([]);
      }),
      runs(100),
    );
  });

  test('a flood of rounds does not stop a live game', async () => {
    const { queue, routes } = newQueue();

    times(2, () => queue.as('asked').post('/round'));
    void queue.as('step').patch('/step');
    await vi.advanceTimersByTimeAsync(1);
    times(100, () => queue.as('asked').post('/round'));
    await vi.advanceTimersByTimeAsync(200);

    expect(routes()).toContain('/step');
  });

  test('of too much tidying, the oldest is dropped', async () => {
    const { queue, routes } = newQueue();

    const all = Promise.all(times(300, (number) => queue.as('tidying').patch(`/${number}`)));
    await vi.runAllTimersAsync();
    await all;

    expect(routes()).toEqual(['/0', ...times(200, (number) => `/${100 + number}`)]);
  });

  test("tidying leaves a channel's last writes to its rounds, holds up no other channel, and does not hold up a stop", async () => {
    const { queue, routes } = newQueue();
    const nearlySpent = new Headers({ 'x-ratelimit-remaining': '3', 'x-ratelimit-reset-after': '4' });
    queue.allowances.note('POST /channels/1/messages', nearlySpent);

    const heldUp = queue.as('tidying').patch('/channels/1/messages/7');
    void queue.as('tidying').patch('/channels/2/messages/8');
    void queue.as('asked').post('/channels/1/messages');
    await vi.advanceTimersByTimeAsync(3000);
    queue.stop();
    await heldUp;

    expect(routes()).toEqual(['/channels/2/messages/8', '/channels/1/messages']);
  });
});

test("under Discord's limits a crowd earns no 429, and a button that is not yet tidied gets its answer", async () => {
  const { discord } = await startBot({ timing: { requestGapMs: 2 * TIMING.requestGapMs } });
  const refused = enforceRateLimits(discord);
  const channels = times(8, () => discord.addChannel());

  await Promise.all(
    channels.map(async (channel, number) => {
      const first = await startBattle(discord, {}, { channel, by: user(number) });
      const asPosted = { ...first };
      discord.react(first);
      discord.react(await readyRound(channel, 2));
      await readyRound(channel, 3);
      const answer = await replyTo(discord.press(asPosted, 'Autoplay'));
      expect(answer.content).toContain('The game has moved on');
      await expect.poll(() => buttonsOf(first), { timeout: 20_000 }).toEqual([]);
    }),
  );

  expect([refused, channels.map((channel) => labelsIn(channel).length)]).toEqual([
    { global: 0, channel: 0 },
    times(8, () => 3),
  ]);
});
