import { expect, test } from 'vitest';
import { linkIn, reactToTheEnd, replyTo } from '../discord/audience.js';
import { projectFile } from '../support/files.js';
import { startBot } from './harness.js';

const ENCOUNTER = projectFile('examples/encounter.csv');

test('/odds on an encounter has a button that plays it, to an ending that names the team', async () => {
  const { discord, channel } = await startBot();

  const answer = await replyTo(discord.command('odds', { file: ENCOUNTER }));
  discord.press(answer, 'Play it');
  const last = await reactToTheEnd(discord);

  expect(answer.content).toMatch(/Who wins[^]*Monsters.*%[^]*rounds on average[^]*Chance of dying/);
  expect(last.content).toMatch(/(Party|Monsters)\W* win/);
  expect(channel.messages.filter(linkIn)).toHaveLength(1);
});

test('a button whose party is forgotten says what to do', async () => {
  const { discord, channel } = await startBot();
  const button = { type: 2, style: 1, label: 'Play it', custom_id: 'playit:0123456789ab' };
  const old = discord.addMessage(channel, { components: [{ type: 1, components: [button] }] });

  expect((await replyTo(discord.press(old, 'Play it'))).content).toContain('Attach it to `/session`');
});

test('played live, it closes as an encounter and no free-for-all', async () => {
  const { discord, channel } = await startBot();
  discord.command('session', { characters: ENCOUNTER, live: true });

  await expect
    .poll(() => channel.messages.map(({ content }) => content).join())
    .toContain('The encounter · Round');
});

test('an encounter reads as it should, in rounds that fit a phone', async () => {
  const { discord, channel } = await startBot();
  discord.command('session', { characters: ENCOUNTER, seed: 'readme' });
  const last = await reactToTheEnd(discord);

  const transcript = channel.messages.map(({ content }) => content).join('\n\n---\n');
  await expect(`${transcript.replace(linkIn(last), 'LINK')}\n`).toMatchFileSnapshot(
    '../fixtures/discord/encounter.txt',
  );
  expect(channel.messages[1].content.length).toBeLessThan(600);
});
