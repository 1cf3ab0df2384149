// The private panel behind a sign-up's Manage button.
import { expect, test } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../../bot/durations.js';
import { attached, buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { GUEST, MANAGER, user } from '../../discord/people.js';
import { textOf } from '../../support/files.js';
import { times } from '../../support/rosters.js';
import { clockedRig } from './actions.js';

async function managing(entrants, options) {
  const clocked = await clockedRig();
  const { discord, after, open } = clocked;
  const signUp = await open(times(entrants, user), options);
  const panel = await after(discord.press(signUp, 'Manage'), 4000);
  async function edit(typed) {
    const form = discord.press(panel, 'Edit');
    await after(form);
    return after(discord.submit(form, typed), 4000);
  }
  return { ...clocked, signUp, panel, edit };
}

test('Manage is for the host and moderators, and can start it too', async () => {
  const { discord, channel, after, said, signUp, panel } = await managing(2);
  expect([buttonsOf(signUp), panel.isPrivate, buttonsOf(panel)]).toEqual([
    ['Join', 'Leave', 'Start', 'Manage'],
    true,
    ['Start', 'Edit', 'Remove', 'Cancel'],
  ]);
  expect([
    await said(discord.press(signUp, 'Manage', { by: GUEST })),
    await said(discord.press(signUp, 'Manage', { by: MANAGER })),
  ]).toEqual([expect.stringContaining('Only the host'), panel.content]);

  await after(discord.press(panel, 'Start'), 5 * MINUTE_MS);

  expect([buttonsOf(panel), postsIn(channel).filter(linkIn).length]).toEqual([[], 1]);
});

test("the panel shows every entrant's wizard and spells, page by page and in one file", async () => {
  const { rig, discord, after, panel } = await managing(25);
  const pages = [panel.content];
  while (buttonsOf(panel).includes('Next'))
    await after(discord.press(panel, 'Next')).then(() => pages.push(panel.content));

  const names = rig
    .documents('members/')
    .flatMap(({ wizard }) => [wizard, ...wizard.attacks].map(({ name }) => name));
  for (const text of [pages.join(), textOf(attached(panel, 'entrants.txt'))])
    expect(names.filter((name) => !text.includes(name))).toEqual([]);
  expect([pages.length, new Set(pages.join().match(/<@\d+>/g)).size]).toEqual([3, 25]);
});

test('Edit changes the name and the time, and keeps the entrants', async () => {
  const { channel, after, signUp, edit } = await managing(3, { name: 'Fridya', starts_in: 5 });

  await edit({ name: 'Friday', starts_in: '2h' });
  await edit({ name: 'Friday cup' });
  await after(undefined, HOUR_MS);
  expect(signUp.content).toMatch(/Friday cup[^]*It starts <t[^]*3 joined/);

  await after(undefined, 65 * MINUTE_MS);
  expect(postsIn(channel).find(linkIn).content).toContain('wins Friday cup');
});

test.for([{ name: 'Shit cup' }, { name: 'New', starts_in: 'tomorrow' }])(
  'an edit to %j is refused, changes nothing, and can be fixed',
  async (typed) => {
    const { signUp, edit } = await managing(2, { name: 'Cup' });

    expect([buttonsOf(await edit(typed)), signUp.content]).toEqual([
      ['Fix it'],
      expect.stringContaining('**Cup**'),
    ]);
  },
);

test('Cancel asks first, and then pings all hundred entrants once', async () => {
  const { rig, discord, channel, after, signUp, panel } = await managing(100);

  const question = await after(discord.press(panel, 'Cancel'), 5000);
  expect(buttonsOf(signUp)).toContain('Join');
  await after(discord.press(question, 'Confirm'), MINUTE_MS);

  const pinged = postsIn(channel).flatMap((message) => message.pinged);
  expect([pinged.length, new Set(pinged).size, rig.documents('sign-ups/'), discord.mistakes]).toEqual([
    100,
    100,
    [],
    [],
  ]);
});
