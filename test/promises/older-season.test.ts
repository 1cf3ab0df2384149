// A server with totals from older games, a ladder, a secret stance and a league under way. These fixtures stay as they are for good.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHALLENGES } from '../../bot/features/duels/challenge.js';
import { SCHEDULES } from '../../bot/features/schedule/schedule.js';
import { SIGN_UPS } from '../../bot/features/tournaments/sign-up.js';
import { DUEL_LOGS } from '../../bot/members/duel-log.js';
import { MEMBERS } from '../../bot/members/members.js';
import { OWN_RECORDS } from '../../bot/members/own-record.js';
import { PRESENCE } from '../../bot/members/presence.js';
import { SERVERS } from '../../bot/members/server.js';
import { SERVER_SETTINGS } from '../../bot/members/settings.js';
import { PLAYBACKS } from '../../bot/playback/playback.js';
import { DiskStore } from '../../functions/store/disk.js';
import { openDocument } from '../../functions/store/documents.js';
import { clockedRig } from '../bot/members/actions.js';
import { RESULT_URL } from '../bot/rig.js';
import { linkIn, postsIn } from '../discord/audience.js';
import { file, read, ROOT } from '../support/files.js';

const FIXTURES = 'test/fixtures/season-2/';
const KINDS = [
  MEMBERS,
  SERVERS,
  DUEL_LOGS,
  OWN_RECORDS,
  SERVER_SETTINGS,
  SCHEDULES,
  PRESENCE,
  CHALLENGES,
  SIGN_UPS,
  PLAYBACKS,
];
const keysIn = (folder) => new DiskStore(join(ROOT, FIXTURES)).listDeep(folder);

test.for(KINDS)('a stored $noun opens whole', async (kind) => {
  const stored = (await keysIn(kind.folder)).map((key) => JSON.parse(read(FIXTURES + key)));

  expect(stored).not.toEqual([]);
  expect(stored.map((one) => openDocument(kind, one))).toEqual(stored);
});

test('its league goes on, and is added to the totals on a card', async () => {
  const keys = await keysIn('');
  const { rig, discord, said, restart, moveClock } = await clockedRig();
  for (const key of keys) rig.overwrite(key, read(FIXTURES + key));
  const record = keys.find((key) => key.endsWith('record.json'));
  rig.played.set(RESULT_URL.slice(0, -32) + record.split('/')[1], file(read(FIXTURES + record)).bytes);
  for (const { messageId } of ['challenges/', 'sign-ups/', 'playbacks/'].flatMap(rig.documents)) {
    discord.addMessage(rig.channel, { id: messageId });
    // Discord's ids rise with time, so later messages must have higher ones.
    while (BigInt(discord.newId()) < BigInt(messageId));
  }
  moveClock(rig.documents('playbacks/')[0].lastActiveAt - Date.now());

  await restart({}, 10 * 60_000);

  expect([postsIn(rig.channel).filter(linkIn).length, rig.errors]).toEqual([1, []]);
  expect(await said(discord.command('wizard'))).toMatch(
    /14 tournaments[^]*15 won, 6 lost\n.*Rating 1053.*\n.*2 now, and the longest was 10/,
  );
});
