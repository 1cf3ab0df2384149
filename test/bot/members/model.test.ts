// Random schedules of a sign-up, its start and its tournament, against the whole bot on a fake clock.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { isSignUpOpen } from '../../../bot/features/tournaments/sign-up.js';
import { seasonTable } from '../../../bot/members/season.js';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { HOST, MODERATOR, user } from '../../discord/people.js';
import { schedules } from '../../support/arbitraries.js';
import { textOf } from '../../support/files.js';
import { times } from '../../support/rosters.js';
import { Rig } from '../rig.js';
import { panelOf } from './actions.js';

const MEMBERS = times(7, user);

class Run extends Rig {
  /** Every press that could change who plays, in order. */
  presses = [];

  tap(label, by) {
    return this.world.press(['Join', 'Leave'].includes(label) ? this.signUp : panelOf(this.signUp), label, {
      by,
    });
  }

  async act() {
    const member = this.pick(MEMBERS);
    const rarely =
      (action, odds = 4) =>
      () =>
        this.dice.roll(odds) === 1 && action();
    const tapAs = (label) => () => this.presses.push({ member, label, interaction: this.tap(label, member) });
    const menu = {
      ...this.signUp,
      components: [
        { components: [{ custom_id: panelOf(this.signUp).components[0].components.at(-1).custom_id }] },
      ],
    };
    this.pick([
      ...times(5, () => tapAs('Join')),
      tapAs('Leave'),
      rarely(() =>
        this.presses.push({
          member,
          label: 'Remove',
          interaction: this.world.pickMembers({ ...menu, id: '1' }, [member]),
        }),
      ),
      rarely(() => this.tap('Start', HOST), 2),
      rarely(() => [HOST, MODERATOR].forEach((by) => this.tap('Start', by))),
      rarely(() => this.tap('Cancel', HOST), 12),
      rarely(() => {
        const playing = postsIn(this.channel).findLast((message) => buttonsOf(message).includes('Finish'));
        return playing && this.world.press(playing, 'Finish');
      }),
      () => (this.faultPercent = this.pick([0, 5, 25])),
      rarely(() => (this.life = undefined), 2),
      // An outage can outlast a nonce.
      rarely(() => (this.world.skewMs += 4 * 60_000)),
    ])();
    await vi.advanceTimersByTimeAsync(this.pick([0, 0, 1, 30, 500, 3000, 12_000]));
    if (this.dice.roll(2) === 1) await this.recover();
  }

  document(folder) {
    const [, stored] = [...this.stored].find(([key]) => key.startsWith(folder)) ?? [];
    return stored && JSON.parse(textOf(stored.bytes));
  }

  /** True or false if the member was surely told where they stand, and undefined if it is open to doubt. */
  wasToldIn(member) {
    const own = this.presses.filter((press) => press.member === member && press.interaction.answer);
    const said = ({ interaction, label }) =>
      (label === 'Remove' ? interaction.message.content : interaction.replies.at(-1)?.content) ?? '';
    const verdicts = own
      .map((press) => {
        if (/You are in|your wizard plays|plays, since/.test(said(press))) return true;
        return /not in this|is removed|had not joined|Too late|been removed/.test(said(press))
          ? false
          : /is closed/.test(said(press))
            ? 'nothing'
            : undefined;
      })
      .filter((verdict) => verdict !== 'nothing');
    // Two presses of one member can cross, so only answers that all agree settle it.
    return verdicts.every((verdict) => verdict === verdicts[0])
      ? verdicts.length > 0
        ? verdicts[0]
        : false
      : undefined;
  }
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('over many schedules of taps, timers, faults and crashes, there is one tournament or a word why not, of those who were told that they are in, counted once', async () => {
  const { numRuns, seed } = schedules();
  const seen = { played: 0, counted: 0, cancelled: 0, settled: 0 };
  for (let number = 0; number < numRuns; number++) {
    const run = new Run(`${seed}/${number}`);
    await run.boot();
    run.world.command('tournament', run.pick([{}, { starts_in: 1 }]));
    await vi.advanceTimersByTimeAsync(10_000);
    run.signUp = { ...postsIn(run.channel)[0] };
    for (let action = 0; action < 45; action++) await run.act();
    await run.calmDown(vi.advanceTimersByTimeAsync);
    const waiting = run.document('sign-ups/');
    const [message] = postsIn(run.channel);
    const wasRight =
      !waiting || !isSignUpOpen(waiting) || message.content.includes(`**${waiting.entrants.length} joined`);
    run.tap(waiting?.entrants.length < 2 ? 'Cancel' : 'Start', HOST);
    await run.calmDown(vi.advanceTimersByTimeAsync);
    // Time for the face-offs.
    await vi.advanceTimersByTimeAsync(120_000);

    const posts = postsIn(run.channel);
    const endings = posts.filter(linkIn);
    const isPlayed = message.content.includes('it has started');
    const server = run.document('servers/');
    const players = isPlayed ? JSON.parse(textOf(run.played.get(linkIn(endings[0])))).competitors.length : 0;
    const rows = server ? seasonTable(server) : [];
    const told = MEMBERS.map((member) => run.wasToldIn(member));
    // The table lists the players of a tournament that counts.
    const wronglyTold = MEMBERS.filter(
      ({ id }, at) => players >= 3 && told[at] === !rows.some(({ owner }) => owner === id),
    );
    const openings = posts.map(({ content }) => /^⚔️.*/.exec(content)?.[0]).filter(Boolean);

    expect(
      {
        wasRight,
        isExplained: isPlayed || /ancelled/.test(message.content),
        endings: endings.length,
        stagesOpenedTwice: openings.length - new Set(openings).size,
        latest: server?.tournaments.length ?? 0,
        entered: rows.map((row) => row.entered),
        wronglyTold,
        isWithinBounds:
          !isPlayed ||
          (told.filter((one) => one === true).length <= players &&
            players <= told.filter((one) => one !== false).length),
        left: [...run.stored.keys()].filter((key) => /^(sign-ups|playbacks)/.test(key)),
        errors: run.errors.filter((line) => !line.includes('A command failed')),
        mistakes: run.world.mistakes.filter((mistake) => !mistake.includes('Unknown interaction')),
      },
      `schedule ${number}`,
    ).toEqual({
      wasRight: true,
      isExplained: true,
      endings: Number(isPlayed),
      stagesOpenedTwice: 0,
      latest: Number(isPlayed),
      entered: times(players >= 3 ? players : 0, () => 1),
      wronglyTold: [],
      isWithinBounds: true,
      left: [],
      errors: [],
      mistakes: [],
    });
    seen.played += Number(isPlayed);
    seen.counted += Number(players >= 3);
    seen.cancelled += Number(!isPlayed);
    seen.settled += told.filter((one) => one !== undefined).length;
    vi.clearAllTimers();
  }
  // The schedules reached each kind of end.
  expect([
    seen.played > numRuns / 2,
    seen.counted > numRuns / 10,
    seen.cancelled > numRuns / 50,
    seen.settled > 3 * numRuns,
  ]).toEqual(times(4, () => true));
}, 900_000);
