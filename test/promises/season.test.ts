// A server in mid-season, as stored with schedules, settings, finished games and picks. These fixtures stay as they are for good.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHALLENGES } from '../../bot/features/duels/challenge.js';
import { SCHEDULES } from '../../bot/features/schedule/schedule.js';
import { SIGN_UPS } from '../../bot/features/tournaments/sign-up.js';
import { DUEL_LOGS } from '../../bot/members/duel-log.js';
import { MEMBERS } from '../../bot/members/members.js';
import { PRESENCE } from '../../bot/members/presence.js';
import { SERVERS } from '../../bot/members/server.js';
import { SERVER_SETTINGS } from '../../bot/members/settings.js';
import { PLAYBACKS } from '../../bot/playback/playback.js';
import { openDocument } from '../../functions/store/documents.js';
import { clockedRig } from '../bot/members/actions.js';
import { RESULT_URL } from '../bot/rig.js';
import { linkIn, postsIn } from '../discord/audience.js';
import { MANAGER } from '../discord/people.js';
import { file, read, ROOT } from '../support/files.js';
import { withMatches } from './migrated.js';

const FIXTURES = 'test/fixtures/season/';
const KINDS = [
  MEMBERS,
  SERVERS,
  DUEL_LOGS,
  SERVER_SETTINGS,
  SCHEDULES,
  PRESENCE,
  CHALLENGES,
  SIGN_UPS,
  PLAYBACKS,
];
const keysIn = (folder) => readdirSync(join(ROOT, FIXTURES, folder)).map((name) => folder + name);

/** What each kind becomes, where it has changed since. */
const MIGRATED = {
  'servers/': (old) => ({
    ...old,
    carried: undefined,
    openingTotals: [],
    tournaments: old.tournaments.map((one) => ({
      ...one,
      entrants: one.entrants.map((entrant, at) => ({ ...entrant, points: [1, 1, 5, 2][at] })),
      matches: [
        { a: 0, b: 3, winner: 3 },
        { a: 1, b: 2, winner: 2 },
        { a: 2, b: 3, winner: 2 },
      ],
    })),
    format: 3,
    claims: old.claims.map((claim) => ({ ...claim, entrants: 0, isOfficial: false })),
  }),
  'presence/': (old) => ({ ...old, format: 2 }),
  'duels/': ({ duels: [duel] }) => ({
    format: 2,
    duels: [
      {
        ...duel,
        ratings: [
          [1000, 1000],
          [984, 1016],
        ],
      },
    ],
    ladder: Object.fromEntries(
      duel.entrants.map(({ owner, wizard, place }) => [owner, { wizard, rating: place === 1 ? 1016 : 984 }]),
    ),
    today: {
      day: Math.floor(duel.at / 86_400_000),
      pairs: { [duel.entrants.map(({ owner }) => owner).join(' ')]: 1 },
    },
  }),
  'sign-ups/': (old) => ({
    ...old,
    format: 3,
    setup: withMatches(old.setup),
    ...(old.setup && { chosenFormat: 'knockout' }),
  }),
  'challenges/': (old) => ({ ...old, format: 3, setup: withMatches(old.setup) }),
  'schedules/': (old) => ({
    format: 2,
    schedules: old.schedules.map((one) => ({
      ...one,
      // The id that format 1 gave to that week's sign-up.
      signUpId: createHash('sha256').update(`${one.id} ${one.nextAt}`).digest('hex').slice(0, 12),
      notBefore: null,
      isPaused: false,
    })),
  }),
  'settings/': (old) => ({ ...old, format: 2, formerHolders: [] }),
};

test('the setting that let one tournament a day count becomes auto', () => {
  const stored = JSON.parse(read(FIXTURES + keysIn('settings/')[0]));

  expect(openDocument(SERVER_SETTINGS, { ...stored, counts: 'one-a-day' }).counts).toBe('auto');
});

test('a bot that had left a server keeps the time when it did, and waits its 7 days afresh', () => {
  expect(openDocument(PRESENCE, { format: 1, bots: { 1: 5000 } }).bots).toEqual({
    1: { since: 5000, waitedMs: 0 },
  });
});

test('a practice duel that a crash left open has failed', () => {
  const stored = JSON.parse(read(FIXTURES + keysIn('challenges/')[0]));

  expect(openDocument(CHALLENGES, { ...stored, isPractice: true, setup: null, outcome: null }).outcome).toBe(
    'failed',
  );
});

test.for(KINDS)('a stored $noun opens whole', (kind) => {
  const stored = keysIn(kind.folder).map((key) => JSON.parse(read(FIXTURES + key)));

  expect(stored).not.toEqual([]);
  expect(stored.map((one) => openDocument(kind, one))).toEqual(
    stored.map(MIGRATED[kind.folder] ?? ((one) => one)),
  );
});

test('its tournament goes on from the face-off, and is added to its table and records', async () => {
  const { rig, discord, channel, said, restart } = await clockedRig();
  for (const key of KINDS.flatMap(({ folder }) => keysIn(folder))) rig.overwrite(key, read(FIXTURES + key));
  const [result] = keysIn('results/');
  rig.played.set(
    RESULT_URL.slice(0, -32) + result.slice(-32),
    file(read(`${FIXTURES}${result}/record.json`)).bytes,
  );
  for (const { messageId } of ['sign-ups/', 'playbacks/'].flatMap(rig.documents)) {
    discord.addMessage(channel, { id: messageId });
    // Discord's ids rise with time, so later messages must have higher ones.
    while (BigInt(discord.newId()) < BigInt(messageId));
  }

  await restart({}, 20 * 60_000);

  expect([postsIn(channel).filter(linkIn).length, rig.errors]).toEqual([1, []]);
  expect(await said(discord.command('wizard'))).toMatch(/2 tournaments[^]*Duels: \d won, \d lost/);
  expect(await said(discord.command('schedule', {}, { by: MANAGER }))).toContain('Fridays');
});
