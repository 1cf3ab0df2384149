import { expect, onTestFinished, test, vi } from 'vitest';
import { watchGateway } from '../../bot/discord/watchdog.js';

test('a gateway is dead after five minutes on end, once, and a moment of life starts the count again', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let [isAlive, deaths] = [false, 0];
  const after = (seconds, state) => ((isAlive = state), vi.advanceTimersByTime(seconds * 1000), deaths);
  watchGateway(
    () => isAlive,
    () => deaths++,
  );

  expect([
    after(290, false),
    after(10, true),
    after(290, false),
    after(10, false),
    after(900, false),
  ]).toEqual([0, 0, 0, 1, 1]);
});
