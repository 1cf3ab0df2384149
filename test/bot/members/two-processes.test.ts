// /forget, when a second process on the same store took the member's id.
import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../bot/durations.js';
import { postsIn } from '../../discord/audience.js';
import { GUEST, user } from '../../discord/people.js';
import { times } from '../../support/rosters.js';
import { clockedRig, panelOf } from './actions.js';

const asGuest = { by: GUEST };

/** The second process hears nothing until it is asked to forget the guest. */
async function twoProcesses() {
  const clocked = await clockedRig();
  const { rig, discord, after } = clocked;
  async function bootOther() {
    await rig.boot('other');
    rig.other.connected = false;
  }
  async function forgetInOther() {
    Object.assign(rig.life, { connected: false });
    Object.assign(rig.other, { connected: true });
    const offer = await after(discord.command('forget', {}, asGuest));
    await after(discord.press(offer, 'Delete everything', asGuest), 1000);
    rig.other = undefined;
    rig.life.connected = true;
    return offer.content;
  }
  return { ...clocked, bootOther, forgetInOther };
}

test('it finds a sign-up that it knew before the member joined', async () => {
  const { rig, discord, after, open, bootOther, forgetInOther } = await twoProcesses();
  const signUp = await open([]);
  await bootOther();
  await after(discord.press(signUp, 'Join', asGuest));

  expect([await forgetInOther(), rig.keysHolding(GUEST.id)]).toEqual([
    expect.stringContaining('Deleted'),
    [],
  ]);
});

test('it finds games that it never knew, and the other process does not write the id back', async () => {
  const { rig, discord, channel, after, open, bootOther, forgetInOther } = await twoProcesses();
  await bootOther();
  await after(discord.command('duel', { opponent: GUEST }));
  await after(discord.press(postsIn(channel).at(-1), 'Accept', asGuest));
  await after(discord.press(panelOf(await open([GUEST, ...times(3, user)])), 'Start'));
  const elsewhere = discord.addChannel();
  await rig.life.playbacks.start(rig.plan({ hostId: GUEST.id, channelId: elsewhere.id }));

  await forgetInOther();
  expect(rig.keysHolding(GUEST.id)).toEqual([]);
  discord.react(postsIn(elsewhere).at(-1), user(1));
  await after(undefined, 10 * MINUTE_MS);

  expect([rig.documents('servers/')[0].tournaments.length, rig.documents('duels/')[0].duels.length]).toEqual([
    1, 1,
  ]);
  expect([postsIn(elsewhere).length, rig.keysHolding(GUEST.id)]).toEqual([2, []]);
});
