// A server in mid-season, as stored with schedules, settings, finished games and picks. These fixtures stay as they are for good.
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
import { clockedRig } from '../bot/members/actions.js';
import { RESULT_URL } from '../bot/rig.js';
import { linkIn, postsIn } from '../discord/audience.js';
import { MANAGER } from '../discord/people.js';
import { file, read, ROOT } from '../support/files.js';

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

test.for(KINDS)('a stored $noun opens whole', (kind) => {
  const stored = keysIn(kind.folder).map((key) => JSON.parse(read(FIXTURES + key)));

  expect(stored).not.toEqual([]);
  expect(stored.map((one) => kind.open(one, one.format))).toEqual(stored);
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
