import { expect, test } from 'vitest';
import { replayParty } from '../../core/api/rulesets.js';
import { OTHERS, paint } from '../../core/chart/palette.js';
import { drawChart } from '../../core/chart/svg.js';
import { battleChart } from '../../core/wizards/duel/chart.js';
import { playSession } from '../../core/index.js';
import { sessionChart } from '../../core/dnd/chart.js';
import { replayBattle } from '../../core/wizards/tournament/tournament.js';
import { file } from '../support/files.js';
import { competitor, playRoundRobin, times, valueOf } from '../support/rosters.js';

test("a session's lines stay level between blows, and end where a character falls", () => {
  const files = {
    characters: file('Axe,5\nA,x,9,1,Axe\nB,x,4,1,Axe'),
    session: file('A,Axe,B,0\nA,Axe,B,9\nA,Axe,B,9\nB,Axe,A,9\nB,Axe,A,0'),
  };

  expect(sessionChart(replayParty(valueOf(playSession(files, { seed: '' })))).lines).toEqual([
    [
      [0, 9],
      [2, 9],
      [3, 4],
      [4, 4],
    ],
    [
      [0, 4],
      [1, 4],
      [2, -1],
    ],
  ]);
});

test('a chart of 10,000 rounds is small, and holds no name', () => {
  const replay = replayBattle(
    playRoundRobin(
      times(2, () => competitor({ name: '<b>&', hp: 1_000_000 })),
      's',
    ),
    0,
  );

  const { svg } = drawChart(battleChart(replay), { width: 480, height: 240 });

  expect([svg.length < 30_000, /&|<b>|NaN/.test(svg), svg.includes('>10,000<')]).toEqual([true, false, true]);
});

test('the colours of a large party go to the seven who last longest, the winner among them', () => {
  const characters = file(`Axe,5\n${times(20, (index) => `C${index},x,9,1,Axe`).join('\n')}`);
  const session = replayParty(valueOf(playSession({ characters }, { seed: 'colours' })));
  const fallen = session.rounds
    .flat()
    .filter(({ kills }) => kills)
    .map(({ target }) => target);
  const lastSeven = [...fallen.slice(-6), session.hp.findIndex((hp) => hp >= 0)].sort((x, y) => x - y);

  const { paints } = sessionChart(session);

  expect(lastSeven.map((position) => paints[position])).toEqual([0, 1, 2, 3, 4, 5, 6]);
  expect(paints.filter((place) => paint(place) === OTHERS)).toHaveLength(13);
  expect(lastSeven.at(-1)).toBeGreaterThan(6);
});
