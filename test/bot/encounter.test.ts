import { expect, test } from 'vitest';
import { attached, linkIn, postsIn, reactToTheEnd, replyTo } from '../discord/audience.js';
import { file, projectFile, read, textOf } from '../support/files.js';
import { until } from '../support/processes.js';
import { times } from '../support/rosters.js';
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

test('a fifth-edition encounter gets its odds in one message, and Play it plays that fight', async () => {
  const { discord, channel } = await startBot();

  const answer = await replyTo(discord.command('odds', { file: ENCOUNTER, rules: '5e' }));
  discord.press(answer, 'Play it');
  const last = await reactToTheEnd(discord);

  expect([attached(answer, 'odds.txt'), answer.content]).toEqual([
    undefined,
    expect.stringMatching(/^### An even fight\nParty wins[^]*gangs up[^]*With 4 Goblins[^]*Fifth-edition/),
  ]);
  expect([channel.messages[1].content, textOf(attached(last, 'fight.txt'))]).toEqual([
    expect.stringContaining('Fifth-edition'),
    expect.stringContaining('Round 1\n'),
  ]);
});

test('the odds of a crowd with long names still fit one message', async () => {
  const { discord } = await startBot();
  const rows = times(12, (at) => `${'Long name '.repeat(9)}${at},9,9,d6,2,${'Team '.repeat(19)}${at % 6},2`);

  const answer = await replyTo(
    discord.command('odds', { file: file(`Name,HP,AC,Damage,Attacks,Team,Count\n${rows.join('\n')}`) }),
  );

  expect([attached(answer, 'odds.txt'), answer.content]).toEqual([
    undefined,
    expect.stringContaining('Margin of error'),
  ]);
});

test('a fight from a form keeps its options, and reads as its transcript does', async () => {
  const { discord, channel } = await startBot();
  const command = discord.command('session', { targets: 'weakest', seed: '3' });
  await until(() => command.answer);

  discord.submit(command, { characters: read('examples/ambush.txt') });
  const last = await reactToTheEnd(discord);

  const transcript = postsIn(channel)
    .map(({ content }) => content)
    .join('\n\n---\n\n');
  await expect(`${transcript.replace(linkIn(last), 'LINK')}\n`).toMatchFileSnapshot(
    '../fixtures/discord/fight.txt',
  );
});
