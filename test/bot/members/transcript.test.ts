import { expect, onTestFinished, test, vi } from 'vitest';
import { botJobs } from '../../../bot/games/jobs.js';
import { postsIn, versionsOf } from '../../discord/audience.js';
import { user } from '../../discord/people.js';
import { times } from '../../support/rosters.js';
import { countedSeeds } from '../../support/seeds.js';
import { calmRig, panelOf } from './actions.js';

test('a tournament of 30 reads as it should, and takes under 20 minutes', async () => {
  vi.useFakeTimers({ now: Date.UTC(2027, 0, 1, 20) });
  onTestFinished(() => vi.useRealTimers());
  const { rig, discord, channel, after } = await calmRig(vi.advanceTimersByTimeAsync);
  rig.newSeed = countedSeeds('friday');
  rig.jobs = {
    ...botJobs(),
    bracketPicture: () => ({ png: new Uint8Array(1), unnamed: [] }),
    portraitPicture: () => new Uint8Array(1),
  };
  await after(discord.command('tournament', { name: 'Friday Night Spells' }));
  const [signUp] = postsIn(channel);
  const answers = [];
  for (const by of times(30, user)) answers.push(await after(discord.press(signUp, 'Join', { by }), 3000));
  const open = signUp.content;

  await after(discord.press(panelOf(signUp), 'Start'), 20 * 60_000);
  await after(discord.command('standings', {}, { by: user(7) }));

  const final = versionsOf(postsIn(channel).at(-2)).map(({ content }) => content);
  const messages = channel.messages.map(({ content, files }) =>
    [content, ...files.map(({ name }) => `[${name}]`)].join('\n'),
  );
  const transcript = [
    open,
    `(Only for one member)\n${answers[0].content}`,
    ...messages,
    '=== The final, step by step',
    ...final,
  ].join('\n\n---\n');
  await expect(
    `${transcript.replace(/<@8\d{14}0*(\d+)>/g, '@member$1').replace(/https:[^\s>]+/g, 'LINK')}\n`,
  ).toMatchFileSnapshot('../../fixtures/discord/tournament.txt');
  expect([rig.errors, discord.mistakes, postsIn(channel).length]).toEqual([[], [], 35]);
});
