// What a release stored opens, whole, in every later one. Each format's fixtures stay as they are for good.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHALLENGES } from '../../bot/features/duels/challenge.js';
import { SIGN_UPS } from '../../bot/features/tournaments/sign-up.js';
import { MEMBERS } from '../../bot/members/members.js';
import { SERVERS } from '../../bot/members/server.js';
import { holdsMember, PLAYBACKS, playbackWithout } from '../../bot/playback/playback.js';
import { openRecord, RECORD_VERSION } from '../../core/api/record.js';
import { RULES_VERSION } from '../../core/api/rules-version.js';
import { narrate, summarise } from '../../core/index.js';
import { openDocument } from '../../functions/store/documents.js';
import { startBot, startDiscord } from '../bot/harness.js';
import { panelOf } from '../bot/members/actions.js';
import {
  attached,
  buttonsOf,
  labelsIn,
  labelsOf,
  linkIn,
  reactToTheEnd,
  replyTo,
} from '../discord/audience.js';
import { GUEST, MODERATOR, user } from '../discord/people.js';
import { file, read, ROOT, scratchFolder, textOf } from '../support/files.js';
import { localFunctions } from '../support/functions.js';
import { until } from '../support/processes.js';
import { withMatches } from './migrated.js';

const FIXTURES = 'test/fixtures/format-1';
const [BATTLE, SESSION] = ['b'.repeat(32), 'c'.repeat(32)];
const PLAYBACK = 'playbacks/0123456789ab.json';

function storedFolder(changes = {}, fixtures = FIXTURES) {
  const folder = scratchFolder();
  cpSync(join(ROOT, fixtures), folder, { recursive: true });
  for (const [key, fields] of Object.entries(changes))
    writeFileSync(
      join(folder, key),
      JSON.stringify({ ...JSON.parse(read(`${fixtures}/${key}`)), ...fields }),
    );
  return localFunctions({ folder });
}

test.for([
  { id: BATTLE, summary: 'summary.txt', inputs: ['roster.txt'] },
  { id: SESSION, summary: 'alive.txt', inputs: ['characters.txt', 'session.txt'] },
  {
    id: 'e'.repeat(32),
    summary: 'alive.txt',
    inputs: ['characters.txt', 'session.txt'],
    fixtures: 'test/fixtures/format-2',
  },
  {
    id: 'f'.repeat(32),
    summary: 'alive.txt',
    inputs: ['characters.txt', 'fight.txt'],
    fixtures: 'test/fixtures/format-3',
  },
  {
    id: 'f'.repeat(32),
    summary: 'alive.txt',
    inputs: ['characters.txt', 'fight.txt'],
    fixtures: 'test/fixtures/format-4',
  },
  { id: '5'.repeat(32), summary: 'summary.txt', inputs: ['roster.txt'], fixtures: 'test/fixtures/format-5' },
])(
  'a stored result with $summary opens, is served, and replays',
  async ({ id, summary, inputs, fixtures = FIXTURES }) => {
    const { results } = storedFolder({}, fixtures);
    const stored = (name) => read(`${fixtures}/results/${id}/${name}`);
    const record = openRecord(stored('record.json'));

    for (const name of [summary, ...inputs, 'record.json'])
      expect(await (await results.request(`/results/${id}/${name}`)).text()).toBe(stored(name));
    expect(await (await results.request(`/results/${id}`)).text()).toContain('id="replay"');
    expect(summarise(record)).toBe(stored(summary));
    expect([...narrate(record)].join('')).not.toContain('A rule has been corrected');
  },
);

test('a playback stopped in mid-tournament plays to the end, from the buttons that it posted', async () => {
  const { channelId, messageId } = JSON.parse(read(`${FIXTURES}/${PLAYBACK}`));
  const discord = await startDiscord();
  const channel = discord.addChannel({ id: channelId });
  const components = [
    {
      type: 1,
      components: [{ type: 2, style: 2, label: 'Skip battle', custom_id: 'skip:0123456789ab:r1.2' }],
    },
  ];
  const waiting = discord.addMessage(channel, {
    id: messageId,
    content: 'Battle 2 of 6 · Round 3',
    components,
  });
  // Only its age is changed, or it would be dropped as idle.
  await startBot({ discord, functions: storedFolder({ [PLAYBACK]: { lastActiveAt: Date.now() } }) });

  discord.press(waiting, 'Skip battle');
  await expect.poll(() => labelsIn(channel)).toEqual(['2.3', '2.skip', '3.1']);
  const last = await reactToTheEnd(discord, channel);

  const all = labelsOf(JSON.parse(read(`${FIXTURES}/results/${BATTLE}/record.json`)));
  expect(labelsIn(channel).slice(2)).toEqual(all.slice(all.indexOf('3.1')));
  expect(textOf(attached(last, 'summary.txt'))).toBe(read(`${FIXTURES}/results/${BATTLE}/summary.txt`));
});

test('a record or a playback from a newer format gets a clear error, and is left untouched', async () => {
  const record = `results/${BATTLE}/record.json`;
  const functions = storedFolder({
    [record]: { format: RECORD_VERSION + 1 },
    [PLAYBACK]: { format: 99, lastActiveAt: 0 },
  });
  const contents = () => [record, PLAYBACK].map((key) => readFileSync(join(functions.folder, key), 'utf8'));
  const before = contents();

  const page = await functions.results.request(`/results/${BATTLE}`);
  const { bot, logs } = await startBot({ functions });
  await bot.stop();

  expect([page.status, await page.text()]).toEqual([
    501,
    expect.stringContaining(
      `format ${RECORD_VERSION + 1}, which is newer than format ${RECORD_VERSION}. Upgrade`,
    ),
  ]);
  expect(logs[0]).toMatchObject({
    level: 'error',
    msg: expect.stringContaining('left as it is'),
    err: { message: expect.stringContaining('Upgrade') },
  });
  expect(contents()).toEqual(before);
});

test('a record played under later rules is not replayed under these, and its files are still served', async () => {
  const { results } = storedFolder({ [`results/${BATTLE}/record.json`]: { rules: RULES_VERSION + 1 } });

  const [page, log, summary] = await Promise.all(
    ['', '/battle-1.txt', '/summary.txt'].map(async (path) => results.request(`/results/${BATTLE}${path}`)),
  );

  expect([page.status, log.status, summary.status, await page.text()]).toEqual([
    501,
    501,
    200,
    expect.stringContaining('rules version 2, which is newer'),
  ]);
});

const KNOCKOUT = 'd'.repeat(32);

test.for([
  {
    view: 'live',
    id: '1123456789ab',
    button: 'autoplay:1123456789ab:r6.3',
    titles: ['Semi-final 2 of 2', 'Final'],
  },
  { view: '▶️', id: '2123456789ab', button: 'autoplay:2123456789ab:r9.4', titles: ['Final · Round 6'] },
])(
  'a knockout stored in format 2 is served, and its $view playback plays to the end',
  async ({ id, button, titles }) => {
    const stored = (path) => read(`test/fixtures/format-2/${path}`);
    const key = `playbacks/${id}.json`;
    const { channelId, messageId } = JSON.parse(stored(key));
    const discord = await startDiscord();
    const channel = discord.addChannel({ id: channelId });
    const waiting = discord.addMessage(channel, {
      id: messageId,
      components: [{ type: 1, components: [{ type: 2, style: 1, label: 'Autoplay', custom_id: button }] }],
    });
    const functions = storedFolder({ [key]: { lastActiveAt: Date.now() } }, 'test/fixtures/format-2');
    await startBot({ discord, functions });

    discord.press(waiting, 'Autoplay');
    const last = await until(() => channel.messages.find(linkIn));

    expect(channel.messages.slice(-1 - titles.length, -1).map(({ content }) => content)).toEqual(
      titles.map((title) => expect.stringContaining(title)),
    );
    expect(textOf(attached(last, 'summary.txt'))).toBe(stored(`results/${KNOCKOUT}/summary.txt`));
    expect(summarise(openRecord(stored(`results/${KNOCKOUT}/record.json`)))).toBe(
      stored(`results/${KNOCKOUT}/summary.txt`),
    );
    expect(await (await functions.results.request(`/results/${KNOCKOUT}`)).text()).toContain(
      '--format knockout',
    );
  },
);

test('a plain round robin is stored as the first release stored it, byte for byte', async () => {
  const stored = (name) => read(`${FIXTURES}/results/${BATTLE}/${name}`);
  const { create, results } = localFunctions();

  const { url } = await create('/battles', {
    roster: file(stored('roster.txt')),
    seed: JSON.parse(stored('record.json')).seed,
  });

  for (const name of ['record.json', 'summary.txt'])
    expect(await (await results.request(`${url}/${name}`)).text()).toBe(stored(name));
});

const setupOf = (draw) => draw && withMatches({ ...draw, contenders: undefined, players: draw.contenders });

/** What each kind of released document becomes. Only copies of what is stored elsewhere may be dropped. */
const MIGRATED = {
  'playbacks/': ({ cast, ...rest }) => ({ ...rest, format: 3, kind: cast.kind, formerOwners: cast.owners }),
  'servers/': ({ rows, pastTitles, recorded, latest, ...rest }) => ({
    ...rest,
    format: 3,
    claims: rest.claims.map((claim) => ({ ...claim, entrants: 0, isOfficial: false })),
    // The one listed tournament gives its champion's title.
    openingTotals: Object.entries(rows).map(([owner, { wizard, titles, ties, entered }]) => ({
      owner,
      titles: pastTitles[owner] ?? 0,
      tournaments: entered,
      row: {
        season: 1,
        wizard,
        at: latest[0].at + 1,
        points: entered + ties,
        titles: 0,
        entered: entered - titles,
      },
    })),
    tournaments: latest.map(({ champion, ...facts }, at) => ({
      ...facts,
      id: recorded[at],
      season: 1,
      onlyChampionKnown: true,
      entrants: [{ ...champion, place: 1, points: 2 }],
      matches: [],
    })),
  }),
  'challenges/': ({ draw, ...rest }) => ({ ...rest, format: 3, setup: setupOf(draw) }),
  'sign-ups/': ({ draw, entrants, ...rest }) => ({
    ...rest,
    blockedUntil: undefined,
    format: 3,
    setup: setupOf(draw),
    entrants: entrants.map(({ id }) => id),
    ...(draw && { chosenFormat: 'knockout' }),
  }),
};

test("a released member, challenge, sign-up, table and members' game under way open whole, and go on", async () => {
  const fixtures = 'test/fixtures/members';
  const discord = await startDiscord();
  const recent = { lastActiveAt: Date.now(), lapsesAt: Date.now() + 3_600_000 };
  const changes = {};
  for (const kind of [PLAYBACKS, CHALLENGES, SIGN_UPS, SERVERS, MEMBERS]) {
    for (const name of readdirSync(join(ROOT, fixtures, kind.folder))) {
      const stored = JSON.parse(read(`${fixtures}/${kind.folder}${name}`));
      expect(openDocument(kind, stored)).toEqual(MIGRATED[kind.folder]?.(stored) ?? stored);
      if (!stored.channelId) continue;
      changes[kind.folder + name] = recent;
      const channel = discord.channels.get(stored.channelId) ?? discord.addChannel({ id: stored.channelId });
      discord.addMessage(channel, { id: stored.messageId });
    }
  }
  await startBot({ discord, functions: storedFolder(changes, fixtures) });
  const found = (label) =>
    until(() =>
      [...discord.channels.values()]
        .flatMap(({ messages }) => messages)
        .find((message) => buttonsOf(message).includes(label)),
    );

  discord.press(await found('Accept'), 'Accept', { by: GUEST });
  discord.press(panelOf(await found('Join')), 'Start', { by: MODERATOR });

  await found('Rematch');
  const pointsInAll = async () => {
    const { content } = await replyTo(
      discord.command('standings', {}, { by: user(discord.interactions.size + 10) }),
    );
    return [...content.matchAll(/\*\*(\d+) points?/g)].reduce((sum, [, points]) => sum + Number(points), 0);
  };
  // A tournament of four gives out 9 points. One was stored, one was under way, and one has just been started.
  await expect.poll(pointsInAll, { interval: 300 }).toBe(27);
});

test('a released challenge that had been accepted keeps its wizards, seed and start', () => {
  const open = JSON.parse(read('test/fixtures/members/challenges/e1ef14474e53.json'));
  const draw = {
    seed: 's',
    contenders: open.sides,
    start: { playbackId: 'p', at: 1, maxFileBytes: 2, hasBegun: true },
  };

  expect(openDocument(CHALLENGES, { ...open, draw })).toMatchObject({
    sides: [],
    setup: { seed: 's', players: open.sides, start: draw.start },
  });
});

test("/forget takes a player's id out of a released playback", () => {
  const stored = JSON.parse(read('test/fixtures/members/playbacks/566a10398d24.json'));
  const [playback, [player]] = [openDocument(PLAYBACKS, stored), stored.cast.owners];

  expect([
    holdsMember(playback, player),
    JSON.stringify(playbackWithout(player, playback)).includes(player),
  ]).toEqual([true, false]);
});
