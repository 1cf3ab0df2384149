// Playback's pure decisions.
import { expect, test } from 'vitest';
import { controlsOn } from '../../bot/playback/controls.js';
import { cursorAfter } from '../../bot/playback/cursor.js';
import { chapterEvents } from '../../bot/playback/events.js';
import { afterPosting, step } from '../../bot/playback/step.js';

const round = (chapter, number) => ({ at: 'round', chapter, round: number });
const VIEW = { chapters: 2, stepsIn: () => 3, isInterlude: () => false };
const PLAYBACK = { cursor: round(0, 1), messageId: '10', autoplayLeft: 5 };

test('/resume posts the round again, unless one has been posted since it was typed', () => {
  const decisions = ['9', '11'].map((commandId) => step(PLAYBACK, { kind: 'resume', commandId }, {}));

  expect(decisions).toEqual([{ done: true }, { post: { advance: 'repeat', nonce: 'c11' } }]);
});

test('only a new round uses up one of Autoplay', () => {
  const cursors = [round(0, 2), round(0, 1), { at: 'interlude', chapter: 1 }];

  expect(cursors.map((cursor) => afterPosting(PLAYBACK, cursor, '11', 0).autoplayLeft)).toEqual([4, 5, 5]);
});

test("Skip shows a battle's last round, unless that is the one showing", () => {
  expect([1, 2].map((number) => cursorAfter(round(0, number), 'skip', VIEW))).toEqual([
    { at: 'skipped', chapter: 0 },
    round(1, 0),
  ]);
});

test.for([
  { from: { at: 'introduction' }, to: round(0, 0), events: ['chapter opens 0'] },
  { from: round(0, 0), to: round(0, 1), events: [] },
  { from: round(0, 2), to: round(1, 0), events: ['chapter ends 0', 'chapter opens 1'] },
  { from: round(0, 2), to: { at: 'closed', chapter: 0 }, events: ['chapter ends 0'] },
  { from: { at: 'closed', chapter: 0 }, to: round(1, 0), events: ['chapter opens 1'] },
  { from: round(1, 0), to: { at: 'ending' }, events: ['chapter ends 1'] },
])('from $from.at to $to.at, listeners hear $events', ({ from, to, events }) => {
  expect(chapterEvents(from, to).map(({ kind, chapter }) => `${kind} ${chapter}`)).toEqual(events);
});

test("a playback's buttons are found behind those of another feature", () => {
  const row = (...ids) => ({ type: 1, components: ids.map((custom_id) => ({ custom_id })) });

  expect(controlsOn({ components: [row('other:1'), row('other:2', 'finish:ab:r1.0')] })).toEqual([
    { action: 'finish', playbackId: 'ab', cursor: round(1, 0) },
  ]);
});
