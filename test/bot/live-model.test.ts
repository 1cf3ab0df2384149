// Random schedules against the live view, as model.test.ts has them for the other.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { parseButtonId } from '../../bot/playback/controls.js';
import { playTournament } from '../../core/api/play.js';
import { buttonsOf, linkIn, postsIn, versionsOf } from '../discord/audience.js';
import { ARROW, GUEST, HOST } from '../discord/people.js';
import { BOT } from '../discord/world.js';
import { schedules } from '../support/arbitraries.js';
import { file } from '../support/files.js';
import { times, valueOf } from '../support/rosters.js';
import { Rig } from './rig.js';

/** Two battles, a toss and two stages' messages. */
const KNOCKOUT = valueOf(
  playTournament(
    file(
      'Name: Ann\nPOW: 8\nDEF: 18\nHP: 9\nName: Bo\nPOW: 8\nDEF: 18\nHP: 9\nName: Cy\nPOW: 19\nDEF: 1\nHP: 9\nName: Di\nPOW: 1\nDEF: 30\nHP: 2',
    ),
    { seed: 'model', format: 'knockout' },
  ),
);
const CHAPTERS = ['Semi-finals', 'Semi-final 1 of 2', 'Semi-final 2 of 2', 'Final'];
const DAY_MS = 86_400_000;

const chapterOf = (message) =>
  linkIn(message) ? CHAPTERS.length : CHAPTERS.findIndex((title) => message.content.includes(title));
/** Rises with every step of a chapter. What a chapter leaves starts in small print. */
const stepOf = ({ content }) =>
  content.startsWith('-#') ? Infinity : Number(/Round (\d+)/.exec(content)?.[1] ?? 0);

class Run extends Rig {
  asked = { reposts: 0, finish: false };

  /** By message: the step that the post before it showed at the time. */
  stepsBefore = new Map();

  constructor(...args) {
    super(...args);
    const addMessage = this.world.addMessage.bind(this.world);
    this.world.addMessage = (channel, fields) => {
      const before = fields.author === GUEST ? undefined : postsIn(channel).at(-1);
      const message = addMessage(channel, fields);
      if (before) this.stepsBefore.set(message, stepOf(before));
      return message;
    };
  }

  press(message) {
    const button =
      message?.components[0] && parseButtonId(this.pick(message.components[0].components).custom_id);
    if (!button || (button.action === 'finish' && this.dice.roll(6) > 1)) return;
    this.asked.finish ||= button.action === 'finish';
    this.submit({ kind: button.action, cursor: button.cursor, by: HOST });
  }

  resume() {
    this.asked.reposts++;
    this.submit({ kind: 'resume', commandId: this.world.newId() });
  }

  async act() {
    const newest = postsIn(this.channel).at(-1);
    const rarely = (action) => () => this.dice.roll(3) === 1 && action();
    this.pick([
      () => {},
      () => {},
      () => this.press(newest),
      // A phone can be some edits behind.
      () => this.press(newest && this.pick(versionsOf(newest))),
      () => newest && this.world.addReaction(this.channel, newest, GUEST, ARROW),
      rarely(() => this.resume()),
      rarely(() => newest && !linkIn(newest) && (newest.deleted = true) && this.asked.reposts++),
      rarely(() => (this.asked.reposts++, vi.setSystemTime(Date.now() + DAY_MS))),
      () => (this.faultPercent = this.pick([0, 10, 40])),
      () => times(this.pick([1, 1, 120]), () => this.world.addMessage(this.channel, { author: GUEST })),
      () =>
        this.pick([
          () => (this.life = undefined),
          () => this.life && (this.life.connected = false),
          () => {},
        ])(),
    ])();
    await vi.advanceTimersByTimeAsync(this.pick([0, 1, 30, 500, 3000, 3000]));
    if (this.dice.roll(2) === 1) await this.recover();
  }

  /** Does what the channel's messages ask of people, until the game is over. */
  async seeItThrough() {
    for (let tries = 0; tries < 5; tries++) {
      await this.calmDown(vi.advanceTimersByTimeAsync);
      const newest = postsIn(this.channel).at(-1);
      if (linkIn(newest)) return;
      if (newest.deleted) this.resume();
      else if (buttonsOf(newest)[0] === 'Continue')
        this.submit({
          ...parseButtonId(newest.components[0].components[0].custom_id),
          kind: 'autoplay',
          by: HOST,
        });
    }
  }
}

function violations({ channel, asked, stepsBefore }) {
  const posts = postsIn(channel);
  let { reposts } = asked;
  return posts.flatMap((message, index) => {
    const before = posts[index - 1];
    const [chapter, previous] = [chapterOf(message), before ? chapterOf(before) : -1];
    const steps = versionsOf(message).map(stepOf);
    // A post that was deleted before it was saved has left no trace, so play goes on from the chapter before it.
    const isInOrder =
      chapter === previous + 1 ||
      (chapter === previous - 1 && before.deleted) ||
      (chapter === previous && !linkIn(before) && reposts-- > 0) ||
      (chapter === CHAPTERS.length && asked.finish && !linkIn(before ?? { content: '' }));
    const isRepost = chapter === previous && !before.deleted;
    // If it is a repost that was lost in that way, play goes on in the message before it, which then gets ahead of it.
    const reached = message.deleted ? stepsBefore.get(message) : before && stepOf(before);
    return [
      !isInOrder && `chapter ${chapter} after ${previous}`,
      steps.some((step, at) => step < steps[at - 1]) && `chapter ${chapter} went backward: ${steps.join()}`,
      isRepost && steps[0] < reached && `chapter ${chapter} was posted again at an earlier step`,
      message.reactions.some(({ user }) => user === BOT) && 'a ▶️',
    ].filter(Boolean);
  });
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('over many schedules of buttons, deletions, pauses of a day, faults and crashes, each battle is posted once, in order, and never goes backward', async () => {
  // Fewer would make the mean number of edits, checked below, a matter of luck.
  const { numRuns, seed } = schedules(100);
  let edits = 0;
  for (let number = 0; number < numRuns; number++) {
    const run = new Run(`${seed}/${number}`, KNOCKOUT);
    await run.begin({ inLiveView: true, autoplayLeft: 1 });
    for (let action = 0; action < 30; action++) await run.act();
    edits += postsIn(run.channel).flatMap(({ earlier = [] }) => earlier).length;
    await run.seeItThrough();

    const found = {
      ended: Boolean(linkIn(postsIn(run.channel).at(-1))),
      broken: violations(run),
      stored: run.stored.size,
      errors: run.errors,
      mistakes: run.world.mistakes,
    };
    expect(found, `schedule ${number}`).toEqual({
      ended: true,
      broken: [],
      stored: 0,
      errors: [],
      mistakes: [],
    });
    vi.clearAllTimers();
  }
  expect(edits / numRuns).toBeGreaterThan(3);
}, 600_000);
