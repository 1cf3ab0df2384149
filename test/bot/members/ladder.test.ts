import { expect, test } from 'vitest';
import { DAY_MS } from '../../../bot/durations.js';
import { DUEL_LOGS, duelLogAfter, ladderOf, withDuel } from '../../../bot/members/duel-log.js';
import { HiddenNames } from '../../../bot/members/hidden-names.js';
import { openDocument } from '../../../functions/store/documents.js';
import { times } from '../../support/rosters.js';

let made = 0;
const duel = (first, second, { at = 0, places = [1, 2] } = {}) => ({
  id: `duel ${made++}`,
  resultId: 'result',
  at,
  entrants: [first, second].map((owner, side) => ({ owner, wizard: `W${owner}`, place: places[side] })),
});
const logOf = (duels) => duels.reduce(withDuel, DUEL_LOGS.empty);
const ratingsIn = (log) => Object.fromEntries(ladderOf(log).map(({ owner, rating }) => [owner, rating]));

test.for([
  ['a win between equals moves 16 points', [duel('1', '2')], { 1: 1016, 2: 984 }],
  ['a second win moves fewer', [duel('1', '2'), duel('1', '2')], { 1: 1031, 2: 969 }],
  ['an upset moves more', [duel('1', '2'), duel('2', '1')], { 1: 999, 2: 1001 }],
  ['a draw between equals moves none', [duel('1', '2', { places: [1, 1] })], { 1: 1000, 2: 1000 }],
])('%s', ([, duels, ratings]) => {
  expect(ratingsIn(logOf(duels))).toEqual(ratings);
});

test("only a pair's first three duels of a day move it, whoever challenged", () => {
  const three = [duel('1', '2'), duel('1', '2'), duel('2', '1', { places: [2, 1] })];
  const rated = ratingsIn(logOf(three));

  expect(ratingsIn(logOf([...three, duel('2', '1', { at: DAY_MS - 1 })]))).toEqual(rated);
  expect(ratingsIn(logOf([...three, duel('2', '1', { at: DAY_MS })]))[2]).toBeGreaterThan(rated[2]);
  expect(ratingsIn(logOf([...three, duel('2', '3')]))[2]).toBeGreaterThan(rated[2]);
});

test('a duel that is recorded twice moves it once', () => {
  const one = duel('1', '2');

  expect(logOf([one, one])).toEqual(logOf([one]));
});

test('it starts from the duels that were stored before there was a ladder', () => {
  const duels = times(30, (at) => duel(`${1 + (at % 3)}`, `${4 + (at % 2)}`, { at: (at * DAY_MS) / 20 }));

  expect(openDocument(DUEL_LOGS, { format: 1, duels })).toEqual(logOf(duels));
});

test("forgetting one member leaves the others' ratings as they were", () => {
  const log = logOf([duel('111', '222'), duel('222', '333')]);

  const after = duelLogAfter(new HiddenNames('9', []).forgetting('222'), log);

  expect(ratingsIn(after)).toEqual({ ...ratingsIn(log), 222: undefined });
  expect(JSON.stringify(after)).not.toContain('222');
});
