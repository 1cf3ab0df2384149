import { expect, test } from 'vitest';
import {
  endedAs,
  reopened,
  signUpWithout,
  started,
  whyNotJoin,
  withEntrant,
  withoutEntrant,
  withRemoved,
} from '../../../bot/features/tournaments/sign-up.js';
import { HOUSE_WIZARDS } from '../../../core/wizards/odds/fair.js';
import { times } from '../../support/rosters.js';

const EMPTY = {
  id: 'a',
  hostId: '900',
  entrants: [],
  removed: [],
  startsAt: null,
  counts: null,
  setup: null,
  setback: null,
  outcome: null,
};
const joined = (signUp, ...ids) => ids.reduce((more, id) => withEntrant(more, id, 0), signUp);
const start = (signUp, ids, seed = 'first') =>
  started(signUp, {
    wizards: new Map(ids.map((id) => [id, HOUSE_WIZARDS[0]])),
    seed,
    start: { playbackId: 'p' },
  });
const playersOf = (signUp) => signUp.setup.players.map(({ owner }) => owner).sort();

const IDS = ['111', '222', '333'];
const OPEN = joined(EMPTY, ...IDS);
const STARTED = start(OPEN, IDS);
const REOPENED = reopened(STARTED, 'p', 'refused', 0);

test.for([
  { after: 'nothing', change: (signUp) => signUp, seed: 'first', players: IDS },
  { after: 'a Join', change: (signUp) => joined(signUp, '444'), seed: 'second', players: [...IDS, '444'] },
  {
    after: 'a Leave',
    change: (signUp) => withoutEntrant(signUp, '111', 0),
    seed: 'second',
    players: IDS.slice(1),
  },
  {
    after: 'a Remove',
    change: (signUp) => withRemoved(signUp, ['111'], 0),
    seed: 'second',
    players: IDS.slice(1),
  },
])('a failed start, then $after, and the next start plays the $seed seed', ({ change, seed, players }) => {
  const again = start(change(REOPENED), players, 'second');

  expect([again.setup.seed, playersOf(again)]).toEqual([seed, players]);
});

test('it does not start with one entrant, or while a wizard is still to be read', () => {
  const alone = joined(EMPTY, '111');

  expect([start(alone, IDS), start(OPEN, IDS.slice(1))]).toEqual([alone, OPEN]);
});

test('once it has started, Join, Leave, Remove, Cancel and another Start change nothing', () => {
  expect([
    joined(STARTED, '444'),
    withoutEntrant(STARTED, '111', 0),
    withRemoved(STARTED, ['111'], 0),
    endedAs(STARTED, 'cancelled'),
    start(STARTED, IDS, 'second'),
    reopened(STARTED, 'another', 'failed', 0),
  ]).toEqual(times(6, () => STARTED));
});

test('the hundredth may join and the next may not, and neither may someone who was removed', () => {
  const field = (size) => joined(EMPTY, ...times(size, String));

  expect([
    whyNotJoin(field(99), 'x'),
    whyNotJoin(field(100), 'x'),
    whyNotJoin(field(100), '0'),
    whyNotJoin(withRemoved(OPEN, ['111'], 0), '111'),
    whyNotJoin(withRemoved(OPEN, ['444'], 0), '444'),
  ]).toEqual([undefined, 'full', undefined, 'removed', undefined]);
});

test.for([
  { as: 'the host', signUp: OPEN, id: '900' },
  { as: 'an entrant', signUp: OPEN, id: '111' },
  { as: 'a player', signUp: STARTED, id: '111' },
  { as: 'a player in a failed start', signUp: REOPENED, id: '111' },
])('forgetting $as leaves no trace of their id', ({ signUp, id }) => {
  expect([signUp, signUpWithout(id, signUp)].map((one) => JSON.stringify(one).includes(`"${id}"`))).toEqual([
    true,
    false,
  ]);
});

test('a removal outlasts being forgotten', () => {
  expect(whyNotJoin(signUpWithout('111', withRemoved(OPEN, ['111'], 0)), '111')).toBe('removed');
});
