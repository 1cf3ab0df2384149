// Random schedules of members' games and /forget, with faults and crashes, against the whole bot on a fake clock.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { buttonsOf, postsIn } from '../../discord/audience.js';
import { MODERATOR, user } from '../../discord/people.js';
import { BOT } from '../../discord/world.js';
import { schedules } from '../../support/arbitraries.js';
import { times } from '../../support/rosters.js';
import { Rig } from '../rig.js';
import { panelOf } from './actions.js';

class Run extends Rig {
  /** Whoever has been forgotten does nothing more, and is challenged no more. */
  members = times(6, (number) => ({ ...user(number), offers: [] }));
  forgotten = [];
  leaks = [];

  tap(label, by, instead = (message) => [message, label]) {
    const message = postsIn(this.channel).findLast((one) => buttonsOf(one).includes(label));
    if (message) this.world.press(...instead(message), { by });
  }

  /** Presses Delete everything on a message of its own, which then says whether it was done. */
  forget(member) {
    const components = [{ type: 1, components: [{ label: 'Delete everything', custom_id: 'forget:all' }] }];
    const offer = {
      id: this.world.newId(),
      channel_id: this.channel.id,
      content: '',
      files: [],
      reactions: [],
      components,
    };
    member.offers.push(offer);
    this.world.press(offer, 'Delete everything', { by: member });
    // From here on they only press that again, so that "does nothing more" holds whenever it finishes.
    member.isLeaving = true;
  }

  async act() {
    const staying = this.members.filter(({ isLeaving }) => !isLeaving);
    const [by, other] = times(2, () => this.pick([MODERATOR, ...staying]));
    const leaver = this.pick(this.members);
    this.pick([
      () => this.world.command('tournament', {}, { by }),
      ...times(5, () => () => this.tap('Join', by)),
      () => this.tap('Join', MODERATOR, (signUp) => [panelOf(signUp), 'Start']),
      () => this.world.command('duel', this.pick([{}, { opponent: other }, { opponent: BOT }]), { by }),
      () => this.tap(this.pick(['Accept', 'Accept', 'Rematch', 'Finish', 'Back blue', 'Back blue']), by),
      () => this.dice.roll(2) === 1 && !this.forgotten.includes(leaver) && this.forget(leaver),
      () => (this.faultPercent = this.pick([0, 0, 5, 25])),
      () => this.dice.roll(3) === 1 && (this.life = undefined),
    ])();
    await this.pass(this.pick([0, 0, 1, 30, 500, 3000, 12_000]));
    if (this.dice.roll(2) === 1) await this.recover();
  }

  async pass(milliseconds) {
    await vi.advanceTimersByTimeAsync(milliseconds);
    this.forgotten = this.members.filter(({ offers }) =>
      offers.some(({ content }) => content.includes('Deleted')),
    );
    this.leaks.push(...this.forgotten.flatMap(({ id }) => this.keysHolding(id)));
  }
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('once /forget has finished, and the member does nothing more, no stored byte holds their id', async () => {
  // Each of these takes longer than a schedule of the other models.
  const { numRuns, seed } = schedules(15);
  const seen = { forgotten: 0, counted: 0 };
  for (let number = 0; number < numRuns; number++) {
    const run = new Run(`${seed}/${number}`);
    await run.boot();
    run.world.command('tournament');
    await run.pass(5000);
    for (let action = 0; action < 70; action++) await run.act();
    await run.calmDown((milliseconds) => run.pass(milliseconds));
    const leaving = run.members.filter(({ isLeaving }) => isLeaving);
    for (const member of leaving) run.forget(member);
    await run.pass(60_000);

    expect({ leaks: [...new Set(run.leaks)], forgotten: run.forgotten.length }, `schedule ${number}`).toEqual(
      { leaks: [], forgotten: leaving.length },
    );
    seen.forgotten += leaving.length;
    seen.counted += run.documents('servers/').filter(({ tournaments }) => tournaments.length > 0).length;
    vi.clearAllTimers();
  }
  expect([seen.forgotten > numRuns, seen.counted > numRuns / 5]).toEqual([true, true]);
}, 900_000);
