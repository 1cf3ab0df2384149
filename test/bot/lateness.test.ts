import { expect, test } from 'vitest';
import { Lateness } from '../../bot/playback/lateness.js';

function after(...waits) {
  const lateness = new Lateness(3000);
  for (const wait of waits) lateness.noteWait(wait);
  return lateness;
}

test.for([
  { waits: Array(100).fill(250), steps: 0 },
  { waits: [2000, 2000, 2000], steps: 2 },
  { waits: [600_000], steps: 10 },
])('a game that waited $waits.0 ms at a time is $steps steps behind', ({ waits, steps }) => {
  expect(after(...waits).stepsBehind).toBe(steps);
});

test('steps that were skipped are made up, and a pause leaves nothing to make up', () => {
  const lateness = after(15_000);

  lateness.noteSkipped(3);
  expect(lateness.stepsBehind).toBe(2);
  lateness.reset();

  expect(lateness.stepsBehind).toBe(0);
});
