import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import {
  attached,
  labelsIn,
  labelsOf,
  linkIn,
  postNumber,
  postsIn,
  reactToTheEnd,
  readyRound,
  replyTo,
} from '../discord/audience.js';
import { GUEST, MODERATOR } from '../discord/people.js';
import { APPLICATION_ID, TOKEN } from '../discord/world.js';
import { keysIn, newBucket } from '../support/buckets.js';
import { file, projectFile, read, ROOT, scratchFolder, textOf } from '../support/files.js';
import { runCli, startCli, until } from '../support/processes.js';
import { EVERYTHING } from '../support/programs.js';
import { rosterText } from '../support/rosters.js';
import { spawnBot, startBattle, startDiscord } from './harness.js';
import { ROSTER } from './small-game.js';

const s3 = inject('s3');

async function playWholeBattle(env) {
  const discord = await startDiscord();
  const bot = await spawnBot(discord, { env });
  const command = discord.command('battle', { file: projectFile('examples/wizards.txt'), seed: 'whole' });
  const last = await reactToTheEnd(discord);

  const args = ['battle', join(ROOT, 'examples/wizards.txt'), '--seed', 'whole'];
  const [json, summary] = await Promise.all([runCli([...args, '--json']), runCli([...args, '--quiet'])]);
  expect(labelsIn(discord.channel)).toEqual(labelsOf(JSON.parse(json.stdout)));
  expect(await (await fetch(`${linkIn(last)}/summary.txt`)).text()).toBe(summary.stdout);
  expect(textOf(attached(last, 'summary.txt'))).toBe(summary.stdout);
  expect(textOf(attached(last, 'replay.html'))).toBe(await (await fetch(linkIn(last))).text());
  expect(last.content).toMatch(/opens only on the bot's machine/);
  expect(await replyTo(command, 1)).toMatchObject({
    isPrivate: true,
    content: expect.stringContaining(`||<${linkIn(last)}>||`),
  });
  expect(bot.output.stdout + bot.output.stderr).not.toMatch(/bot-token|interaction-token|"error"/);
  return { bot, id: linkIn(last).split('/').at(-1) };
}

test('/battle goes from the command, through every ▶️, to the bytes of summary.txt, with the disk store', async () => {
  const { bot, id } = await playWholeBattle({});

  expect(readdirSync(join(bot.cwd, '.spellbrawl/results', id))).toEqual([
    'record.json',
    'roster.txt',
    'summary.txt',
  ]);
  await expect.poll(() => readdirSync(join(bot.cwd, '.spellbrawl/playbacks'))).toEqual([]);
});

test.runIf(s3)('and with the S3 store', async () => {
  const bucket = await newBucket(s3);
  const { bot, id } = await playWholeBattle({ SPELLBRAWL_BUCKET: bucket, AWS_ENDPOINT_URL: s3 });

  expect(await keysIn(s3, bucket, 'results/')).toContain(`results/${id}/summary.txt`);
  expect(existsSync(join(bot.cwd, '.spellbrawl'))).toBe(false);
});

test("the image's files, alone in a folder, play /session with its chart and report their health", async () => {
  const cwd = scratchFolder();
  cpSync(join(ROOT, 'dist'), join(cwd, 'app'), { recursive: true });
  const discord = await startDiscord();
  await spawnBot(discord, { cwd, cli: join(cwd, 'app/cli.js'), env: { SPELLBRAWL_HEALTH_FILE: 'healthy' } });

  discord.command('session', {
    characters: projectFile('test/cases/party/characters.txt'),
    session: projectFile('test/cases/party/session.txt'),
  });
  const last = await reactToTheEnd(discord);

  expect(labelsIn(discord.channel)).toEqual(['1.1', '1.2', '1.3', 'end']);
  expect(textOf(attached(last, 'alive.txt'))).toBe(read('test/cases/party/alive.txt'));
  expect(textOf(attached(last, 'chart.png').subarray(1, 4))).toBe('PNG');
  await expect.poll(() => existsSync(join(cwd, 'healthy'))).toBe(true);
});

test('start reads the token from .env, registers the commands, and logs the invite and the local link', async () => {
  const discord = await startDiscord();
  const cwd = scratchFolder({
    '.env': Buffer.from(`\ufeffDISCORD_TOKEN=${TOKEN}\r\nSPELLBRAWL_PORT=0\r\n`, 'utf16le'),
  });
  const bot = startCli(['start'], { cwd, env: { DISCORD_API_URL: discord.apiUrl } });
  onTestFinished(() => bot.kill());

  await bot.says(/open only on this machine[^]*SPELLBRAWL_CONTACT is not set/);
  expect(bot.output.stdout).toContain(
    `client_id=${APPLICATION_ID}&scope=bot+applications.commands&permissions=309238811712`,
  );
  expect(discord.commands.map(({ name }) => name)).toEqual([
    'battle',
    'encounter',
    'session',
    'odds',
    'check',
    'wizard',
    'duel',
    'tournament',
    'standings',
    'schedule',
    'setup',
    'moderate',
    'forget',
    'resume',
    'help',
  ]);
  expect(discord.gateway.identifies[0].intents).toBe((1 << 0) | (1 << 10) | (1 << 13));
});

test('a wrong token gets one clear line', async () => {
  const discord = await startDiscord();
  const env = { DISCORD_TOKEN: 'not.the.right-token', DISCORD_API_URL: discord.apiUrl, SPELLBRAWL_PORT: '0' };

  expect(await runCli(['bot'], { env })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^Discord does not accept DISCORD_TOKEN\.[^\n]*\n$/),
  });
});

test("the run function is not on the bot's port", async () => {
  const bot = await spawnBot(await startDiscord());
  const [url] = await bot.says(/http:\/\/127\.0\.0\.1:\d+/);

  expect((await fetch(`${url}/battles`, { method: 'POST' })).status).toBe(404);
});

test.runIf(EVERYTHING)(
  "another's round and reply come while one user's heaviest odds are still being worked out",
  async () => {
    const discord = await startDiscord();
    await spawnBot(discord);
    const first = await startBattle(discord);
    const [busy, other] = [discord.addChannel(), discord.addChannel()];

    const odds = discord.command(
      'odds',
      { file: file(rosterText(100, 'POW: 12\nDEF: 15\nHP: 300')) },
      { channel: busy },
    );
    discord.command(
      'battle',
      { file: file(rosterText(100, 'POW: 12\nDEF: 15\nHP: 800')) },
      { channel: busy, by: MODERATOR },
    );
    await until(() => discord.downloads.length === 3);
    discord.react(first);
    const command = discord.command('battle', { file: ROSTER }, { by: GUEST, channel: other });
    await postNumber(discord.channel, 2);
    await until(() => command.answer);

    expect(odds.replies[0].thinking).toBe(true);
    await Promise.all([readyRound(other, 1), readyRound(busy, 1), replyTo(odds)]);
    expect(postsIn(busy)[0].content).toContain('Battle 1 of 4950');
  },
);
