import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sendWhatCanBeSent } from '../../bot/discord/refused-parts.js';
import { Denied } from '../../bot/errors.js';
import { bar, verbatim } from '../../bot/messages/markdown.js';
import { compose, MAX_CONTENT_LENGTH, textFile } from '../../bot/messages/post.js';
import { runs } from '../support/arbitraries.js';

test('a bar is empty only at nothing, and full only when whole', () => {
  expect([0, 1, 99, 100].map((hp) => bar(hp, 100).replaceAll('▱', '').length)).toEqual([0, 1, 9, 10]);
});

test('a message of any length fits, and keeps its foot', () => {
  const lines = (most) =>
    fc.array(
      fc.integer({ min: 1, max: 120 }).map((length) => verbatim('x'.repeat(length))),
      { minLength: 1, maxLength: most, size: 'max' },
    );
  fc.assert(
    fc.property(lines(80), lines(4), (body, foot) => {
      const { content } = compose({ head: [], body, foot, overflowName: 'all.txt' });

      expect(content.length).toBeLessThanOrEqual(MAX_CONTENT_LENGTH);
      expect(content.endsWith(foot.map(({ markdown }) => markdown).join('\n'))).toBe(true);
    }),
    runs(100),
  );
});

test('words that AutoMod refused are not sent in a file either', async () => {
  const post = { content: 'Rude wins', bare: 'The end', files: [textFile('all.txt', 'Rude wins')] };

  const sent = await sendWhatCanBeSent(post, async (sendable) => {
    if (sendable.content.includes('Rude')) throw new Denied('AutoMod', 200000);
    return sendable;
  });

  expect(sent).toMatchObject({ content: expect.stringMatching(/^The end/), files: [] });
});
