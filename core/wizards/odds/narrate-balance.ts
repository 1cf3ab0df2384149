import { count, percent, withCommas } from '../../text/words.js';
import type { Balance } from './balance.js';
import { largestGap } from './field-scores.js';

/** A field whose scores are all within this of a half is called even. */
const EVEN_GAP = 0.05;

/** "49.1% to 50.9%". */
export function scoreRange(scores: { score: number }[]): string {
  const [least, most] = [Math.min, Math.max].map((pick) =>
    percent(pick(...scores.map(({ score }) => score)), 1),
  );
  return `${least} to ${most}`;
}

/** What is wrong, if hit points leave the field uneven. */
export function whyStillUneven({ competitors, complete }: Balance): string | undefined {
  const gap = largestGap(competitors.map(({ score }) => score));
  const worst = competitors.find(({ score }) => Math.abs(score - 0.5) === gap);
  if (!worst || gap <= EVEN_GAP) return undefined;
  const still = `${worst.name} still scores ${percent(worst.score)}, with ${count(worst.hp, 'hit point')}`;
  return complete
    ? `Hit points alone cannot even this field, if their sum is to stay about the same: ${still}. Give it ${worst.score < 0.5 ? 'more' : 'less'} POW or DEF, or give everyone more hit points and balance again.`
    : `The search reached its limit on work, and ${still}. Balance the new roster again to go further.`;
}

/** What balancing did, in a sentence or two. */
export function describeBalance(balance: Balance): string[] {
  const { competitors, method } = balance;
  const changed = competitors.filter(({ hp, before }) => hp !== before.hp).length;
  const [now, earlier] = [competitors, competitors.map(({ before }) => before)].map(scoreRange);
  return [
    changed === 0
      ? `No hit points changed. Field scores run from ${now}, where 50% is even.`
      : `${count(changed, 'wizard')} got new hit points. Field scores now run from ${now} (before: ${earlier}), where 50% is even.`,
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
