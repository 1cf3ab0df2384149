import { expect, test, vi } from 'vitest';
import { deleteResult } from '../../functions/store/results.js';
import {
  hasOwnArrow,
  isOwnReaction,
  isPost,
  labelOf,
  labelsIn,
  linkIn,
  NEVER,
  noticesIn,
  postNumber,
  postsIn,
  reactToTheEnd,
  readyRound,
  replyTo,
  SERVER_ERROR,
} from '../discord/audience.js';
import { GUEST, HOST, user } from '../discord/people.js';
import { DM, GUILD_ID, INVITED_PERMISSIONS, rateLimited, THREAD } from '../discord/world.js';
import { writesTo } from '../support/functions.js';
import { until } from '../support/processes.js';
import { times } from '../support/rosters.js';
import { startBattle, startBot } from './harness.js';
import { ALL_ROUNDS, ROSTER, SEED } from './small-game.js';

const SEND_MESSAGES = 1n << 11n;
const ADD_REACTIONS = 1n << 6n;

/** Inputs are judged in order, so once Finish has been, all before it have. */
async function finish(discord, message) {
  discord.press({ ...message }, 'Finish');
  await until(() => labelsIn(discord.channel).includes('end'));
  return labelsIn(discord.channel);
}

test('twenty people react at once on every round', async () => {
  const { discord, channel } = await startBot();
  await startBattle(discord);

  for (let number = 1; number < ALL_ROUNDS.length; number++) {
    const message = await postNumber(channel, number);
    for (const by of times(20, user)) discord.react(message, by);
  }

  await expect.poll(() => labelsIn(channel)).toEqual(ALL_ROUNDS);
});

test('an old round, another emoji and a bot do nothing, and ▶ in its other spelling counts', async () => {
  const { discord, channel } = await startBot();
  const first = await startBattle(discord);
  discord.react(first, GUEST, '▶');
  const second = await readyRound(channel, 2);

  discord.react(first, HOST);
  discord.react(second, HOST, '⏩');
  discord.react(second, user(9, { bot: true }));

  expect(await finish(discord, second)).toEqual(['1.1', '1.2', 'end']);
});

test('a ▶️ that arrives before our own POST has returned is not lost', async () => {
  const { discord, channel } = await startBot();
  const reactFirst = async (proceed) => {
    const answer = proceed();
    discord.react(postsIn(channel).at(-1));
    await new Promise((resolve) => setTimeout(resolve, 20));
    return answer;
  };
  discord.intercept(isPost, reactFirst, Infinity);

  discord.command('battle', { file: ROSTER, seed: SEED });

  await expect.poll(() => labelsIn(channel)).toEqual(ALL_ROUNDS);
});

test('reactions that cross Autoplay ticks double nothing', async () => {
  const { discord, channel } = await startBot({ timing: { autoplayDelayMs: 2 } });
  const crossTheTick = (proceed) => {
    discord.react(postsIn(channel).at(-1), HOST);
    return proceed();
  };
  discord.intercept((request) => isPost(request) && postsIn(channel).length > 0, crossTheTick, Infinity);

  discord.command('battle', { file: ROSTER, seed: SEED, autoplay: true });

  await expect.poll(() => labelsIn(channel)).toEqual(ALL_ROUNDS);
});

test('a ▶️ that crosses Finish brings nothing after the last message', async () => {
  const { discord, channel, bot } = await startBot();
  const first = await startBattle(discord);
  discord.intercept(isPost, (proceed) => (discord.react(first), proceed()));

  await finish(discord, first);
  await bot.stop();

  expect(labelsIn(channel)).toEqual(['1.1', 'end']);
});

test("our own ▶️ could not be added, and a user's works", async () => {
  const { discord, channel } = await startBot();
  discord.intercept(isOwnReaction, () => SERVER_ERROR, Infinity);
  discord.command('battle', { file: ROSTER, seed: SEED });

  await reactToTheEnd(discord);

  expect(labelsIn(channel)).toEqual(ALL_ROUNDS);
  expect(postsIn(channel).filter(hasOwnArrow)).toEqual([]);
});

// discord.js tries a request four times, so a longer fault reaches our own retries.
test.for([
  { fault: '429', times: 2, answer: () => rateLimited(0.05) },
  { fault: '500 before the message is made', times: 6, answer: () => SERVER_ERROR },
  { fault: '500 after it is made', times: 1, answer: (proceed) => (proceed(), SERVER_ERROR) },
  { fault: '500 after it is made, every time', times: 4, answer: (proceed) => (proceed(), SERVER_ERROR) },
  { fault: 'a hang before it is made', times: 5, answer: () => NEVER },
  { fault: 'a hang after it is made', times: 4, answer: (proceed) => (proceed(), NEVER) },
])('Discord answers with $fault', async ({ times: repeats, answer }) => {
  const { discord, channel } = await startBot({ rest: { timeout: 700 } });
  const first = await startBattle(discord);
  discord.intercept(isPost, answer, repeats);

  discord.react(first);
  await readyRound(channel, 2);
  await reactToTheEnd(discord);

  expect(labelsIn(channel)).toEqual(ALL_ROUNDS);
});

test('a deferral whose answer is lost still leads to the game', async () => {
  const { discord, channel } = await startBot();
  discord.intercept(
    ({ path }) => path.endsWith('/callback'),
    (proceed) => (proceed(), SERVER_ERROR),
  );

  await startBattle(discord);

  expect(channel.messages[0].content).toContain('3 competitors');
});

test.for(['before', 'after'])(
  'the store fails %s each call for a while: the round stands, and play goes on after',
  async (when) => {
    const { discord, channel, functions, logs } = await startBot();
    const first = await startBattle(discord);
    functions.store.failing = () => when;

    discord.react(first);
    discord.react(await readyRound(channel, 2));
    const refused = await replyTo(discord.command('battle', { file: ROSTER }));
    await until(() => logs.filter(({ msg }) => msg.startsWith('Waiting')).length > 3);
    expect(labelsIn(channel)).toEqual(['1.1', '1.2']);
    expect(refused.content).toMatch(/^Sorry.*try again/);

    functions.store.failing = () => undefined;
    await readyRound(channel, 3);
    await reactToTheEnd(discord);
    expect(labelsIn(channel)).toEqual(ALL_ROUNDS);
  },
);

test('a command whose save landed but failed leaves no playback for a restart to find', async () => {
  const { discord, channel, functions } = await startBot();
  functions.store.failing = (method, key) =>
    key.startsWith('playbacks/') && (method === 'delete' ? 'before' : 'after');

  expect((await replyTo(discord.command('battle', { file: ROSTER }))).content).toMatch(/^Sorry/);
  functions.store.failing = () => undefined;

  await expect.poll(() => functions.store.list('playbacks/')).toEqual([]);
  expect(postsIn(channel)).toEqual([]);
});

test('the functions are down: a new command fails politely, and the last message waits for them', async () => {
  const { discord, channel, transports, logs } = await startBot();
  const first = await startBattle(discord);
  const working = { ...transports };
  transports.run = transports.results = () => Promise.reject(new Error('connection refused'));

  expect((await replyTo(discord.command('battle', { file: ROSTER }))).content).toMatch(/^Sorry/);
  discord.press(first, 'Finish');
  await until(() => logs.some(({ msg }) => msg.startsWith('Waiting')));
  Object.assign(transports, working);

  await expect.poll(() => labelsIn(channel)).toEqual(['1.1', 'end']);
});

test('one Discord call, and no store call, lies between a ▶️ and its round', async () => {
  const { discord, channel, functions } = await startBot();
  const first = await startBattle(discord);
  await until(() =>
    discord.requests.some(({ path, method }) => method === 'POST' && path.startsWith('/webhooks')),
  );
  discord.requests.length = functions.store.calls.length = 0;
  let seen;
  discord.intercept(
    isPost,
    (proceed) => ((seen = [discord.requests.length, functions.store.calls.length]), proceed()),
  );

  discord.react(first);
  await readyRound(channel, 2);

  expect(seen).toEqual([1, 0]);
  await expect
    .poll(() => discord.requests.map(({ method }) => method).sort())
    .toEqual(['PATCH', 'POST', 'PUT']);
});

test("/resume brings back a deleted round, and the old message's ▶️ no longer counts", async () => {
  const { discord, channel } = await startBot();
  const first = await startBattle(discord);
  first.deleted = true;

  expect(await replyTo(discord.command('resume', {}, { by: GUEST }))).toMatchObject({ isPrivate: true });
  await readyRound(channel, 2);
  discord.react(first);
  await reactToTheEnd(discord);

  expect(labelsIn(channel)).toEqual(['1.1', ...ALL_ROUNDS]);
});

test.for(['is told', 'finds out'])(
  'the channel is deleted, and the bot %s: the playback is dropped',
  async (how) => {
    const { discord, channel, functions } = await startBot();
    const first = await startBattle(discord);

    if (how === 'is told') discord.dispatch('CHANNEL_DELETE', { id: channel.id, type: 0 });
    else discord.react(first);
    discord.channels.delete(channel.id);

    await expect.poll(() => functions.store.list('playbacks/')).toEqual([]);
  },
);

test('a result that the operator deleted ends its playback, with a word', async () => {
  const { discord, channel, functions } = await startBot();
  const command = discord.command('battle', { file: ROSTER });
  await deleteResult(
    functions.store,
    linkIn(await replyTo(command, 1))
      .split('/')
      .at(-1),
  );

  discord.press(await readyRound(channel, 1), 'Finish');

  expect((await postNumber(channel, 2)).content).toMatch(/results have been deleted/);
  await expect.poll(() => functions.store.list('playbacks/')).toEqual([]);
});

test('missing permissions are named before anything starts', async () => {
  const { discord, channel, functions } = await startBot();
  channel.permissions &= ~(SEND_MESSAGES | ADD_REACTIONS);

  const reply = await replyTo(discord.command('battle', { file: ROSTER }));

  expect(reply.content).toContain('without **Send Messages** and **Add Reactions**.');
  expect([channel.messages, discord.downloads, writesTo(functions)]).toEqual([[], [], []]);
});

test('a permission lost in mid-game costs one refused request, and play goes on when it is back', async () => {
  const { discord, channel, logs } = await startBot();
  const first = await startBattle(discord);
  channel.permissions &= ~SEND_MESSAGES;

  discord.react(first);
  await until(() => logs.some(({ err }) => err?.type === 'Denied'));
  expect((await replyTo(discord.command('resume'))).content).toContain('Send Messages');
  expect(discord.requests.filter(isPost)).toHaveLength(2);

  channel.permissions = INVITED_PERMISSIONS;
  await reactToTheEnd(discord, channel, HOST);
  expect(labelsIn(channel)).toEqual(ALL_ROUNDS);
});

test.for([
  { place: 'a thread that keeps being archived', type: THREAD },
  { place: 'a direct message', type: DM },
])("it plays in $place, after the interaction's 15 minutes", async ({ type }) => {
  const { discord } = await startBot();
  const channel = discord.addChannel({ type });
  await startBattle(discord, { thread: true }, { channel });
  discord.skewMs = 16 * 60_000;
  const archive = (proceed) => ((channel.archived = type === THREAD), proceed());
  discord.intercept(({ path }) => path.includes(channel.id), archive, Infinity);

  await reactToTheEnd(discord, channel, HOST);

  expect(labelsIn(channel)).toEqual(ALL_ROUNDS);
});

test('an unexpected error gives the user the id that the log has, and the bot goes on', async () => {
  const broken = () => {
    throw new TypeError('a bug');
  };
  const { discord, logs } = await startBot({
    jobs: { check: broken, winChances: broken, battlePicture: broken },
  });

  const reply = await replyTo(discord.command('check', { file: ROSTER }));

  const { playback } = logs.find(({ level }) => level === 'error');
  expect(reply.content).toBe(
    `Something went wrong on my side. If it happens again, give whoever runs this bot the id \`${playback}\`.`,
  );
  expect((await startBattle(discord)).content).toContain('Round 1');
});

test('a 401 is reported as a wrong token, and no log holds a token', async () => {
  const { discord, failures, logs } = await startBot();
  discord.intercept(
    ({ path }) => path.startsWith('/webhooks'),
    () => ({ status: 404, json: { code: 10015, message: 'Unknown Webhook' } }),
    2,
  );
  discord.command('help');
  await until(() => logs.some(({ msg }) => msg === 'Could not answer.'));
  discord.intercept(isPost, () => ({ status: 401, json: { code: 0, message: '401: Unauthorized' } }));

  discord.command('battle', { file: ROSTER });

  await expect
    .poll(() => failures.map(({ message }) => message))
    .toEqual([expect.stringContaining('DISCORD_TOKEN')]);
  expect(JSON.stringify(logs)).not.toMatch(/bot-token|interaction-token/);
});

test('a deleted thread drops its game, and a server that is unavailable, or said to be left, keeps its own', async () => {
  const { discord, channel, functions } = await startBot();
  const [thread, elsewhere] = [discord.addChannel({ type: THREAD }), discord.addChannel({ guildId: '77' })];
  for (const place of [channel, thread, elsewhere]) await startBattle(discord, {}, { channel: place });
  const stored = async () => (await functions.store.list('playbacks/')).length;

  discord.dispatch('GUILD_DELETE', { id: GUILD_ID, unavailable: true });
  discord.dispatch('THREAD_DELETE', {
    id: thread.id,
    guild_id: GUILD_ID,
    parent_id: channel.id,
    type: THREAD,
  });
  await expect.poll(stored).toBe(2);
  discord.react(postsIn(channel)[0]);
  await readyRound(channel, 2);

  discord.dispatch('GUILD_DELETE', { id: GUILD_ID });
  for (const place of [elsewhere, channel]) await reactToTheEnd(discord, place);
  expect([elsewhere, channel].map(labelsIn)).toEqual([ALL_ROUNDS, ALL_ROUNDS]);
});

test('a 403 that is not JSON is an outage, and the round comes when it has passed', async () => {
  const { discord, channel } = await startBot();
  const first = await startBattle(discord);
  discord.intercept(isPost, () => ({ status: 403, headers: { 'content-type': 'text/html' } }), 2);

  discord.react(first);

  await readyRound(channel, 2);
  expect(noticesIn(channel)).toEqual([]);
});

test('with the clock set back an hour, a channel that had used up its rate limit goes on', async () => {
  const { discord, channel } = await startBot();
  const headers = {
    'x-ratelimit-limit': '5',
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset-after': '0.3',
  };
  discord.intercept(isPost, (proceed) => ({ ...proceed(), headers }));
  const first = await startBattle(discord);
  const { now } = Date;
  vi.spyOn(Date, 'now').mockImplementation(() => now() - 3_600_000);

  discord.react(first);

  expect(labelOf(await readyRound(channel, 2))).toBe('1.2');
});
