import { HOUR_MS, MINUTE_MS, WEEK_MS } from '../../../bot/durations.js';
import { buttonsOf, postsIn } from '../../discord/audience.js';
import { MANAGER, user } from '../../discord/people.js';
import { times } from '../../support/rosters.js';
import { clockedRig } from './actions.js';

export const FRIDAY = { day: 'friday', time: '8pm', zone: 'Europe/Berlin', name: 'Friday Night Spells' };
export const FIRST_START = Date.UTC(2027, 0, 8, 19);
export const FOUR = times(4, user);

/** A clocked rig whose server has a ping role and a tournament every Friday. */
export async function scheduled(options = {}) {
  const clocked = await clockedRig();
  const { discord, channel, after, said, moveClock } = clocked;
  const role = discord.guild.addRole({ mentionable: true });
  const manage = (command, typed = {}, where = {}) =>
    discord.command(command, typed, { by: MANAGER, ...where });
  const answers = [
    await said(manage('setup', { ping_role: role })),
    await said(manage('schedule', { ...FRIDAY, ...options })),
  ];
  /** Goes to a minute before that time, and lets two pass. */
  const until = (time) => (moveClock(time - MINUTE_MS - Date.now()), after(undefined, 2 * MINUTE_MS));
  const signUp = () => postsIn(channel).findLast((message) => buttonsOf(message).includes('Join'));
  async function join(members, start = FIRST_START) {
    await until(start - 24 * HOUR_MS);
    for (const by of members) await after(discord.press(signUp(), 'Join', { by }));
  }
  async function week(number, members) {
    const start = FIRST_START + number * WEEK_MS;
    await join(members, start);
    await until(start - 10 * MINUTE_MS);
    await after(undefined, 20 * MINUTE_MS);
  }
  const list = () => after(manage('schedule'));
  return { ...clocked, role, answers, manage, until, signUp, join, week, list };
}
