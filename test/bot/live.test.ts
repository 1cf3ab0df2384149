import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { liveSteps, roundsInSteps } from '../../bot/games/live-steps.js';
import { playTournament } from '../../core/api/play.js';
import { matchChances } from '../../core/wizards/odds/title.js';
import {
  attached,
  buttonsOf,
  labelOf,
  linkIn,
  NEVER,
  noticesIn,
  postNumber,
  postsIn,
  reactToTheEnd,
  replyTo,
  versionsOf,
} from '../discord/audience.js';
import { HOST } from '../discord/people.js';
import { rateLimited } from '../discord/world.js';
import { DRAWERS, SIX, SIX_SEED } from '../support/draws.js';
import { file, projectFile, read, textOf } from '../support/files.js';
import { localFunctions } from '../support/functions.js';
import { until } from '../support/processes.js';
import { longestName, rosterText, times, valueOf } from '../support/rosters.js';
import { spawnBot, startBot, startDiscord } from './harness.js';
import { watchLive } from './rig.js';
import { ALL_ROUNDS, ROSTER, SEED } from './small-game.js';

const FIELD = read('test/cases/fair/field.txt');
const ending = (channel) => until(() => postsIn(channel).find(linkIn));
const transcriptOf = (channel) =>
  `${channel.messages
    .map((message) => [message.content, ...message.files.map(({ name }) => `[${name}]`)].join('\n'))
    .join('\n\n---\n')
    .replace(/https:\S+/, 'LINK')}\n`;

test('a live knockout leaves what it should, and its steps read as they should', async () => {
  // Slow enough for every win chance to be ready in time.
  const { discord, channel } = await startBot({ timing: { autoplayDelayMs: 60 } });
  discord.command('battle', { file: SIX, format: 'knockout', live: true, seed: SIX_SEED });
  await ending(channel);
  await expect.poll(() => channel.messages.flatMap(buttonsOf)).toEqual([]);

  const final = versionsOf(postsIn(channel).at(-2)).map(({ content }) => content);
  await expect(
    `${transcriptOf(channel)}\n=== The final, step by step\n\n${final.join('\n\n---\n')}\n`,
  ).toMatchFileSnapshot('../fixtures/discord/knockout-live.txt');
});

test('with ▶️, a knockout has a message a round, and nothing tells of a refight or a later pairing before it happens', async () => {
  const { discord, channel } = await startBot();
  discord.command('battle', { file: SIX, format: 'knockout', seed: SIX_SEED });
  const last = await reactToTheEnd(discord);

  const { battles } = valueOf(playTournament(SIX, { format: 'knockout', seed: SIX_SEED }));
  const contents = channel.messages.map(({ content }) => content);
  const firstWith = (pattern) => contents.findIndex((content) => pattern.test(content));
  expect(postsIn(channel)).toHaveLength(
    battles.reduce((sum, { rounds }) => sum + Math.max(1, rounds), 3 + 1),
  );
  expect(firstWith(/second battle/)).toBe(firstWith(/They fight again/) + 1);
  expect(contents[0]).toMatch(/^⚔️ \*\*6 competitors, a knockout of 5 matches\*\*\n/);
  expect(
    contents
      .filter((content) => /Next: the|⚔️ \*\*[QSF]/.test(content))
      .map((content) => /Next: .*|^.*/.exec(content.replace(/[^]*(?=Next:)/, ''))[0]),
  ).toEqual([
    '⚔️ **Quarter-finals**',
    'Next: the semi-finals',
    '⚔️ **Semi-finals**',
    'Next: the final',
    '⚔️ **Final**',
    'Next: the final standings',
  ]);
  expect(last.files.map(({ name }) => name)).toEqual(['summary.txt', 'portrait.png', 'bracket.png']);
});

test.for(['stalemate', 'both fled'].flatMap((draw) => [true, false].map((live) => ({ draw, live }))))(
  'the audience is told what follows each draw by $draw (live: $live)',
  async ({ draw, live }) => {
    const { discord, channel } = await startBot();
    discord.command('battle', {
      file: file(rosterText(4, DRAWERS[draw])),
      format: 'knockout',
      live,
      autoplay: true,
    });
    await ending(channel);

    const match = (prize) => [...(draw === 'stalemate' ? [] : ['🔁', '🔁']), prize];
    expect(transcriptOf(channel).match(/🔁|goes through|takes the title/g)).toEqual([
      ...match('goes through'),
      ...match('goes through'),
      ...match('takes the title'),
    ]);
  },
);

test.for([true, false])(
  'a stage never waits for its title chances, and gets them when they are ready (live: %s)',
  async (live) => {
    let ready;
    const slow = new Promise((resolve) => (ready = resolve));
    const tables = [];
    const jobs = {
      matchChances: (...args) => (
        tables.push(args),
        slow.then(() => ({ ...matchChances(...args), sampled: [{ a: 0, b: 1 }] }))
      ),
    };
    const { discord, channel } = await startBot({ jobs, timing: { autoplayDelayMs: live ? 100 : 60_000 } });
    discord.command('battle', { file: SIX, format: 'knockout', live, seed: SIX_SEED });
    await postNumber(channel, 2);
    const [stage] = postsIn(channel);
    expect(stage.content).not.toContain('Title chances');

    ready();

    await expect
      .poll(() => stage.content)
      .toMatch(
        /Title chances\*\*\nAlder: 58\.0%\nBirch: 32\.8%\nFlint: 3\.8%\n-# Estimated: 1 pairing had to be sampled\.$/,
      );
    await expect.poll(() => [tables.length, buttonsOf(stage)]).toEqual([1, []]);
  },
);

test('a channel plays one live game at once, refuses a further one privately, and a paused one holds no place', async () => {
  const { discord, channel } = await startBot({ timing: { autoplayDelayMs: 60_000 } });
  const start = () => replyTo(discord.command('battle', { file: ROSTER, live: true }));

  const [, refused] = await Promise.all([start(), start()]);
  expect(refused).toMatchObject({ isPrivate: true, content: expect.stringContaining('Another live game') });
  const first = await postNumber(channel, 1);
  discord.press(first, 'Pause');
  await until(() => buttonsOf(first)[0] === 'Continue');

  expect((await start()).content).toContain('plays by itself');
  await postNumber(channel, 2);
  expect((await replyTo(discord.press(first, 'Continue'))).content).toContain('Another live game');
});

test('a deleted live message stops the game with a word, and /resume posts it afresh and plays on', async () => {
  const { discord, channel } = await startBot();
  discord.intercept(
    ({ method, path }) => method === 'PATCH' && path.startsWith('/channels'),
    (proceed) => ((postsIn(channel)[0].deleted = true), proceed()),
  );
  discord.command('battle', { file: ROSTER, seed: SEED, live: true });

  expect((await until(() => noticesIn(channel)[0])).content).toMatch(/has been deleted[^]*\/resume/);
  discord.command('resume');
  await ending(channel);

  expect(postsIn(channel).map((message) => labelOf(versionsOf(message)[0]))).toEqual([
    '1.1',
    '1.1',
    '2.1',
    '3.1',
    'end',
  ]);
});

test.for([true, false])(
  'SIGKILL at an edit (which lands: %s) and a 429 leave each step shown, and none backward',
  async (lands) => {
    const discord = await startDiscord();
    const bot = await spawnBot(discord);
    const isEdit = ({ method, path }) => method === 'PATCH' && path.startsWith('/channels');
    discord.intercept(isEdit, (proceed) => (lands && proceed(), bot.child.kill('SIGKILL'), NEVER));
    discord.intercept(isEdit, () => rateLimited(0.05));
    discord.command('battle', { file: ROSTER, seed: SEED, live: true });
    await bot.ended;

    await startBot({ discord, functions: localFunctions({ folder: join(bot.cwd, '.spellbrawl') }) });
    await ending(discord.channel);

    expect(
      postsIn(discord.channel).flatMap((message) =>
        linkIn(message) ? ['end'] : versionsOf(message).slice(0, -1).map(labelOf),
      ),
    ).toEqual(ALL_ROUNDS);
  },
);

test('a live session is one message, and then its ending', async () => {
  const { discord, channel } = await startBot();
  discord.command('session', {
    characters: projectFile('examples/characters.txt'),
    seed: 'live',
    live: true,
  });
  await ending(channel);

  const steps = versionsOf(postsIn(channel)[0]).map(({ content }) => content);
  expect(postsIn(channel)).toHaveLength(2);
  expect(new Set(steps.slice(0, -1).map((step) => step.split('\n').length)).size).toBe(1);
  expect([steps[0], steps.at(-1)]).toEqual([
    expect.stringMatching(/^\*\*Round 1\*\*[^]*Wren/),
    expect.stringContaining('last one standing'),
  ]);
});

test('a name that the font cannot draw gets its seat in the picture, which the message explains', async () => {
  const { discord, channel } = await startBot();
  const names = ['Zoë <&> דנה', '龍', 'Bo', '🐉 Cy'];
  discord.command('battle', {
    file: file(rosterText(4, DRAWERS.stalemate, (index) => names[index])),
    format: 'knockout',
    live: true,
  });

  const last = await ending(channel);

  expect(last.content.match(/Seat \d is .*/g)).toEqual(['Seat 2 is 龍.', 'Seat 4 is 🐉 Cy.']);
  expect(textOf(attached(last, 'bracket.png').subarray(1, 4))).toBe('PNG');
});

describe('on a fake clock', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());
  const watch = (text, options, jobs) =>
    watchLive(
      valueOf(playTournament(file(text), { seed: 'clock', ...options })),
      vi.advanceTimersByTimeAsync,
      jobs,
    );

  test('a knockout of 30 takes under 20 minutes and about 40 messages, with one request a step and no line that comes or goes', async () => {
    const { rig, minutes } = await watch(FIELD.slice(0, FIELD.indexOf('Name: Entrant 31')), {
      format: 'knockout',
    });
    const posts = postsIn(rig.channel);
    const steps = posts.flatMap(versionsOf);
    const battles = posts.filter(({ content }) => content.startsWith('-#'));

    expect([minutes < 20, posts.length <= 40, rig.world.requests.length]).toEqual([true, true, steps.length]);
    expect(Math.abs(minutes * 20 - (steps.length - 1))).toBeLessThan(1);
    expect(
      new Set(battles.flatMap(({ earlier }) => earlier.map(({ content }) => content.split('\n').length))),
    ).toEqual(new Set([8]));
    expect(new Set(battles.map(({ content }) => content.split('\n').length))).toEqual(new Set([3]));
  });

  test('of 100 with the longest names, only the last five stages are shown round by round, and what does not fit is attached', async () => {
    const { rig } = await watch(
      rosterText(100, 'POW: 8\nDEF: 1\nHP: 3', longestName),
      { format: 'knockout' },
      { matchChances },
    );
    const posts = postsIn(rig.channel);

    expect(
      posts
        .slice(0, 6)
        .map(({ content, files }) => [
          content.split('\n')[0],
          files[0]?.name,
          content.includes('Title chances'),
        ]),
    ).toEqual([
      ['⚔️ **Opening stage**', 'stage.txt', true],
      ['📜 **Opening stage: the results**', 'results.txt', false],
      ['⚔️ **Last 64**', 'stage.txt', true],
      ['📜 **Last 64: the results**', 'results.txt', false],
      ['⚔️ **Last 32**', 'stage.txt', true],
      [expect.stringContaining('Last 32, match 1 of 16'), undefined, false],
    ]);
    expect([posts.length, rig.world.mistakes]).toEqual([4 + 4 + 31 + 1, []]);
  });

  test.for([19, 20, 21, 85, 10_000])(
    'a battle of %i rounds takes 20 steps, of which the first twelve are single rounds',
    (rounds) => {
      const shown = times(
        liveSteps(rounds),
        (step) =>
          roundsInSteps(
            times(rounds, (index) => index + 1),
            { first: step, last: step },
          ).shown,
      );

      expect([shown.length + 1, shown.flat(), shown.slice(0, 12).flat().length]).toEqual([
        20,
        times(rounds, (index) => index + 1),
        12,
      ]);
      expect(shown.every(({ length }) => length > 0)).toBe(true);
    },
  );

  test('a round robin pauses after 31 battles and says so, and after a day Autoplay goes on', async () => {
    const { rig, runner } = await watch(rosterText(9, 'POW: 8\nDEF: 1\nHP: 5'), {});
    const paused = postsIn(rig.channel).at(-1);
    expect([postsIn(rig.channel).length, buttonsOf(paused)[0], paused.content]).toEqual([
      31,
      'Continue',
      expect.stringContaining('after every 31 battles'),
    ]);
    await vi.advanceTimersByTimeAsync(86_400_000);

    void runner.submit({ kind: 'autoplay', by: HOST, cursor: runner.playback.cursor });
    await vi.advanceTimersByTimeAsync(120_000);

    expect([postsIn(rig.channel).length, buttonsOf(paused), paused.content.includes('Paused')]).toEqual([
      36 + 1,
      [],
      false,
    ]);
  });
});
