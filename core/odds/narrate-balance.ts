import { count, percent, withCommas } from '../text/words.js';
import type { Balance } from './balance.js';
import { largestGap } from './field-scores.js';

/** A field whose scores are all within this of a half is called even. */
const EVEN_GAP = 0.05;

export function pointsFromEven(scores: number[]): string {
  return `${(Math.ceil(1000 * largestGap(scores) - 1e-6) / 10).toFixed(1)} points`;
}

/** What is wrong, if hit points leave the field uneven. */
export function whyStillUneven({ competitors, complete }: Balance): string | undefined {
  const gap = largestGap(competitors.map(({ score }) => score));
  const worst = competitors.find(({ score }) => Math.abs(score - 0.5) === gap);
  if (!worst || gap <= EVEN_GAP) return undefined;
  const still = `${worst.name} still scores ${percent(worst.score)}, with ${count(worst.hp, 'hit point')}`;
  return complete
    ? `Hit points alone cannot even this field: ${still}. Give it ${worst.score < 0.5 ? 'more' : 'less'} POW or DEF, or change its spells.`
    : `The search reached its limit on work, and ${still}. Balance the new roster again to go further.`;
}

/** What balancing did, in a sentence or two. */
export function describeBalance(balance: Balance): string[] {
  const { competitors, method } = balance;
  const changed = competitors.filter(({ hp, before }) => hp !== before.hp).length;
  const now = pointsFromEven(competitors.map(({ score }) => score));
  const earlier = pointsFromEven(competitors.map(({ before }) => before.score));
  return [
    changed === 0
      ? `No hit points changed. Every field score is within ${now} of an even 50%.`
      : `${count(changed, 'wizard')} got new hit points. The largest gap from an even field score of 50% went from ${earlier} to ${now}.`,
    method === 'sampled' ? 'These scores are estimates, since some pairings were sampled.' : [],
  ].flat();
}

export function describeNewHitPoints({ competitors }: Balance): string[] {
  return competitors
    .filter(({ hp, before }) => hp !== before.hp)
    .map(
      ({ name, hp, score, before }) =>
        `${name}: HP ${withCommas(before.hp)} → ${withCommas(hp)}, field score ${percent(before.score)} → ${percent(score)}`,
    );
}
