// Random schedules against the real playback code, on Discord's stand-in without its network, and on a fake clock.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { parseButtonId } from '../../bot/playback/controls.js';
import { buttonsOf, hasOwnArrow, labelOf, postsIn } from '../discord/audience.js';
import { ARROW, GUEST, HOST, user } from '../discord/people.js';
import { BOT } from '../discord/world.js';
import { schedules } from '../support/arbitraries.js';
import { Rig } from './rig.js';
import { ALL_ROUNDS } from './small-game.js';

class Run extends Rig {
  /** What people have asked for, which bounds what may appear. */
  asked = { skips: 0, resumes: 0, finish: false, autoplay: false, faults: false };

  react(message, by = user(this.dice.roll(20))) {
    if (message) this.world.addReaction(this.channel, message, by, ARROW);
  }

  press(message, by) {
    const button =
      message?.components[0] && parseButtonId(this.pick(message.components[0].components).custom_id);
    if (!button || (button.action === 'finish' && this.dice.roll(4) > 1)) return;
    this.asked.autoplay ||= button.action === 'autoplay';
    this.asked.finish ||= button.action === 'finish' && by === HOST;
    this.asked.skips += Number(button.action === 'skip' && by === HOST);
    this.submit({ kind: button.action, cursor: button.cursor, by: { id: by.id, moderates: false } });
  }

  async act() {
    const posts = postsIn(this.channel);
    const newest = posts.at(-1);
    const reactOnNewest = () => this.react(newest);
    await this.pick([
      reactOnNewest,
      reactOnNewest,
      reactOnNewest,
      () => [1, 2, 3].forEach(reactOnNewest),
      () => newest && this.react(this.pick(posts)),
      () => this.press(this.pick([newest, newest, posts.at(-2)]), this.pick([HOST, GUEST])),
      () =>
        this.dice.roll(3) === 1 &&
        (this.asked.resumes++, this.submit({ kind: 'resume', commandId: this.world.newId() })),
      // An outage can outlast a nonce.
      () => (this.world.skewMs += 3_600_000),
      () => {
        this.faultPercent = this.pick([0, 10, 40]);
        this.asked.faults ||= this.faultPercent > 0;
      },
      () =>
        Array.from({ length: this.pick([1, 1, 120]) }, () =>
          this.world.addMessage(this.channel, { author: GUEST }),
        ),
      () =>
        this.pick([
          () => (this.life = undefined),
          () => this.life && (this.life.connected = false),
          () => {},
        ])(),
    ])();
    await vi.advanceTimersByTimeAsync(this.pick([0, 1, 30, 500, 3000]));
    if (this.dice.roll(2) === 1) await this.recover();
  }
}

/** The model: which message may follow which, and what it needs to have been asked for. */
function violations({ channel, asked }) {
  const posts = postsIn(channel);
  const left = { ...asked };
  return posts.flatMap((message, index) => {
    const label = labelOf(message);
    if (index === 0) return label === '1.1' ? [] : [`starts with ${label}`];
    const before = labelOf(posts[index - 1]);
    const battle = Number.parseInt(before);
    const nextBattle = ALL_ROUNDS.find((other) => Number.parseInt(other) === battle + 1) ?? 'end';
    const next = before.endsWith('skip') ? nextBattle : ALL_ROUNDS[ALL_ROUNDS.indexOf(before) + 1];
    const wasAsked =
      before.endsWith('skip') ||
      asked.autoplay ||
      posts[index - 1].reactions.some((reaction) => reaction.user !== BOT);
    const allowed =
      before !== 'end' &&
      ((label === next && wasAsked) ||
        (label === before && left.resumes-- > 0) ||
        // Finish waits for its turn, unless what is ahead of it keeps failing.
        (label === 'end' && asked.finish && (!before.endsWith('skip') || asked.faults)) ||
        ((label === `${battle}.skip` || (label === next && next === nextBattle)) && left.skips-- > 0));
    return allowed ? [] : [`${label} after ${before}`];
  });
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('over many schedules of reactions, buttons, faults and crashes, every round comes once and in order', async () => {
  const { numRuns, seed } = schedules();
  let rounds = 0;
  for (let number = 0; number < numRuns; number++) {
    const schedule = new Run(`${seed}/${number}`);
    const newest = () => postsIn(schedule.channel).at(-1);
    await schedule.begin();
    for (let action = 0; action < 40; action++) await schedule.act();
    await schedule.calmDown(vi.advanceTimersByTimeAsync);
    rounds += postsIn(schedule.channel).length;

    // At rest, no ▶️ is left unanswered, and the newest round can be used.
    const isUsable = (message) =>
      message.reactions.every((reaction) => reaction.user === BOT) && buttonsOf(message)[0] === 'Autoplay';
    expect(labelOf(newest()) === 'end' || isUsable(newest()), `schedule ${number} rests`).toBe(true);
    await schedule.boot();
    await schedule.calmDown(vi.advanceTimersByTimeAsync);
    expect(labelOf(newest()) === 'end' || hasOwnArrow(newest()), `schedule ${number} has its ▶️`).toBe(true);

    for (let presses = 0; presses < ALL_ROUNDS.length && labelOf(newest()) !== 'end'; presses++) {
      schedule.react(newest(), HOST);
      await vi.advanceTimersByTimeAsync(10_000);
    }
    const found = {
      last: labelOf(newest()),
      broken: violations(schedule),
      stored: schedule.stored.size,
      ends: [...new Set(schedule.ends)],
      errors: schedule.errors,
      mistakes: schedule.world.mistakes,
    };
    expect(found, `schedule ${number}`).toEqual({
      last: 'end',
      broken: [],
      stored: 0,
      ends: ['finished'],
      errors: [],
      mistakes: [],
    });
    vi.clearAllTimers();
  }
  // The schedules did real work before they calmed down.
  expect(rounds / numRuns).toBeGreaterThan(5);
}, 600_000);
