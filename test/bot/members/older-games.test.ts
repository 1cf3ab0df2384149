// A server lists only its latest games. Whatever is shown must be the same as if it listed them all.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../../bot/durations.js';
import { recordOf } from '../../../bot/features/wizards/record.js';
import { resultLine } from '../../../bot/features/wizards/record-lines.js';
import { entrantsNeeded } from '../../../bot/members/counting.js';
import { DUEL_LOGS, withDuel } from '../../../bot/members/duel-log.js';
import { HiddenNames } from '../../../bot/members/hidden-names.js';
import { NEW_RECORD, withGames } from '../../../bot/members/own-record.js';
import { LISTED_GAMES } from '../../../bot/members/records.js';
import { afterSeason, seasonPickers, seasonTable } from '../../../bot/members/season.js';
import { NEW_SERVER, withTournament } from '../../../bot/members/server.js';
import { seededDice } from '../../../core/dice.js';
import { shuffled } from '../../../bot/features/tournaments/sign-up.js';
import { user } from '../../discord/people.js';
import { GUILD_ID } from '../../discord/world.js';
import { runs } from '../../support/arbitraries.js';
import { times } from '../../support/rosters.js';
import { Rig } from '../rig.js';

const MEMBERS = times(8, (number) => user(number).id);

function history(seed, length) {
  const dice = seededDice(seed);
  return times(length, (number) => {
    const size = dice.roll(3) === 1 ? 2 + dice.roll(6) : 2;
    const owners = shuffled(MEMBERS, `${seed} ${number}`).slice(0, size);
    const game = { id: `game ${number}`, resultId: `${number}`, at: number * DAY_MS };
    const entrants = owners.map((owner, at) => ({ owner, wizard: `Wizard ${dice.roll(9)}`, place: at + 1 }));
    if (size === 2) return { duel: { ...game, entrants } };
    const tournament = {
      ...game,
      name: 'Friday',
      counts: dice.roll(4) > 1,
      isVoid: dice.roll(8) === 1,
      entrants: entrants.map((one) => ({ ...one, points: size - one.place + 1 })),
      matches: times(size - 1, (at) => ({ a: at, b: at + 1, winner: at })),
      picks: { [MEMBERS[dice.roll(8) - 1]]: dice.roll(3) },
    };
    return { tournament, endsSeason: dice.roll(15) === 1 };
  });
}

/** Both documents as they would be if they listed every game. */
function whole(games) {
  let server = NEW_SERVER;
  let log = DUEL_LOGS.empty;
  for (const { duel, tournament, endsSeason } of games) {
    if (duel) log = withDuel(log, duel);
    if (tournament) server = withTournament(server, tournament);
    if (endsSeason) server = afterSeason(server, server.season);
  }
  return { server, log };
}

async function shown(games, ownRecordOf) {
  const cards = [];
  for (const id of MEMBERS) {
    const own = await ownRecordOf(id);
    const { latest, ...card } = recordOf(id, games, own);
    cards.push({ ...card, added: undefined, latest: latest.map((game) => game.id) });
  }
  const now = (games.log.duels.at(-1)?.at ?? 0) + DAY_MS;
  return {
    cards,
    table: seasonTable(games.server).toSorted((x, y) => x.owner.localeCompare(y.owner)),
    pickers: seasonPickers(games.server).toSorted((x, y) => x.owner.localeCompare(y.owner)),
    needed: entrantsNeeded(games.server, Math.max(now, games.server.tournaments.at(-1)?.at ?? 0)),
  };
}

async function stored(games) {
  const rig = Object.assign(new Rig('older'), { lag: async () => {} });
  await rig.boot();
  const { records, servers } = rig.life.app.services;
  for (const { duel, tournament, endsSeason } of games) {
    await (duel ? records.addDuel(GUILD_ID, duel) : records.addTournament(GUILD_ID, tournament));
    if (endsSeason) await servers.change(GUILD_ID, (server) => afterSeason(server, server.season));
  }
  await rig.life.app.stop();
  return { rig, records };
}

const fromWhole = (games) =>
  shown(games, (id) =>
    withGames(NEW_RECORD, id, { duels: games.log.duels, tournaments: games.server.tournaments }),
  );

async function fromStore(records) {
  const games = await records.of(GUILD_ID);
  return shown(games, (id) => records.memberOf(GUILD_ID, id, games));
}

test('cards, tables and limits are the same as if every game were listed', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.integer({ min: 40, max: 120 }), async (seed, length) => {
      const games = history(String(seed), length);

      const { records } = await stored(games);

      expect(await fromStore(records)).toEqual(await fromWhole(whole(games)));
    }),
    runs(8),
  );
});

test('long lists from an earlier release are shortened when they are first read, and lose nothing', async () => {
  const games = whole(history('earlier', 150));
  const { rig, records } = await stored([]);
  rig.overwrite(`servers/${GUILD_ID}.json`, JSON.stringify(games.server));
  rig.overwrite(`duels/${GUILD_ID}.json`, JSON.stringify({ format: 1, duels: games.log.duels }));

  expect(await fromStore(records)).toEqual(await fromWhole(games));
  expect({
    duels: rig.documents('duels/')[0].duels.length,
    tournaments: rig.documents('servers/')[0].tournaments.length,
  }).toEqual(LISTED_GAMES);
});

test("forgetting a member takes their id out of the totals and of everyone's record", async () => {
  const { rig, records } = await stored(history('forget', 150));
  expect(rig.keysHolding(MEMBERS[0])).toHaveLength(2 + MEMBERS.length);

  await records.changeMember(GUILD_ID, new HiddenNames(GUILD_ID, []).forgetting(MEMBERS[0]));

  expect(rig.keysHolding(MEMBERS[0])).toEqual([]);
});

const duelOf = (number, places) => ({
  id: `duel ${number}`,
  resultId: `${number}`,
  at: number,
  entrants: places.map((place, at) => ({ owner: MEMBERS[at], wizard: 'Any', place })),
});

test('a draw ends a winning run, and games that are added again change nothing', () => {
  const games = { duels: [duelOf(1, [1, 2]), duelOf(2, [1, 2]), duelOf(3, [1, 1])], tournaments: [] };

  const record = withGames(NEW_RECORD, MEMBERS[0], games);

  expect(record).toMatchObject({ duels: [2, 0, 1], run: 0, bestRun: 2 });
  expect(withGames(record, MEMBERS[0], games)).toBe(record);
});

test('a forgotten member is no longer the champion of the older tournaments', async () => {
  const { records } = await stored(history('forget', 150));
  const { champion } = (await records.of(GUILD_ID)).server.older;
  expect(MEMBERS).toContain(champion);

  await records.changeMember(GUILD_ID, new HiddenNames(GUILD_ID, []).forgetting(champion));

  expect((await records.of(GUILD_ID)).server.older.champion).toBeNull();
});

test("an opponent's record in a newer format holds up nothing else, and is cleaned by the next /forget", async () => {
  const { rig, records } = await stored(history('forget', 150));
  const key = `records/${GUILD_ID}/${MEMBERS[1]}.json`;
  const [readable] = rig.documents(key);
  const forget = () => records.changeMember(GUILD_ID, new HiddenNames(GUILD_ID, []).forgetting(MEMBERS[0]));
  rig.overwrite(key, JSON.stringify({ ...readable, format: 99 }));

  await expect(forget()).rejects.toThrow('newer');
  expect(new Set(rig.keysHolding(MEMBERS[0]))).toEqual(
    new Set([`records/${GUILD_ID}/${MEMBERS[0]}.json`, key]),
  );
  rig.overwrite(key, JSON.stringify(readable));
  await forget();

  expect(rig.keysHolding(MEMBERS[0])).toEqual([]);
});

test('once a member is unhidden, no card links to an older tournament, where their old name may be', async () => {
  const { records } = await stored(history('forget', 150));
  const names = new HiddenNames(GUILD_ID, []);
  const older = { ...duelOf(1, [1]), name: 'Friday', size: 8 };
  const hasLink = async () => {
    const { noLinksUntil } = (await records.of(GUILD_ID)).server.older;
    return JSON.stringify(
      resultLine(older, MEMBERS[0], { names, base: 'https://a.example', noLinksUntil }),
    ).includes('replay');
  };
  expect(await hasLink()).toBe(true);

  await records.changeMember(GUILD_ID, new HiddenNames(GUILD_ID, [MEMBERS[1]]).unhiding(MEMBERS[1], 'New'));

  expect(await hasLink()).toBe(false);
});
