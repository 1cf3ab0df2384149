import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { PermissionFlagsBits as Can, REST } from 'discord.js';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { checkChannel } from '../../cli/doctor/channel-checks.js';
import { Checklist } from '../../cli/doctor/checklist.js';
import { checkDiscord } from '../../cli/doctor/discord-checks.js';
import { checkNode } from '../../cli/doctor/local-checks.js';
import { checkStore } from '../../cli/doctor/store-checks.js';
import { DiskStore } from '../../functions/store/disk.js';
import { S3Store } from '../../functions/store/s3.js';
import { checkDeployment } from '../../infra/check-deployment.js';
import { spawnBot, startBot, startDiscord } from '../bot/harness.js';
import { INVITED_PERMISSIONS, TOKEN } from '../discord/world.js';
import { keysIn, newBucket } from '../support/buckets.js';
import { deploy } from '../support/deployed.js';
import { scratchFolder } from '../support/files.js';
import { runCli, startCli, until } from '../support/processes.js';

const s3 = inject('s3');
const failuresIn = (checks) => checks.filter(({ ok }) => !ok).map(({ name, detail }) => `${name}: ${detail}`);

/** What fails when one group of checks is run in this process. */
async function failuresOf(run) {
  const list = new Checklist();
  await run(list);
  return failuresIn(list.results);
}

async function runDoctor(env, args = [], cwd = scratchFolder()) {
  const { status, stdout } = await runCli(['doctor', '--json', ...args], {
    cwd,
    env: { SPELLBRAWL_PORT: '0', ...env },
  });
  return { status, stdout, checks: JSON.parse(stdout).checks };
}

const restOf = (discord, token = TOKEN) => new REST({ api: discord.apiUrl, retries: 0 }).setToken(token);
const envOf = (discord) => ({ DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.apiUrl });

test("beside a live bot every check passes, through the bot's own port, and nothing is left behind", async () => {
  const discord = await startDiscord();
  const bot = await spawnBot(discord);
  const [, port] = await bot.says(/127\.0\.0\.1:(\d+)\) open only/);
  const before = readdirSync(bot.cwd, { recursive: true });

  const { status, checks } = await runDoctor(
    { ...envOf(discord), SPELLBRAWL_PORT: port },
    ['--channel', discord.channel.id],
    bot.cwd,
  );

  expect([status, failuresIn(checks), checks.length]).toEqual([0, [], 20]);
  expect([
    readdirSync(bot.cwd, { recursive: true }),
    discord.channel.messages.map(({ deleted }) => deleted),
    discord.gateway.identifies.length,
  ]).toEqual([before, [true], 1]);
});

/** A doctor whose post Discord has taken, but does not answer until `answer` is called. */
async function interruptedDoctor() {
  const discord = Object.assign(await startDiscord(), { commands: [] });
  let answer;
  discord.intercept(
    ({ method }) => method === 'POST',
    async (proceed) => {
      const response = await proceed();
      await new Promise((resolve) => (answer = resolve));
      return response;
    },
  );
  const cwd = scratchFolder();
  const doctor = startCli(['doctor', '--channel', discord.channel.id], {
    cwd,
    env: { ...envOf(discord), SPELLBRAWL_PORT: '0' },
  });
  await until(() => answer);
  doctor.child.kill('SIGINT');
  await doctor.says(/press Ctrl-C again/);
  return { discord, doctor, cwd, answer };
}

test('after Ctrl-C, even when npm passes it on a second time, nothing is left behind', async () => {
  const { discord, doctor, cwd, answer } = await interruptedDoctor();

  doctor.child.kill('SIGINT');
  answer();
  await doctor.ended;

  expect([discord.channel.messages.map(({ deleted }) => deleted), readdirSync(cwd)]).toEqual([[true], []]);
});

test('a second Ctrl-C stops it at once', async () => {
  const { doctor, answer } = await interruptedDoctor();
  onTestFinished(answer);

  const presses = setInterval(() => doctor.child.kill('SIGINT'), 200);
  const { status, stdout } = await doctor.ended;
  clearInterval(presses);

  expect([status, stdout]).toEqual([130, '']);
});

test('with no token it says so in a line, and still checks the rest', async () => {
  const { status, stdout } = await runCli(['doctor'], { env: { SPELLBRAWL_PORT: '0' } });

  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(
      /\nFAIL {2}Discord token: DISCORD_TOKEN is not set[^]*\nok {4}Public link[^]*1 check failed/,
    ),
  ]);
});

test('a wrong setting is the last check, and no secret is printed, even from an address', async () => {
  const wrong = await runDoctor({ DISCORD_TOKEN: TOKEN, SPELLBRAWL_PORT: 'eighty' });
  const hidden = await runDoctor({
    DISCORD_TOKEN: TOKEN,
    DISCORD_API_URL: 'http://127.0.0.1:9',
    SPELLBRAWL_PUBLIC_URL: `http://me:hunter2@127.0.0.1:9/${TOKEN}`,
  });

  expect(wrong.checks.at(-1)).toMatchObject({
    name: 'Settings',
    ok: false,
    detail: expect.stringContaining('SPELLBRAWL_PORT is no port'),
  });
  expect(failuresIn(hidden.checks)).toEqual([
    expect.stringMatching(/^Discord token: .*DISCORD_API_URL/),
    expect.stringMatching(/^Public link: .*SPELLBRAWL_PUBLIC_URL/),
  ]);
  expect(wrong.stdout + hidden.stdout).not.toMatch(/hunter2|bot-token/);
});

test.for([
  ['20.18.3', false, 'older than 20.19'],
  ['20.19.0', true, 'Install Node 24'],
  ['24.1.0', true, '24.1.0'],
])('Node %s passes: %s', async ([version, ok, says]) => {
  const list = new Checklist();
  await checkNode(list, version);

  expect(list.results).toEqual([{ name: 'Node', ok, detail: expect.stringContaining(says) }]);
});

const COMMANDS = [{ name: 'odds', options: [{ name: 'file', type: 11 }] }];
const defaults = (discord) => discord.application.integration_types_config[0].oauth2_install_params;

test.for([
  [
    (discord) => defaults(discord).scopes.pop(),
    /install settings: Add App installs the commands without the bot/,
  ],
  [
    (discord) => (defaults(discord).permissions = String(INVITED_PERMISSIONS & ~Can.Connect)),
    /does not ask for Connect\./,
  ],
  [(discord) => (discord.application.integration_types_config[1] = {}), /Guild Install alone/],
  [
    (discord) => (discord.application.interactions_endpoint_url = 'https://brawl.example'),
    /empty Interactions Endpoint URL/,
  ],
  [(discord) => (discord.application.bot_require_code_grant = true), /Code Grant/],
  [(discord) => (discord.commands = []), /commands: No commands are registered.*npm start/],
  [(discord) => (discord.commands = [{ name: 'odds' }, { name: 'old' }]), /\/odds and \/old\. Restart/],
])('a fault in the application is named with its fix: %#', async ([spoil, says]) => {
  const discord = Object.assign(await startDiscord(), { commands: COMMANDS });
  spoil(discord);

  expect(await failuresOf((list) => checkDiscord(list, restOf(discord), COMMANDS))).toEqual([
    expect.stringMatching(says),
  ]);
});

test('a wrong token is told where to get another', async () => {
  const discord = await startDiscord();

  expect(await failuresOf((list) => checkDiscord(list, restOf(discord, 'wrong'), COMMANDS))).toEqual([
    expect.stringMatching(/^Discord token: .*Reset Token/),
  ]);
});

test.for([
  {
    fault: 'ignores its condition',
    says: 'ignores If-Match on a delete',
    remove: (store, key) => store.delete(key),
  },
  {
    fault: 'is refused',
    says: '/forget cannot work',
    remove: () => Promise.reject(new Error('NotImplemented')),
  },
])('a conditional delete that $fault is named, and nothing is left behind', async ({ says, remove }) => {
  const store = new DiskStore(scratchFolder());
  store.deleteIfUnchanged = (key) => remove(store, key);

  expect(await failuresOf((list) => checkStore(list, store, {}))).toEqual([expect.stringContaining(says)]);
  expect(await store.list('damaged/')).toEqual([]);
});

test("one of the bot's folders that cannot be read is named", async () => {
  const store = new DiskStore(scratchFolder({ members: 'a file in place of the folder' }));

  expect(await failuresOf((list) => checkStore(list, store, {}))).toEqual([
    expect.stringMatching(/^Store folders: .*members/),
  ]);
});

const without = (bit) => (discord) => (discord.channel.permissions &= ~bit);
const refusing = (verb) => (discord) =>
  discord.intercept(
    ({ method }) => method === verb,
    () => ({ status: 403, json: { code: 50013, message: 'Missing Permissions' } }),
  );

test.for([
  [(discord) => discord.channels.clear(), /^Channel post: .*Copy Channel ID/, 0],
  [(discord) => (discord.channel.hasBot = false), /^Channel post: .*invite link/, 0],
  [without(Can.SendMessages), /^Channel post: .*Send Messages/, 0],
  [(discord) => (discord.refuses.files = true), /^Channel post: .*without its file/, 0],
  [without(Can.ReadMessageHistory), /^Channel post: .*Read Message History/, 0],
  [
    (discord) =>
      discord.intercept(
        ({ method }) => method === 'POST',
        (proceed, { body }) => (delete body.enforce_nonce, proceed()),
        2,
      ),
    /^Channel repeat: .*second message/,
    0,
  ],
  [refusing('PATCH'), /^Channel edit: /, 0],
  [without(Can.AddReactions), /^Channel reaction: .*Add Reactions/, 0],
  [refusing('DELETE'), /^Channel delete: .*by hand/, 1],
])(
  'a fault in a channel is named with its fix, and what can be deleted is: %#',
  async ([spoil, says, left]) => {
    const discord = await startDiscord();
    spoil(discord);

    const [first] = await failuresOf((list) => checkChannel(list, restOf(discord), discord.channel.id));

    expect([first, discord.channel.messages.filter(({ deleted }) => !deleted).length]).toEqual([
      expect.stringMatching(says),
      left,
    ]);
  },
);

test('a data folder that cannot be written is named', async () => {
  const store = new DiskStore(`${scratchFolder({ taken: 'a file' })}/taken`);

  expect(await failuresOf((list) => checkStore(list, store, {}))).toEqual([
    expect.stringMatching(/^Store write: .*SPELLBRAWL_DATA_DIR/),
  ]);
});

/** The S3 server behind a proxy. `spoil` returns true to refuse a request. */
async function spoiledS3(spoil) {
  const proxy = createServer((incoming, outgoing) => {
    if (spoil(incoming))
      return void outgoing
        .writeHead(403)
        .end('<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>');
    const { method, headers, url } = incoming;
    incoming.pipe(
      forward(s3 + url, { method, headers }, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return `http://127.0.0.1:${proxy.address().port}`;
}

describe.runIf(s3)('with S3', () => {
  test.for([
    [({ method }) => method === 'PUT', /^Store write: .*Access Denied.*AWS keys/, 0],
    [({ url }) => url.includes('list-type'), /^Store list: /, 0],
    [({ method }) => method === 'DELETE', /^Store delete: .*is left behind/, 1],
  ])('a fault in the bucket is named with its fix: %#', async ([spoil, says, left]) => {
    const bucket = await newBucket(s3);
    const store = new S3Store(bucket, { endpoint: await spoiledS3(spoil) });

    const failures = await failuresOf((list) => checkStore(list, store, { SPELLBRAWL_BUCKET: bucket }));

    expect([failures, (await keysIn(s3, bucket, 'damaged/')).length]).toEqual([
      [expect.stringMatching(says)],
      left,
    ]);
  });

  test('a server that ignores conditions is named', async () => {
    const bucket = await newBucket(s3);
    const store = new S3Store(bucket, { endpoint: s3 });
    // Conditions are signed, so they are taken off before that, and not by the proxy.
    store.client.middlewareStack.add(
      (next) => (args) => next({ input: { ...args.input, IfMatch: undefined, IfNoneMatch: undefined } }),
    );

    expect(await failuresOf((list) => checkStore(list, store, { SPELLBRAWL_BUCKET: bucket }))).toEqual([
      expect.stringMatching(/^Store conditional write: .*ignores conditional writes/),
      expect.stringMatching(/^Store conditional delete: .*ignores If-Match/),
    ]);
  });

  test('a deployment ends with a doctor that passes and leaves the bucket as it was, and wrong keys are named', async () => {
    const [{ bucket, run }, { discord }] = await Promise.all([deploy(), startBot()]);
    const env = { AWS_ENDPOINT_URL: s3, DISCORD_API_URL: discord.apiUrl };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());

    const status = await checkDeployment({
      outputs: { RunUrl: run.url, BucketName: bucket },
      hasBot: true,
      token: TOKEN,
      scratch: scratchFolder(),
    });
    const { checks } = await runDoctor({
      DISCORD_TOKEN: TOKEN,
      SPELLBRAWL_RUN_URL: run.url,
      AWS_SECRET_ACCESS_KEY: 'the-wrong-key',
    });

    expect([status, await keysIn(s3, bucket, '')]).toEqual([0, ['ready']]);
    expect(failuresIn(checks)).toEqual([expect.stringMatching(/^Battle: .*403.*HomeBotPolicy/)]);
  });
});
