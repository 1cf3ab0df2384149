import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as httpRequest } from 'node:http';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import { spawnBot, startDiscord } from '../bot/harness.js';
import { ALL_ROUNDS, ROSTER, SEED } from '../bot/small-game.js';
import { attached, labelsIn, linkIn, reactToTheEnd, replyTo } from '../discord/audience.js';
import { keysIn } from '../support/buckets.js';
import { bundle, deploy } from '../support/deployed.js';
import { file, textOf } from '../support/files.js';
import { runCli } from '../support/processes.js';
import { EVERYTHING } from '../support/programs.js';
import { longestName, rosterText, times } from '../support/rosters.js';
import { startS3 } from '../support/s3-server.js';

const s3 = inject('s3');

test.for(['run', 'results'])('the %s bundle holds no discord.js', (name) => {
  expect(readFileSync(bundle(name), 'utf8')).not.toMatch(/discord\.js|discordjs|discord\.com/i);
});

describe.runIf(s3)('the deployed bundles, on Function URL events and a real S3 server', () => {
  test('carry a whole /battle in UTF-16 from the bot, signed, and a retried run starts one playback', async () => {
    const { bucket, env, run } = await deploy();
    const discord = await startDiscord();
    await spawnBot(discord, { env: { ...env, SPELLBRAWL_RUN_URL: run.url } });
    const upload = new Uint8Array(Buffer.from(`\ufeff${textOf(ROSTER.bytes)}`, 'utf16le'));
    run.loseAnswers = 1;

    discord.command('battle', { file: file(upload), seed: SEED });
    const last = await reactToTheEnd(discord);

    expect([labelsIn(discord.channel), run.invocations]).toEqual([ALL_ROUNDS, 2]);
    expect(await (await fetch(`${linkIn(last)}/summary.txt`)).text()).toBe(
      textOf(attached(last, 'summary.txt')),
    );
    expect(new Uint8Array(await (await fetch(`${linkIn(last)}/roster.txt`)).arrayBuffer())).toEqual(upload);
    await expect.poll(() => keysIn(s3, bucket, 'playbacks/')).toEqual([]);
  });

  test('refuse a wrong signature, which the user hears of as our fault', async () => {
    const { env, run } = await deploy();
    const discord = await startDiscord();
    await spawnBot(discord, {
      env: {
        SPELLBRAWL_RUN_URL: run.url,
        AWS_ENDPOINT_URL: env.AWS_ENDPOINT_URL,
        AWS_SECRET_ACCESS_KEY: 'wrong',
      },
    });

    expect((await replyTo(discord.command('battle', { file: ROSTER }))).content).toContain(
      'Something went wrong',
    );
    expect([run.invocations, (await fetch(`${run.url}battles`, { method: 'POST' })).status]).toEqual([
      0, 403,
    ]);
  });

  test.runIf(EVERYTHING)(
    'answer within 6 MB for the largest roster, with a fresh presigned redirect for its summary',
    async () => {
      const { create, post } = await deploy();
      const spells = times(
        16,
        (index) => `ATT: 1 9 ${longestName(index)}\nENVIRONMENTAL: 0 1 1 ${longestName(index)}`,
      ).join('\n');
      const roster = file(rosterText(100, `POW: 12\nDEF: 15\n${spells}`, longestName));
      const { url, files } = await create('/battles', { roster });

      const redirect = await fetch(files['summary.txt'], { redirect: 'manual' });
      const summary = await fetch(files['summary.txt']);

      expect([
        redirect.status,
        redirect.headers.get('cache-control'),
        redirect.headers.get('location'),
      ]).toEqual([302, 'no-store', expect.stringContaining('X-Amz-Expires=300')]);
      expect([summary.headers.get('content-type'), (await summary.arrayBuffer()).byteLength > 6e6]).toEqual([
        'text/plain; charset=utf-8',
        true,
      ]);
      expect(await (await fetch(url)).text()).toContain('id="replay"');
      for (const name of ['record.json', 'roster.txt', 'battle-4950.txt'])
        expect((await fetch(`${url}/${name}`)).status).toBe(200);
      expect((await (await post('/odds', { roster })).json()).pairs).toHaveLength(4950);
    },
  );

  test.runIf(EVERYTHING)('and for the longest battle, and for two files of 2 MiB', async () => {
    const { create } = await deploy();
    const longest = await create('/battles', {
      roster: file(
        rosterText(2, `POW: 1\nDEF: 1\nHP: 1000000\nENVIRONMENTAL: 100 1 1 ${longestName(9)}`, longestName),
      ),
    });
    const characters = file('Axe,1\nA,x,1,1,Axe\n'.padEnd(MAX_FILE_BYTES, '#'));
    const session = file(
      times(19_000, () => `A,${'<'.repeat(100)},A,1\n`)
        .join('')
        .padEnd(MAX_FILE_BYTES, '#'),
    );
    const widest = await create('/sessions', { characters, session });

    expect(await (await fetch(`${longest.url}/battle-1.txt`)).text()).toMatch(
      /goes on in battle-1-part-2\.txt\n$/,
    );
    expect(await (await fetch(widest.url)).text()).toContain('too large to replay here');
    for (const name of ['record.json', 'session.txt'])
      expect((await fetch(`${widest.url}/${name}`)).status).toBe(200);
  });

  test('stop serving a result that `spellbrawl delete` removed', async () => {
    const { create, env, bucket } = await deploy();
    const { id, url } = await create('/battles', { roster: ROSTER });

    expect(await runCli(['delete', id], { env })).toMatchObject({ status: 0, stderr: '' });
    expect([(await fetch(url)).status, await keysIn(s3, bucket, 'results/')]).toEqual([404, []]);
  });

  test('delete through the run function, for keys that have no rights in S3', async () => {
    const { create, run, bucket } = await deploy();
    const { url } = await create('/battles', { roster: ROSTER });
    const remove = (env) =>
      runCli(['delete', url], { env: { SPELLBRAWL_RUN_URL: run.url, SPELLBRAWL_BUCKET: bucket, ...env } });

    expect(await remove({ AWS_SECRET_ACCESS_KEY: 'wrong' })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^[^\n]*403[^\n]*HomeBotPolicy[^\n]*\n$/),
    });
    expect(await remove()).toMatchObject({ status: 0, stderr: '' });
    expect(await keysIn(s3, bucket, 'results/')).toEqual([]);
    expect(await remove()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('There is no result'),
    });
  });

  test.runIf(EVERYTHING)('show no half result after S3 is killed in the middle of a run', async () => {
    const doomed = await startS3();
    onTestFinished(doomed.kill);
    const written = [];
    const proxy = createServer((request, response) => {
      if (request.url.includes('record.json')) return void doomed.kill().then(() => response.destroy());
      written.push(/results\/\w+\/[\w.]+/.exec(request.url)[0]);
      const onward = httpRequest(
        doomed.endpoint + request.url,
        { method: request.method, headers: request.headers },
        (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      );
      request.pipe(onward.on('error', () => response.destroy()));
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const { post, results, bucket } = await deploy({
      endpoint: doomed.endpoint,
      runEndpoint: `http://127.0.0.1:${proxy.address().port}`,
    });

    const failed = await post('/battles', { roster: ROSTER });
    const whileDown = await fetch(results.url + written[0]);
    doomed.restart();

    expect([failed.status, whileDown.status]).toEqual([503, 503]);
    expect(await keysIn(doomed.endpoint, bucket, 'results/')).toEqual(
      written.slice(0, 2).sort((x, y) => x.localeCompare(y)),
    );
    for (const path of [...written.slice(0, 2), written[0].replace(/\/[\w.]+$/, '')])
      expect((await fetch(results.url + path)).status).toBe(404);
  });
});
