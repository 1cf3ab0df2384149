import { expect, test } from 'vitest';
import { HiddenNames } from '../../../bot/members/hidden-names.js';
import { afterSeason, seasonTable, titlesOf } from '../../../bot/members/season.js';
import { NEW_SERVER, serverAfter, SERVERS, withTournament, withVoid } from '../../../bot/members/server.js';
import { playTournament } from '../../../core/api/play.js';
import { seasonPoints } from '../../../core/wizards/tournament/season-points.js';
import { placesIn } from '../../../core/wizards/tournament/tournament.js';
import { openDocument } from '../../../functions/store/documents.js';
import { file, read } from '../../support/files.js';
import { fairRoster, valueOf } from '../../support/rosters.js';

const IDS = ['111', '222', '333', '444'];
const NOBODY_HIDDEN = new HiddenNames('1', []);

/** A knockout of four, whose owners are given from the champion down. */
const played = (server, id, owners = IDS, counts = true) =>
  withTournament(server, {
    id,
    name: 'Cup',
    resultId: 'r',
    at: 0,
    counts,
    entrants: owners.map((owner, at) => ({
      owner,
      wizard: `W${owner}`,
      place: Math.min(3, at + 1),
      points: [5, 2, 1, 1][at],
    })),
    matches: [],
    picks: { [owners[3]]: 2 },
  });
const ONE = played(NEW_SERVER, 'a');
const pointsIn = (server) => seasonTable(server).map(({ points }) => points);

test.for([
  { size: 5, best: [6, 3, 2, 2, 1] },
  { size: 48, best: [9, 6, 5, 5, 4] },
  { size: 64, best: [9, 6, 5, 5, 4] },
])('of $size entrants, the best get $best points, and the worst 1', ({ size, best }) => {
  const places = placesIn(valueOf(playTournament(file(fairRoster(size)), { seed: 's', format: 'knockout' })));

  const points = places.map((place) => seasonPoints(place, size)).sort((x, y) => y - x);

  expect([points.slice(0, 5), points.at(-1)]).toEqual([best, 1]);
});

test('the table goes by points and then titles, and equals share a place', () => {
  // 444 has a title and a last place, and 222 has three second places.
  const server = played(played(ONE, 'b', ['444', '222', '555', '666']), 'c', ['111', '222', '777', '888']);

  expect(
    seasonTable(server)
      .map(({ owner, points, place }) => `${place} ${owner} ${points}`)
      .slice(0, 5),
  ).toEqual(['1 111 10', '2 444 6', '3 222 6', '4 333 1', '4 555 1']);
});

test('a tournament is counted once, and one that does not count is only listed', () => {
  const friendly = played(ONE, 'b', IDS, false);

  expect([played(ONE, 'a'), seasonTable(friendly), friendly.tournaments.length]).toEqual([
    ONE,
    seasonTable(ONE),
    2,
  ]);
});

test('a season ends once, its titles are kept, and its tournaments can no longer be voided', () => {
  const next = afterSeason(ONE, 1);

  expect([
    afterSeason(next, 1),
    withVoid(next, 'a', true),
    seasonTable(next),
    titlesOf(played(next, 'b'), '111'),
  ]).toEqual([next, next, [], 2]);
});

test.for(IDS)(
  "forgetting %s takes them out of this season and past ones, and leaves the others' titles",
  (id) => {
    const server = played(afterSeason(ONE, 1), 'b', IDS.toReversed());

    const without = serverAfter(NOBODY_HIDDEN.forgetting(id), server);

    expect(JSON.stringify(without)).not.toContain(id);
    expect(IDS.map((other) => titlesOf(without, other))).toEqual(
      IDS.map((other) => (other === id ? 0 : titlesOf(server, other))),
    );
  },
);

const RELEASED = JSON.parse(read('test/fixtures/members/servers/900000000000000003.json'));
const CHAMPION = RELEASED.latest[0].champion.owner;

test('a released table gets a point for entering and for each match won, and 2 a title, and new tournaments add to it', () => {
  const server = openDocument(SERVERS, { ...RELEASED, pastTitles: { [CHAMPION]: 3 } });

  expect([pointsIn(server), titlesOf(server, CHAMPION), played(server, RELEASED.recorded[0])]).toEqual([
    [5, 2, 1, 1],
    4,
    server,
  ]);
  expect(pointsIn(played(server, 'new', [CHAMPION, ...IDS.slice(1)]))[0]).toBe(10);
  expect([seasonTable(afterSeason(server, 1)), titlesOf(afterSeason(server, 1), CHAMPION)]).toEqual([[], 4]);
  expect(JSON.stringify(serverAfter(NOBODY_HIDDEN.forgetting(CHAMPION), server))).not.toContain(CHAMPION);
});

test('voiding a released tournament takes away its title, which is all that is known of it', () => {
  const server = withVoid(openDocument(SERVERS, RELEASED), RELEASED.recorded[0], true);

  expect([pointsIn(server), titlesOf(server, CHAMPION)]).toEqual([[3, 2, 1, 1], 0]);
});

test("a released table keeps a member's newest name, and counts each title once in its own season", () => {
  const rows = { [CHAMPION]: { wizard: 'Newest', titles: 1, ties: 2, entered: 2 } };
  const latest = [RELEASED.latest[0], { ...RELEASED.latest[0], at: 5 }];
  const stored = {
    ...RELEASED,
    season: 2,
    rows,
    latest,
    recorded: ['b', 'a'],
    pastTitles: { [CHAMPION]: 2 },
  };

  const server = openDocument(SERVERS, stored);

  expect([seasonTable(server), titlesOf(server, CHAMPION)]).toEqual([
    [{ owner: CHAMPION, wizard: 'Newest', points: 6, titles: 1, entered: 2, place: 1 }],
    3,
  ]);
});
