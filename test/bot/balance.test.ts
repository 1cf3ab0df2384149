import { expect, test } from 'vitest';
import { balanceFile } from '../../core/api/balance.js';
import { attached, replyTo } from '../discord/audience.js';
import { projectFile, textOf } from '../support/files.js';
import { valueOf } from '../support/rosters.js';
import { startBot } from './harness.js';

test('the odds of eight wizards fit one message, and Balance returns their file', async () => {
  const { discord } = await startBot();
  const roster = projectFile('test/cases/balance/eight.csv');

  const answer = await replyTo(discord.command('odds', { file: roster }));
  const balanced = await replyTo(discord.press(answer, 'Balance'));

  expect([answer.files, answer.content]).toEqual([
    [],
    expect.stringMatching(/Field scores[^]*```\n {3}A {2}B[^]*```[^]*Advice/),
  ]);
  expect(textOf(attached(balanced, 'balanced.csv'))).toBe(valueOf(balanceFile(roster)).text);
  expect(balanced.content).toMatch(/before: 28\.7% to 67\.1%[^]*Pyro: HP 30 → \d+/);
});

test('after a restart, Balance says that the file is gone, and what to do', async () => {
  const first = await startBot();
  const answer = await replyTo(
    first.discord.command('odds', { file: projectFile('examples/spreadsheet.csv') }),
  );
  await first.bot.stop();
  const { discord } = await startBot({ discord: first.discord });

  expect((await replyTo(discord.press(answer, 'Balance'))).content).toContain('Give it to `/odds` again');
});
