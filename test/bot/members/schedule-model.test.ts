// A year of Fridays, with faults, crashes, downtime and a second bot on the same store, against the whole bot on a fake clock.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../../bot/durations.js';
import { nextWeeklyTime } from '../../../bot/features/schedule/weekly-time.js';
import { seasonTable } from '../../../bot/members/season.js';
import { NEW_SERVER } from '../../../bot/members/server.js';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { MANAGER, user } from '../../discord/people.js';
import { schedules } from '../../support/arbitraries.js';
import { times } from '../../support/rosters.js';
import { Rig } from '../rig.js';

const FRIDAYS = { day: 'friday', hour: 20, minute: 0, zone: 'Europe/Berlin' };

class Run extends Rig {
  /** Lets some minutes pass from just before `time`, in which anything may fail, and then a calm one. */
  async roughly(time, minutes) {
    vi.setSystemTime(time - MINUTE_MS);
    for (let step = 0; step < 3 * minutes; step++) {
      this.faultPercent = this.pick([0, 10, 30]);
      if (this.dice.roll(8) === 1) this[this.pick(['life', 'other'])] = undefined;
      await vi.advanceTimersByTimeAsync(20_000);
      if (!this.life) await this.boot();
      if (this.hasTwoBots && !this.other) await this.boot('other');
    }
    await this.settle(MINUTE_MS);
  }

  async settle(milliseconds) {
    this.faultPercent = 0;
    await vi.advanceTimersByTimeAsync(2000);
    if (!this.life) await this.boot();
    await vi.advanceTimersByTimeAsync(milliseconds);
  }

  async week(start) {
    [this.hasTwoBots, this.other] = [this.dice.roll(3) === 1, undefined];
    await this.roughly(start - 24 * HOUR_MS, 3);
    const signUp = postsIn(this.channel).findLast((message) => buttonsOf(message).includes('Join'));
    for (const by of times(4, user)) this.world.press(signUp, 'Join', { by });
    await this.settle(30_000);
    await this.roughly(start - 10 * MINUTE_MS, 3);
    await this.roughly(start, 4);
    await this.settle(5 * MINUTE_MS);
  }

  async beDownPast(start) {
    this.life = this.other = undefined;
    vi.setSystemTime(start + HOUR_MS);
    await this.settle(MINUTE_MS);
  }
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('each week of a year opens, reminds, plays and counts exactly once, and one that was missed not at all', async () => {
  // A year is long, so it counts as 100 schedules.
  const { numRuns, seed } = schedules(100);
  for (let number = 0; number < numRuns / 100; number++) {
    vi.setSystemTime(Date.UTC(2027, 0, 4));
    const run = new Run(`${seed}/${number}`);
    const role = run.world.guild.addRole({ mentionable: true });
    await run.boot();
    run.world.command('setup', { ping_role: role }, { by: MANAGER });
    run.world.command(
      'schedule',
      { day: 'friday', time: '20:00', zone: FRIDAYS.zone, format: 'knockout' },
      { by: MANAGER },
    );
    await run.settle(MINUTE_MS);
    let played = 0;

    for (let week = 0; week < 52; week++) {
      const start = nextWeeklyTime(FRIDAYS, Date.now());
      const isMissed = run.dice.roll(10) === 1;
      // The timers of killed bots would pile up, so now and then all is stopped.
      if (week % 3 === 0) [run.life, run.other] = [void vi.clearAllTimers(), undefined];
      const earlier = postsIn(run.channel).length;
      await (isMissed ? run.beDownPast(start) : run.week(start));
      played += Number(!isMissed);

      const posts = postsIn(run.channel).slice(earlier);
      expect(
        {
          pings: posts.filter(({ pinged }) => pinged.includes(role.id)).length,
          stages: posts.filter(({ content }) => content.startsWith('⚔️')).length,
          endings: posts.filter(linkIn).length,
          withJoin: posts.filter((message) => buttonsOf(message).includes('Join')).length,
          counted: seasonTable(run.documents('servers/')[0] ?? NEW_SERVER).at(0)?.entered ?? 0,
          left: [...run.stored.keys()].filter((key) => /^(sign-ups|playbacks)/.test(key)),
          errors: run.errors,
        },
        `year ${number}, week ${week}, two bots: ${run.hasTwoBots}`,
      ).toEqual({
        pings: isMissed ? 0 : 2,
        stages: Number(!isMissed),
        endings: Number(!isMissed),
        withJoin: 0,
        counted: played,
        left: [],
        errors: [],
      });
    }
    vi.clearAllTimers();
  }
}, 900_000);
