// What the store is asked for, in old servers and in many. Each build's own rig runs on a fake clock, with documents in released formats.
import { join } from 'node:path';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../bot/durations.js';
import { documentId, guildIdOf } from '../bot/friday.js';
import { postsIn } from '../discord/audience.js';
import { user } from '../discord/people.js';
import { APPLICATION_ID, GUILD_ID } from '../discord/world.js';
import { times } from '../support/rosters.js';
import { figure, printTable } from './report.js';
import { installClock } from './sorted-clock.js';

const ENTRANTS = 48;
const MEMBERS = 300;
/** About what a call to S3 takes. */
const STORE_MS = 30;

const game = (number, size) => ({
  id: documentId(number),
  resultId: number.toString(16).padStart(32, '0'),
  at: number * HOUR_MS,
  entrants: times(size, (seat) => ({
    owner: user((7 * number + seat * (size === 2 ? 1 + (number % 97) : 1)) % MEMBERS).id,
    wizard: 'Bramarva the Lucky',
    place: seat === 0 ? 1 : 2 ** Math.floor(Math.log2(seat)) + 1,
  })),
});

function serverWith(tournaments) {
  const picks = Object.fromEntries(times(100, (number) => [user(number).id, 3]));
  return {
    format: 2,
    season: 1,
    tournaments: times(tournaments, (at) => ({
      ...game(at, ENTRANTS),
      name: 'Friday',
      season: 1,
      counts: true,
      picks,
    })),
    pastWinners: [],
    claims: [],
    carried: { season: 0, rows: {}, pastTitles: {}, recorded: [] },
  };
}

/** Runs `task` on a bot whose store has `documents`. `counted` gives what the store was asked for during a step. */
async function onRig(checkout, { documents, guilds = [GUILD_ID] }, task) {
  const { Rig } = await import(join(checkout, 'test/bot/rig.ts'));
  const clock = installClock(Date.UTC(2027, 0, 4));
  const rig = Object.assign(new Rig('age'), { lag: async () => {} });
  const present = new Set(guilds);
  rig.guilds = { includes: (guildId) => present.has(guildId) };
  for (const [key, document] of documents) rig.overwrite(key, JSON.stringify(document));
  let count = { reads: 0, read: 0, lists: 0, writes: 0, written: 0 };
  const storeFor = rig.storeFor.bind(rig);
  rig.storeFor = (life) => {
    const store = storeFor(life);
    const counting = (put) => (key, bytes, version) => {
      count.writes++;
      count.written += bytes.length;
      return put(key, bytes, version);
    };
    return {
      ...store,
      get: async (key) => {
        const stored = await store.get(key);
        count.reads++;
        count.read += stored?.bytes.length ?? 0;
        return stored;
      },
      list: (folder) => {
        count.lists++;
        return store.list(folder);
      },
      putIfAbsent: counting(store.putIfAbsent),
      putIfUnchanged: counting(store.putIfUnchanged),
    };
  };
  await rig.boot();
  const { wait } = clock;
  const counted = async (step) => {
    count = { reads: 0, read: 0, lists: 0, writes: 0, written: 0 };
    await step();
    return { ...count };
  };
  const row = await task({ rig, discord: rig.world, wait, counted });
  clock.uninstall();
  return row;
}

function oldServer(checkout, age) {
  const documents = [
    [`servers/${GUILD_ID}.json`, serverWith(1000 * age)],
    [`duels/${GUILD_ID}.json`, { format: 1, duels: times(20_000 * age, (number) => game(number, 2)) }],
  ];
  return onRig(checkout, { documents }, async ({ rig, discord, wait, counted }) => {
    const card = () => discord.command('wizard', {}, { by: user(1) }) && wait(1000);
    const first = await counted(card);
    const { read } = await counted(card);
    const { written } = await counted(async () => {
      discord.command('duel', { opponent: user(2) }, { by: user(1) });
      await wait(1000);
      discord.press(postsIn(rig.channel).at(-1), 'Accept', { by: user(2) });
      await wait(2 * MINUTE_MS);
    });
    return {
      'A duel writes, kB': figure(written / 1000),
      '/wizard reads, kB': figure(read / 1000),
      'The first /wizard writes, kB': figure(first.written / 1000),
    };
  });
}

const presenceOf = (guildId) => [`presence/${guildId}.json`, { format: 1, bots: { [APPLICATION_ID]: null } }];

function idleServers(checkout) {
  const guilds = times(10_000, guildIdOf);
  const schedule = (at) => ({
    id: documentId(at),
    applicationId: APPLICATION_ID,
    channelId: '1400000000000000001',
    name: 'Friday Night Spells',
    day: 'friday',
    hour: 20,
    minute: at % 7,
    zone: 'Europe/Berlin',
    opens: 24,
    nextAt: Date.UTC(2027, 0, 4) + 4 * DAY_MS + 19 * HOUR_MS + (at % 7) * MINUTE_MS,
    quietWeeks: 0,
    refusal: null,
  });
  const documents = guilds.flatMap((guildId, number) => [
    presenceOf(guildId),
    [`schedules/${guildId}.json`, { format: 1, schedules: times(7, (at) => schedule(7 * number + at)) }],
  ]);
  return onRig(checkout, { documents, guilds }, async ({ wait, counted }) => {
    await wait(MINUTE_MS);
    const { reads } = await counted(() => wait(3 * MINUTE_MS));
    return { 'Reads an hour, from three minutes': figure(20 * reads) };
  });
}

function forgetting(checkout, servers) {
  const guilds = times(servers, guildIdOf);
  const documents = guilds.flatMap((guildId) => [
    presenceOf(guildId),
    [`servers/${guildId}.json`, serverWith(0)],
    [`duels/${guildId}.json`, { format: 1, duels: [game(1, 2)] }],
  ]);
  const by = user(9999);
  documents.push([`members/${by.id}.json`, 'damaged']);
  return onRig(
    checkout,
    { documents, guilds: [GUILD_ID, ...guilds] },
    async ({ rig, discord, wait, counted }) => {
      const asked = discord.command('forget', {}, { by });
      await wait(MINUTE_MS);
      const [offer] = asked.replies;
      rig.lag = () => new Promise((resolve) => setTimeout(resolve, STORE_MS / 2));
      const pressedAt = Date.now();
      const { writes } = await counted(async () => {
        discord.press(offer, 'Delete everything', { by });
        while (rig.stored.has(`members/${by.id}.json`)) await wait(1000);
      });
      return { Writes: figure(writes), Seconds: figure((Date.now() - pressedAt) / 1000) };
    },
  );
}

export async function benchAge(checkouts) {
  async function table(title, cases, run) {
    const rows = [];
    for (const one of cases)
      for (const [Build, checkout] of Object.entries(checkouts))
        rows.push({ ...one, Build, ...(await run(checkout, ...Object.values(one))) });
    printTable(title, rows);
  }
  await table(
    'A server with 1,000 tournaments and 20,000 duels',
    [{ 'Times that': 1 }, { 'Times that': 10 }],
    oldServer,
  );
  await table('10,000 idle servers with seven schedules each', [{}], idleServers);
  await table(
    `/forget after a damaged file, at ${STORE_MS} ms a call`,
    [{ Servers: 1000 }, { Servers: 10_000 }],
    forgetting,
  );
}
