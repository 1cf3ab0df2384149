import { wilsonInterval } from '../../sampling/interval.js';
import type { Section } from '../../text/report.js';
import { count, percent, withCommas } from '../../text/words.js';
import { type PairAdvice, STATS } from './advice.js';
import { type IdleLine, neverMatters } from './idle-lines.js';
import { adviseField, describeField } from './narrate-field.js';
import type { PairOdds } from './pair-odds.js';
import type { Advice, RosterOdds } from './roster-odds.js';
import type { TitleOdds } from './title.js';
import type { UpsetSearch } from './upset.js';

const chance = (value: number): string => percent(value, 2);

function describePair(pair: PairOdds): string[] {
  const shown = (key: 'winA' | 'winB' | 'draw'): string =>
    pair.method === 'exact'
      ? chance(pair[key])
      : `${chance(pair[key])} (${pair.interval[key].map(chance).join(' to ')})`;
  const method =
    pair.method === 'exact' ? 'Exact' : `Sampled from ${count(pair.samples, 'battle')}, with 95% intervals`;
  return [
    `${pair.a} vs. ${pair.b}`,
    `${pair.a} ${shown('winA')}, ${pair.b} ${shown('winB')}${pair.draw > 0 ? `, draw ${shown('draw')}` : ''}`,
    `${method}; ${pair.meanRounds.toFixed(1)} rounds on average`,
  ];
}

function describeAdvice({ a, b, worth, change, complete }: PairAdvice): string[] {
  const points = (gain: number): string =>
    `${gain < -0.00005 ? '-' : '+'}${Math.abs(gain * 100).toFixed(2)}%`;
  const closest = complete ? 'Closest to even' : 'Closest to even of the changes that the budget allowed';
  return [
    `${a} vs. ${b}`,
    ...worth.map(
      (side) =>
        `One more point for ${side.name}: ${STATS.map((stat) => `${stat.toUpperCase()} ${points(side[stat])}`).join(', ')}`,
    ),
    change
      ? `${closest}: ${change.name}'s ${change.stat.toUpperCase()} from ${change.from} to ${change.to}, which gives ${chance(change.winA)} to ${chance(change.winB)}`
      : `${closest}: as it is. No change to one stat does better`,
  ];
}

function describeIdleLine({ name, what, why }: IdleLine): string {
  switch (why) {
    case 'hurts nobody':
      return `${name} cannot hurt anyone in this roster`;
    case 'stops no attack':
      return `${name}'s ${what} stops no attack: every opponent's POW is at least as high`;
    case 'behind a certain spell':
      return `${name}'s ${what} is never cast: a spell with a 100% chance comes first`;
    case 'behind a certain line':
      return `${name}'s ${what} is never tried: a line with a 100% chance comes first`;
    case 'no chance':
      return `${name}'s ${what} has a chance of 0`;
    case 'threshold too low':
      return `${name}'s ${what} never applies: nobody still standing is below its threshold`;
    case 'wastes turns':
      return `${name}'s ${what} wastes turns: it can never hit, and is tried before the environmental spells`;
    case 'never hits':
      return `${name}'s ${what} can never hit: every opponent's DEF is too high`;
  }
}

export function describeIdleLines({
  idleLines,
  unlistedIdleLines,
}: Pick<Advice, 'idleLines' | 'unlistedIdleLines'>): Section[] {
  const unlisted = unlistedIdleLines > 0 ? [[`And ${withCommas(unlistedIdleLines)} more`]] : [];
  return [
    {
      title: 'Weak spots',
      entries: idleLines.filter((line) => !neverMatters(line)).map((line) => [describeIdleLine(line)]),
    },
    {
      title: 'Lines that can never matter',
      entries: [...idleLines.filter(neverMatters).map((line) => [describeIdleLine(line)]), ...unlisted],
    },
  ].filter(({ entries }) => entries.length > 0);
}

function titleMethod({ title, sampledPairings, samples }: TitleOdds): string {
  if (samples !== undefined) {
    const errors = title.flatMap((one) =>
      wilsonInterval(Math.round(one.chance * samples), samples).map((end) => Math.abs(end - one.chance)),
    );
    return `Estimated by playing it ${count(samples, 'time')}. Each is within ${(100 * Math.max(...errors)).toFixed(1)} points, 95 times in 100`;
  }
  const pairings = count((title.length * (title.length - 1)) / 2, 'pairing');
  return sampledPairings === 0
    ? 'Exact, for the bracket as the file seeds it'
    : `Estimated: ${withCommas(sampledPairings)} of the ${pairings} had to be sampled`;
}

function describeTitleOdds(odds: TitleOdds): Section[] {
  const ranked = odds.title.toSorted((x, y) => Math.round((y.chance - x.chance) * 1e9));
  const method = titleMethod(odds);
  // Playing cannot show that a title is certain, or impossible.
  const shown = (value: number): string =>
    odds.samples === undefined ? chance(value) : percent(Math.min(0.9999, Math.max(0.0001, value)), 1);
  return [
    {
      title: 'Title chances',
      entries: [[method], ...ranked.map((entrant) => [`${entrant.name}: ${shown(entrant.chance)}`])],
    },
  ];
}

export function describeRosterOdds(odds: RosterOdds | TitleOdds): Section[] {
  if ('title' in odds) return describeTitleOdds(odds);
  const { pairs, advice } = odds;
  const isDuel = pairs.length === 1;
  const chances = isDuel ? [{ title: 'Pairings', entries: pairs.map(describePair) }] : describeField(odds);
  if (!advice) return chances;
  const tips = isDuel ? advice.pairs.map(describeAdvice) : adviseField(odds).map((line) => [line]);
  const none = [['No advice: that is more work than one request may do']];
  return [
    ...chances,
    { title: 'Advice', entries: tips.length > 0 ? tips : none },
    ...describeIdleLines(advice),
  ];
}

/** `titles` names a knockout's battles. */
export function narrateUpset({ upset, solved, decided }: UpsetSearch, titles?: string[]): string | undefined {
  if (!upset) return undefined;
  const scope = solved < decided ? ` in the ${count(solved, 'battle')} that could be solved` : '';
  const where = titles ? `(${titles[upset.battle]})` : `in battle ${upset.battle + 1}`;
  const win = `${upset.winner} beat ${upset.loser} ${where}`;
  return upset.afterRound === 0
    ? `Biggest upset${scope}: ${win}, though its chance to win started at ${percent(upset.chance)}.`
    : `Biggest comeback${scope}: ${win}. At its lowest, after round ${upset.afterRound}, the winner's chance was ${percent(upset.chance)}.`;
}
