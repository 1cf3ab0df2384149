import { plainSection, type Section } from '../../text/report.js';
import { count, letterOf, listInWords, percent, shorten, withCommas } from '../../text/words.js';
import type { Balance } from './balance.js';
import { scoreRange, whyStillUneven } from './narrate-balance.js';
import type { PairOdds } from './pair-odds.js';
import type { RosterOdds } from './roster-odds.js';
import { SAME } from './tipping-point.js';

// The odds of three or more, as field scores, a matrix and advice on the whole field.

/** A wider matrix would not fit a terminal. */
const MAX_IN_MATRIX = 20;
/** A smaller chance of a draw would round to 0%. */
const NOTABLE_DRAW = 0.005;

/** A field whose scores are this close together needs no advice. */
const LEVEL_FIELD = 0.02;

export const FIELD_SCORE_MEANING =
  'A field score is the mean chance to win against each of the others, with a draw as half a win. 50% is even.';

export function byFieldScore({ ranking }: Pick<RosterOdds, 'ranking'>): RosterOdds['ranking'] {
  return ranking.toSorted((x, y) => Math.round((y.score - x.score) * 1e9));
}

export interface WinChance {
  chance: number;
  isSampled: boolean;
}

/** Looks up one wizard's chance to beat another, by their names. Undefined for a wizard against itself. */
export function winChanceLookup(pairs: PairOdds[]): (name: string, foe: string) => WinChance | undefined {
  const wins = new Map<string, WinChance>();
  for (const { a, b, winA, winB, method } of pairs) {
    wins.set(`${a}\n${b}`, { chance: winA, isSampled: method === 'sampled' });
    wins.set(`${b}\n${a}`, { chance: winB, isSampled: method === 'sampled' });
  }
  return (name, foe) => wins.get(`${name}\n${foe}`);
}

/** A whole percentage without its sign, and with a ~ if it was sampled. */
export function matrixCell({ chance, isSampled }: WinChance): string {
  return `${isSampled ? '~' : ''}${percent(chance).slice(0, -1)}`;
}

/** How to read the matrix, and how far to trust it. */
export function explainMatrix(pairs: PairOdds[]): string[] {
  const errors = pairs.flatMap((pair) =>
    pair.method === 'sampled'
      ? (['winA', 'winB'] as const).map((key) =>
          Math.max(...pair.interval[key].map((end) => Math.abs(end - pair[key]))),
        )
      : [],
  );
  return [
    'Each number is the row’s chance (%) of beating the column.',
    pairs.some(({ draw }) => draw >= NOTABLE_DRAW)
      ? 'If two wizards’ chances against each other total under 100, the rest is draws.'
      : [],
    errors.length === 0
      ? 'All are exact.'
      : `${withCommas(errors.length / 2)} of the ${count(pairs.length, 'pairing')}, marked ~, had to be sampled. Each is within ${(100 * Math.max(...errors)).toFixed(1)} points, 95 times in 100.`,
  ].flat();
}

function matrixSection(names: string[], pairs: PairOdds[]): Section {
  if (names.length > MAX_IN_MATRIX) {
    const sampled = pairs.filter(({ method }) => method === 'sampled').length;
    const method =
      sampled === 0
        ? 'are exact'
        : `include ${withCommas(sampled)} that had to be sampled, so the scores are estimates`;
    return plainSection('Win chances', [
      `The ${count(pairs.length, 'pairing')} ${method}. They are too many for a table here. The workshop shows each wizard’s.`,
    ]);
  }
  const winOf = winChanceLookup(pairs);
  const rows = [
    ['', ...names.map((_, at) => letterOf(at))],
    ...names.map((name, at) => [
      letterOf(at),
      ...names.map((foe) => {
        const win = winOf(name, foe);
        return win ? matrixCell(win) : '·';
      }),
    ]),
  ];
  const width = 1 + Math.max(...rows.flat().map(({ length }) => length));
  return {
    ...plainSection('Win chances', [explainMatrix(pairs).join(' ')]),
    table: rows.map(
      ([head, ...cells]) => head.padEnd(1) + cells.map((cell) => cell.padStart(width)).join(''),
    ),
  };
}

export function describeField(odds: RosterOdds): Section[] {
  const ranked = byFieldScore(odds);
  const label = (at: number): string => (ranked.length > MAX_IN_MATRIX ? `${at + 1}.` : `${letterOf(at)}.`);
  return [
    plainSection('Field scores', [
      FIELD_SCORE_MEANING,
      ...ranked.map(({ name, score }, at) => `${label(at)} ${name}: ${percent(score, 1)}`),
    ]),
    matrixSection(
      ranked.map(({ name }) => name),
      odds.pairs,
    ),
  ];
}

function balanceAdvice(balance: Balance | undefined): string {
  if (!balance) return 'Use balance to find the hit points that make it most even.';
  const changes = balance.competitors.filter(({ hp, before }) => hp !== before.hp);
  const listed = changes.map(({ name, hp }) => `${name} ${withCommas(hp)}`).join(', ');
  const better = `These hit points give field scores from ${scoreRange(balance.competitors)}: ${listed}. Use balance to get the roster with them.`;
  return (
    whyStillUneven(balance) ??
    (changes.length > 0 ? better : 'No other hit points were found that make it more even.')
  );
}

/** The highest of many samples is likely to be too high, so a sampled lead is told as what happened, and not as a chance. */
function describeLead(pair: PairOdds): string {
  const { a, b, winA, winB } = pair;
  const [leader, foe] = winA > winB ? [a, b] : [b, a];
  const share = percent(Math.max(winA, winB));
  return pair.method === 'sampled'
    ? `${leader} beat ${foe} in ${share} of ${count(pair.samples, 'sampled battle')}`
    : `${leader} beats ${foe} ${share} of the time`;
}

export function adviseField(odds: RosterOdds): string[] {
  const ranked = byFieldScore(odds);
  const strongest = ranked[0];
  const weakest = ranked[ranked.length - 1];
  const lead = ({ winA, winB }: PairOdds): number => Math.abs(winA - winB);
  const oneSided = odds.pairs.reduce((most, pair) => (lead(pair) > lead(most) + SAME ? pair : most));
  const isLevel = strongest.score - weakest.score < LEVEL_FIELD;
  const levelWith = ({ score }: typeof strongest): string =>
    shorten(
      listInWords(ranked.filter((one) => Math.abs(one.score - score) < SAME).map(({ name }) => name)),
      200,
    );
  return [
    isLevel
      ? `The field is even: every score is from ${scoreRange(ranked)}.`
      : `Strongest: ${levelWith(strongest)}. Weakest: ${levelWith(weakest)}.`,
    lead(oneSided) < 0.01 ? [] : `The most one-sided pairing: ${describeLead(oneSided)}.`,
    isLevel ? [] : balanceAdvice(odds.advice?.balance),
  ].flat();
}
