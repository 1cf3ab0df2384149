import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { SCHEDULES } from '../../bot/features/schedule/schedule.js';
import { SERVER_SETTINGS } from '../../bot/members/settings.js';
import { DUEL_LOGS } from '../../bot/members/duel-log.js';
import { NEW_RECORD } from '../../bot/members/own-record.js';
import { NEW_SERVER } from '../../bot/members/server.js';
import { DAMAGED_FOLDER } from '../../functions/store/damaged.js';
import { S3Store } from '../../functions/store/s3.js';
import { spawnBot, startDiscord } from '../bot/harness.js';
import { endingIn, forgetMe, joinAll, openSignUp, withButton, panelOf } from '../bot/members/actions.js';
import { ROSTER } from '../bot/small-game.js';
import { linkIn, readyRound, replyTo } from '../discord/audience.js';
import { GUEST, HOST, MODERATOR, user } from '../discord/people.js';
import { APPLICATION_ID, GUILD_ID } from '../discord/world.js';
import { keysIn } from '../support/buckets.js';
import { deploy } from '../support/deployed.js';
import { file, projectFile, read, ROOT } from '../support/files.js';
import { until } from '../support/processes.js';
import { grantsOf, s3Gate } from './s3-gate.js';
import { templateWith } from './synthesise.js';

const s3 = inject('s3');

let template;
beforeAll(() => {
  template = templateWith();
});

test("the bot's role has every folder that a kind of document names, and no other", () => {
  const inCode = readdirSync(join(ROOT, 'bot'), { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) => /^  folder: '(.*)',$/m.exec(read(join('bot', path)))?.[1] ?? []);

  expect(new Set(grantsOf(template, 'BotRole').map(({ pattern }) => pattern))).toEqual(
    new Set([...inCode, DAMAGED_FOLDER].map((folder) => `${folder}*`)),
  );
});

async function finish(discord, channel, by) {
  discord.press({ ...(await withButton(channel, 'Finish')) }, 'Finish', { by });
  return linkIn(await endingIn(channel));
}

test.runIf(s3)(
  'every command and route works under the policies, which grant nothing that goes unused',
  async () => {
    const gates = await Promise.all(
      ['BotRole', 'RunRole', 'ResultsRole'].map((role) => s3Gate(s3, grantsOf(template, role))),
    );
    const { env, bucket, run, results } = await deploy({
      runEndpoint: gates[1].url,
      resultsEndpoint: gates[2].url,
    });
    const discord = await startDiscord();
    const settings = {
      env: { ...env, AWS_ENDPOINT_URL: gates[0].url, SPELLBRAWL_RUN_URL: run.url, SPELLBRAWL_CONTACT: 'ops' },
    };
    const first = await spawnBot(discord, settings);
    const [battle, session, duel, tournament] = [0, 1, 2, 3].map(() => discord.addChannel());

    discord.command('battle', { file: ROSTER }, { channel: battle });
    discord.command('session', { characters: projectFile('examples/encounter.csv') }, { channel: session });
    await replyTo(discord.command('duel', { opponent: GUEST }, { channel: duel }));
    const signUp = await openSignUp(discord, {}, { by: MODERATOR, channel: tournament });
    await joinAll(discord, signUp, [HOST, GUEST, user(0), user(1)]);
    await Promise.all([readyRound(battle, 1), readyRound(session, 1)]);
    const logs = [(await first.kill('SIGTERM')).stdout];

    const second = await spawnBot(discord, settings);
    discord.press(await withButton(duel, 'Accept'), 'Accept', { by: GUEST });
    discord.press(panelOf(signUp), 'Start', { by: MODERATOR });
    const links = await Promise.all(
      [battle, session, duel, tournament].map((channel) => finish(discord, channel, MODERATOR)),
    );
    await until(async () => (await keysIn(s3, bucket, 'playbacks/')).length === 0);
    expect((await replyTo(discord.command('standings'))).content).toContain('5 points');
    expect((await replyTo(discord.command('odds', { file: ROSTER }))).content).toMatch(/exact/i);
    for (const url of [results.url, `${results.url}privacy`, ...links, `${links[0]}/battle-1.txt`])
      expect([url, (await fetch(url)).status]).toEqual([url, 200]);

    await replyTo(discord.command('duel', {}, { channel: duel }));
    await replyTo(discord.command('setup', { counts: 'moderators' }));
    await replyTo(discord.command('schedule', { day: 'friday', time: '8pm', zone: 'UTC', opens: 1 }));
    // A damaged document, and a server that was left over a week ago.
    const store = new S3Store(bucket, { endpoint: s3 });
    const planted = {
      [`members/${MODERATOR.id}.json`]: '{',
      'settings/77.json': JSON.stringify(SERVER_SETTINGS.empty),
      'schedules/77.json': JSON.stringify(SCHEDULES.empty),
      'duels/77.json': JSON.stringify(DUEL_LOGS.empty),
      'servers/77.json': JSON.stringify(NEW_SERVER),
      [`records/77/${HOST.id}.json`]: JSON.stringify(NEW_RECORD),
      // Its opponent's record has the host in it, which `/forget` must change.
      [`records/${GUILD_ID}/${GUEST.id}.json`]: JSON.stringify({
        ...NEW_RECORD,
        against: { [HOST.id]: { duels: [1, 0, 0], matches: [0, 0, 0] } },
      }),
      'presence/77.json': JSON.stringify({
        format: 2,
        bots: { [APPLICATION_ID]: { since: 1, waitedMs: 8 * 86_400_000 } },
      }),
    };
    for (const [key, text] of Object.entries(planted)) await store.putIfAbsent(key, file(text).bytes);
    for (const by of [HOST, MODERATOR]) await forgetMe(discord, by);
    discord.dispatch('GUILD_DELETE', { id: '77' });

    expect((await fetch(links[0])).status).toBe(404);
    await expect.poll(() => gates.map((gate) => gate.unused())).toEqual([[], [], []]);

    expect([...logs, second.output.stdout].join().match(/"(error|warn)".*/g)).toEqual([
      expect.stringContaining('is damaged'),
    ]);
  },
);
