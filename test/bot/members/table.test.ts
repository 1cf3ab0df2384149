import { expect, test } from 'vitest';
import {
  afterSeason,
  NEW_SERVER,
  rankedRows,
  serverWithout,
  titlesOf,
  withClaim,
  withTournament,
} from '../../../bot/members/server.js';

const DAY_MS = 86_400_000;
const IDS = ['111', '222', '333', '444'];

/** A knockout of four, whose owners are given from the champion down. */
const played = (server, id, owners = IDS, counts = true) =>
  withTournament(server, {
    id,
    name: 'Cup',
    resultId: 'r',
    at: 0,
    counts,
    players: owners.map((owner) => ({ owner, wizard: { name: 'W' } })),
    tally: { places: [1, 2, 3, 3], wins: [2, 1, 0, 0] },
  });
const ONE = played(NEW_SERVER, 'a');

test('equal records share a place', () => {
  expect(rankedRows(ONE).map(({ place }) => place)).toEqual([1, 2, 3, 3]);
});

test('a tournament is counted once, and one that does not count is only listed', () => {
  const friendly = played(ONE, 'b', IDS, false);

  expect([played(ONE, 'a'), rankedRows(friendly), friendly.latest.length]).toEqual([ONE, rankedRows(ONE), 2]);
});

test.for([
  { at: DAY_MS - 1, entrants: 4, hostModerates: false, counts: false },
  { at: DAY_MS, entrants: 4, hostModerates: false, counts: true },
  { at: 1, entrants: 4, hostModerates: true, counts: true },
  { at: DAY_MS, entrants: 3, hostModerates: true, counts: false },
])(
  '$at ms after one that counted, with $entrants entrants and a moderator $hostModerates, counting is $counts',
  ({ counts, ...claim }) => {
    const server = withClaim(NEW_SERVER, { id: 'a', at: 0, entrants: 4, hostModerates: false });

    expect(withClaim(server, { id: 'b', ...claim }).claims.some(({ id }) => id === 'b')).toBe(counts);
  },
);

test('a season ends once, and its titles are kept', () => {
  const next = afterSeason(ONE, 1);

  expect([afterSeason(next, 1), rankedRows(next), titlesOf(played(next, 'b'), '111')]).toEqual([next, [], 2]);
});

test.for(IDS)(
  "forgetting %s takes them out of this season and past ones, and leaves the others' titles",
  (id) => {
    const server = played(afterSeason(ONE, 1), 'b', IDS.toReversed());

    const without = serverWithout(id, server);

    expect(JSON.stringify(without)).not.toContain(id);
    expect(IDS.map((other) => titlesOf(without, other))).toEqual(
      IDS.map((other) => (other === id ? 0 : titlesOf(server, other))),
    );
  },
);
