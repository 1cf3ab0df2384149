import { expect, test } from 'vitest';
import {
  accepted,
  challengeWithout,
  closedAs,
  mayAccept,
  scoreAfter,
} from '../../../bot/features/duels/challenge.js';
import { HiddenNames } from '../../../bot/members/hidden-names.js';
import { HOUSE_WIZARDS } from '../../../core/wizards/odds/fair.js';

const [ANN, BO] = ['111', '222'].map((owner, at) => ({ owner, wizard: HOUSE_WIZARDS[at] }));
const OPEN = { sides: [ANN, BO], score: [2, 1], lapsesAt: 1000, setup: null, outcome: null };
const accept = (challenge, at = 0, seed = 'first') =>
  accepted(challenge, {
    players: [ANN, BO],
    odds: null,
    seed,
    start: { at },
    names: new HiddenNames(null, []),
  });

test('a challenge can be accepted until the moment that it lapses', () => {
  expect([accept(OPEN, 999).setup.seed, accept(OPEN, 1000)]).toEqual(['first', OPEN]);
});

test('of two answers, the first stands', () => {
  const [fought, declined] = [accept(OPEN), closedAs(OPEN, 'declined')];

  expect([closedAs(fought, 'declined'), accept(fought, 0, 'second'), accept(declined)]).toEqual([
    fought,
    fought,
    declined,
  ]);
});

test('only the one challenged may accept, and an open challenge is for anyone but the challenger', () => {
  const whoMay = (challenge) => ['111', '222', '333'].filter((id) => mayAccept(challenge, id));

  expect([whoMay(OPEN), whoMay({ ...OPEN, sides: [ANN, null] })]).toEqual([['222'], ['222', '333']]);
});

test("a duel adds to its winner's score", () => {
  expect(scoreAfter({ ...OPEN, setup: { result: { matches: [{ a: 0, b: 1, winner: 1 }] } } })).toEqual([
    2, 2,
  ]);
});

test('forgetting a player withdraws an open challenge, and lets a duel go on without their id', () => {
  const [open, fought] = [OPEN, accept(OPEN)].map((challenge) => challengeWithout('222', challenge));

  expect([open.outcome, fought.outcome, JSON.stringify([open, fought]).includes('222')]).toEqual([
    'withdrawn',
    null,
    false,
  ]);
});
