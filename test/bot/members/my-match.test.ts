import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../bot/durations.js';
import { seededDice } from '../../../core/dice.js';
import { rollWizard } from '../../../core/wizards/roster/roll-wizard.js';
import { buttonsOf, linkIn, postsIn } from '../../discord/audience.js';
import { GUEST, user } from '../../discord/people.js';
import { times } from '../../support/rosters.js';
import { clockedRig, panelOf } from './actions.js';

async function started(size) {
  const clocked = await clockedRig();
  const { discord, channel, after, open } = clocked;
  const members = times(size, user);
  await after(discord.press(panelOf(await open(members, { format: 'knockout' })), 'Start'), 2000);
  const stage = postsIn(channel).find((message) => buttonsOf(message).includes('My match'));
  async function answers() {
    const presses = members.map((by) => discord.press(stage, 'My match', { by }));
    await after(undefined, 1);
    return presses.map(({ replies }) => replies[0].content);
  }
  return { ...clocked, members, stage, answers };
}

test.for([48, 100])(
  'of %i entrants, each is mentioned in the first list, and each loser in a result, with no file and no ping',
  async (size) => {
    const { channel, discord, after, members } = await started(size);
    const unmentioned = (messages) =>
      members.filter(({ id }) => !messages.some(({ content }) => content.includes(`<@${id}>`)));
    const opening = postsIn(channel).slice(1);
    expect([unmentioned(opening), opening.flatMap(({ files, pinged }) => [...files, ...pinged])]).toEqual([
      [],
      [],
    ]);

    await after(undefined, 20 * MINUTE_MS);

    const losers = postsIn(channel).flatMap(({ content }) =>
      [...content.matchAll(/ beat .*?\(<@(\d+)>/g)].map(([, id]) => id),
    );
    expect([new Set(losers).size, discord.mistakes]).toEqual([size - 1, []]);
  },
);

test.for([5, 40])(
  'with %i entrants, My match never tells of a win or a loss before the channel has shown it',
  async (size) => {
    const { rig, discord, channel, after, members, stage, answers } = await started(size);
    const first = await answers();
    expect(first.filter((answer) => answer.includes('bye'))).toHaveLength(
      2 ** Math.ceil(Math.log2(size)) - size,
    );
    expect((await after(discord.press(stage, 'My match', { by: GUEST }))).content).toContain('not playing');

    while (!postsIn(channel).some(linkIn)) {
      await after(undefined, 2900);
      const told = await answers();
      const shown = postsIn(channel)
        .map(({ content }) => content)
        .join('\n');
      const out = new Set(Array.from(shown.matchAll(/ beat .*?\(<@(\d+)>/g), ([, id]) => id));
      expect(members.map((_, at) => told[at].includes('You finish'))).toEqual(
        members.map(({ id }) => out.has(id)),
      );
      // An opponent who is named is one whom some message has paired them with.
      const pairings = postsIn(channel).flatMap(({ content }) =>
        content.includes('🟦') ? [content] : content.split('\n'),
      );
      for (const [at, answer] of told.entries()) {
        const [opponent = members[at].id] = /(?<=<@)\d+/.exec(answer) ?? [];
        expect(pairings.some((text) => text.includes(opponent) && text.includes(members[at].id))).toBe(true);
      }
    }

    await after(undefined, 5000);
    const last = await answers();
    expect([
      rig.documents('sign-ups/'),
      last.filter((answer) => answer.includes('champion')).length,
      last.filter((answer) => answer.includes('You finish')).length,
    ]).toEqual([[], 1, size - 1]);
  },
);

test('few fields of 48 rolled wizards have two with one first name, and no wizard has two spells of one name', () => {
  const fields = times(200, (field) => times(48, (seat) => rollWizard(seededDice(`${field} ${seat}`))));

  const repeats = (names) => new Set(names).size < names.length;
  expect(fields.filter((field) => repeats(field.map(({ name }) => name.split(' ')[0]))).length).toBeLessThan(
    15,
  );
  expect(
    fields
      .flat()
      .filter(({ attacks, environmentals }) =>
        repeats([...attacks, ...environmentals].map(({ name }) => name)),
      ),
  ).toEqual([]);
});

test('an early match of a large field is told in a line, and My match has its rounds', async () => {
  const { channel, after, answers } = await started(40);
  await after(undefined, 10_000);

  const [results] = postsIn(channel).filter(({ content }) => content.includes(' beat '));
  const withRounds = (await answers()).filter((answer) => answer.includes('After round 1:'));

  expect(results.content.match(/ beat .* in round \d+/g)).toHaveLength(8);
  expect(withRounds).toHaveLength(16);
});
