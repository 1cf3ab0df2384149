import { expect, test } from 'vitest';
import { pointsLines } from '../../../bot/features/tournaments/ending.js';
import { roomIn } from '../../../bot/features/tournaments/format.js';
import { NEW_SERVER, withTournament } from '../../../bot/members/server.js';
import { compose } from '../../../bot/messages/post.js';

const tournament = (id, points) => ({
  id,
  resultId: id,
  at: 0,
  name: 'Friday',
  counts: true,
  matches: [],
  entrants: Object.keys(points).map((wizard, at) => ({
    owner: String(wizard.codePointAt(0)),
    wizard,
    place: at + 1,
    points: points[wizard],
  })),
});

test('an ending says who has gone up the table, who has gone down, and who is new', () => {
  const server = withTournament(NEW_SERVER, tournament('first', { A: 4, B: 2 }));

  const { content } = compose({
    head: [],
    overflowName: 'table.txt',
    body: pointsLines(tournament('second', { B: 5, C: 2, A: 1 }), server),
  });

  expect(content.match(/[ABC]: now.*/g)).toEqual([
    'B: now 1st, with 7 points, up 1',
    'C: now 3rd, with 2 points, a newcomer',
    'A: now 2nd, with 5 points, down 1',
  ]);
});

test("a host's league takes eight, and a weekly one turns nobody away", () => {
  expect([roomIn({ chosenFormat: 'league' }), roomIn({ chosenFormat: 'league', week: {} })]).toEqual([
    8,
    roomIn({}),
  ]);
});
