// What members do, for the tests of their games.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { buttonsOf, formOpenedBy, linkIn, postsIn, replyTo, versionsOf } from '../../discord/audience.js';
import { MODERATOR } from '../../discord/people.js';
import { until } from '../../support/processes.js';
import { Rig } from '../rig.js';

export const endingIn = (channel, number = 1) =>
  until(
    () => postsIn(channel).filter(linkIn)[number - 1],
    () => `an ending after ${JSON.stringify(channel.messages.slice(-2).map(({ content }) => content))}`,
  );
export const withButton = (channel, label) =>
  until(
    () => channel.messages.findLast((message) => buttonsOf(message).includes(label)),
    `a message with ${label}`,
  );
export const wizardIn = ({ content }) => /(?:🧙|with) \*\*(.+?)\*\*/.exec(content)[1];
export const pingsIn = (channel) => channel.messages.flatMap(({ pinged = [] }) => pinged);

export const cardOf = (discord, by) => replyTo(discord.command('wizard', {}, { by }));

/** Opens a form from a member's card, and submits it. Resolves with the answer. */
export async function editWizard(discord, by, label, typed) {
  const form = await formOpenedBy(discord.press(await cardOf(discord, by), label, { by }));
  return replyTo(discord.submit(form, typed));
}

export async function openSignUp(discord, options = {}, where = {}) {
  await replyTo(discord.command('tournament', options, where));
  return withButton(where.channel ?? discord.channel, 'Join');
}

/** A copy keeps the buttons that the message had, as a phone does for a moment. */
export const joinAll = (discord, signUp, members) =>
  Promise.all(members.map((by) => replyTo(discord.press({ ...signUp }, 'Join', { by }))));

/** Plays a tournament in a channel of its own, and finishes it at its first battle. Resolves with the channel, once it is counted. */
export async function quickTournament({ discord, functions }, members, by = MODERATOR, options = {}) {
  const channel = discord.addChannel();
  const signUp = await openSignUp(discord, options, { by, channel });
  await joinAll(discord, signUp, members);
  discord.press(panelOf(signUp), 'Start', { by });
  discord.press({ ...(await withButton(channel, 'Finish')) }, 'Finish', { by });
  await endingIn(channel);
  await until(async () => (await functions.store.list('playbacks/')).length === 0);
  return channel;
}

export async function forgetMe(discord, by) {
  const offer = await replyTo(discord.command('forget', {}, { by }));
  discord.press(offer, 'Delete everything', { by });
  await until(() => offer.content.includes('Deleted'));
}

/** The stored files that hold a text, in their name or their content. */
export function filesHolding({ folder }, text) {
  const holds = (path) => {
    try {
      return (path + readFileSync(join(folder, path), 'utf8')).includes(text);
    } catch {
      // A folder, or a draft that has just been renamed.
      return false;
    }
  };
  return readdirSync(folder, { recursive: true }).filter(holds);
}

/** A bot on the rig, with no lag and no faults, and a way to let time pass. */
export async function calmRig(advanceClock) {
  const rig = Object.assign(new Rig('calm'), { lag: async () => {} });
  await rig.boot();
  const after = async (interaction, milliseconds = 200) => (
    await advanceClock(milliseconds),
    interaction?.replies.at(-1)
  );
  return { rig, discord: rig.world, channel: rig.channel, after };
}

/** A calm rig on a fake clock, which lasts until the test ends. `open` gives a sign-up with those members in it. */
export async function clockedRig() {
  vi.useFakeTimers({ now: Date.UTC(2027, 0, 4, 12) });
  onTestFinished(() => vi.useRealTimers());
  const calm = await calmRig(vi.advanceTimersByTimeAsync);
  const { discord, after } = calm;
  async function open(members, options = {}, where = {}) {
    await after(discord.command('tournament', options, where));
    const signUp = postsIn(where.channel ?? calm.channel).at(-1);
    for (const by of members) await after(discord.press(signUp, 'Join', { by }), 100);
    return signUp;
  }
  /** Kills the bot, and starts another on its store, with these changes to the rig. */
  async function restart(changes = {}, milliseconds = 1000) {
    Object.assign(calm.rig, { life: undefined }, changes);
    await calm.rig.boot();
    await after(undefined, milliseconds);
  }
  /** Plays a tournament to its end, in a channel of its own. */
  async function play(members, where = { by: MODERATOR }) {
    const channel = discord.addChannel();
    await after(
      discord.press(panelOf(await open(members, {}, { ...where, channel })), 'Start', where),
      10 * 60_000,
    );
    return channel;
  }
  /** Sets the wall clock, as a suspend or the operator does. Timers take no notice. */
  const moveClock = (milliseconds) => vi.setSystemTime(Date.now() + milliseconds);
  /** All that an interaction was answered with. */
  const said = async (interaction) => (
    await after(interaction, 1000),
    interaction.replies.map(({ content }) => content).join('\n')
  );
  return { ...calm, said, open, restart, play, moveClock };
}

/** A private message with the Start, Cancel and Remove of a sign-up's Manage panel. It saves a test the presses that lead there. */
export function panelOf(signUp) {
  const [id] = /(?<=signup:join:)\w+/.exec(
    JSON.stringify(versionsOf(signUp).map(({ components }) => components)),
  );
  const components = ['Start', 'Cancel', 'Remove'].map((label) => ({
    label,
    custom_id: `signup:${label.toLowerCase()}:${id}`,
  }));
  return { ...signUp, id: '1', flags: 64, earlier: [], components: [{ type: 1, components }] };
}
