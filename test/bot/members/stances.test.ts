import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../bot/durations.js';
import { readRoster } from '../../../core/api/read.js';
import { duelInStances } from '../../../core/api/stances.js';
import { CIRCLE, stanceOf } from '../../../core/wizards/roster/stances.js';
import { buttonsOf, postsIn, versionsOf } from '../../discord/audience.js';
import { GUEST, HOST } from '../../discord/people.js';
import { BOT } from '../../discord/world.js';
import { projectFile, textOf } from '../../support/files.js';
import { times, valueOf } from '../../support/rosters.js';
import { NO_EXTRAS } from '../rig.js';
import { clockedRig } from './actions.js';

const FIELD = valueOf(readRoster(projectFile('test/cases/fair/field.txt')));

function meanChance(stances) {
  const chances = times(16, (pair) => duelInStances(FIELD.slice(2 * pair, 2 * pair + 2), stances).odds[0]);
  return chances.reduce((sum, chance) => sum + chance) / chances.length;
}

test('each stance beats the next about two times in three, and opposite ones are about even', () => {
  const overNext = CIRCLE.map((stance, at) => meanChance([stance, CIRCLE[(at + 1) % 4]]));
  const overOpposite = [0, 1].map((at) => meanChance([CIRCLE[at], CIRCLE[at + 2]]));

  expect(overNext.map((chance) => Math.round(100 * chance))).toEqual([69, 67, 71, 74]);
  expect(overOpposite.filter((chance) => Math.abs(chance - 0.5) > 0.06)).toEqual([]);
});

async function challenged() {
  const clocked = await clockedRig();
  const { rig, discord, channel, after } = clocked;
  rig.jobs = { ...NO_EXTRAS, duelInStances };
  await after(discord.command('duel', { opponent: GUEST }));
  const fought = () => JSON.parse(textOf([...rig.played.values()].at(-1))).competitors;
  return { ...clocked, challenge: postsIn(channel).at(-1), fought };
}

test('a choice shows nowhere until the duel begins, and then both do, with who read whom and the odds', async () => {
  const { discord, channel, after, said, challenge, fought } = await challenged();
  const before = structuredClone(channel.messages);

  expect(await said(discord.press(challenge, 'Reckless'))).toContain('Your stance is **Reckless**');
  expect(await said(discord.press(challenge, 'Tough'))).toContain('already chosen **Reckless**');
  await after(undefined, MINUTE_MS);
  expect([channel.messages, challenge.content.includes('to win')]).toEqual([before, false]);
  await after(discord.press(challenge, 'Tough', { by: GUEST }), 5000);

  const [first, second] = fought();
  expect([stanceOf(first), stanceOf(second)]).toEqual(['Reckless', 'Tough']);
  expect(challenge.content).toContain(`🟧 Tough beats 🟦 Reckless: ${second.name} outguessed ${first.name}!`);
  expect([challenge.content.match(/% to win/g).length, buttonsOf(challenge)]).toEqual([2, []]);
});

test('whoever only presses Accept fights as they are, and a stance changes no stored wizard', async () => {
  const { rig, discord, after, challenge, fought } = await challenged();
  const [{ wizard: own }] = rig.documents(`members/${HOST.id}`);
  const stance = CIRCLE.find((name) => name !== stanceOf(own));

  await after(discord.press(challenge, stance));
  await after(discord.press(challenge, 'Accept', { by: GUEST }), 5000);

  expect(stanceOf(fought()[0])).toBe(stance);
  expect(rig.documents('members/').map(({ wizard }) => wizard)).toEqual([own, fought()[1]]);
});

test("a challenger who has not chosen gets ten seconds, in which the other's choice stays secret", async () => {
  const { rig, discord, after, said, challenge } = await challenged();

  await after(discord.press(challenge, 'Elusive', { by: GUEST }), 9000);
  const waiting = versionsOf(challenge).at(-1).content;
  expect([rig.played.size, waiting.match(/Elusive/g).length]).toEqual([0, 1]);
  const late = { ...challenge };
  await after(undefined, 2000);

  expect([rig.played.size, await said(discord.press(late, 'Armoured'))]).toEqual([
    1,
    expect.stringContaining('Too late'),
  ]);
});

test('a rematch is a new guess, and shows what each chose last time', async () => {
  const { discord, channel, after, challenge } = await challenged();
  await after(discord.press(challenge, 'Armoured'));
  await after(discord.press(challenge, 'Elusive', { by: GUEST }), 3 * MINUTE_MS);

  await after(discord.press(postsIn(channel).at(-1), 'Rematch', { by: GUEST }));

  const rematch = postsIn(channel).at(-1);
  expect(rematch.content).toContain('Last time: 🟦 Elusive, 🟧 Armoured');
  expect(buttonsOf(rematch)).toEqual([...CIRCLE, 'Accept', 'Decline']);
});

test("in practice, the bot's wizard takes each of the stances in time", async () => {
  const { discord, after, fought } = await challenged();
  const seen = new Set();

  for (let duel = 0; duel < 16; duel++) {
    await after(discord.command('duel', { opponent: BOT }), 3 * MINUTE_MS);
    seen.add(stanceOf(fought()[1]));
  }

  expect(seen).toEqual(new Set(CIRCLE));
});
