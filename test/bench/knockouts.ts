import { install } from '@sinonjs/fake-timers';
import { faceOffOf } from '../../bot/features/picks/messages.js';
import { playTournament } from '../../core/api/play.js';
import { watchLive } from '../bot/rig.js';
import { postsIn } from '../discord/audience.js';
import { user } from '../discord/people.js';
import { file } from '../support/files.js';
import { fairRoster, times, valueOf } from '../support/rosters.js';
import { figure, printTable } from './report.js';

const TRIALS = 20;

export async function benchKnockouts() {
  const clock = install({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'], now: Date.now() });
  const rows = [];
  for (const size of [8, 30, 48, 100]) {
    const [minutes, messages] = [[], []];
    for (let trial = 0; trial < TRIALS; trial++) {
      const record = valueOf(
        playTournament(file(fairRoster(size)), { seed: `bench ${trial}`, format: 'knockout' }),
      );
      const watched = await watchLive(
        record,
        (ms) => clock.tickAsync(ms),
        {},
        { owners: times(size, (seat) => user(seat).id), faceOff: faceOffOf({ id: 'bench' }) },
      );
      minutes.push(watched.minutes);
      messages.push(1 + postsIn(watched.rig.channel).length);
    }
    const mean = (values) =>
      `${figure(values.reduce((sum, value) => sum + value) / TRIALS)} (${figure(Math.min(...values))} to ${figure(Math.max(...values))})`;
    rows.push({ Wizards: size, Minutes: mean(minutes), Messages: mean(messages) });
  }
  clock.uninstall();
  printTable(`A live knockout: the mean of ${TRIALS} seeds, and the range`, rows);
}
