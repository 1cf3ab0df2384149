import type { Competitor } from '../../../core/duel/competitor.js';
import { type MatchUp, WIZARD_TYPES } from '../../../core/odds/match-ups.js';
import { percent } from '../../../core/text/words.js';
import { expiringCache } from '../../async/expiring-cache.js';
import { DAY_MS } from '../../durations.js';
import { BLANK, md, type MessageLine } from '../../format/markdown.js';
import type { JobsFor } from '../../games/game.js';
import { wizardsHash } from '../../members/wizard.js';
import { withChoices } from './menus.js';

/** In the order of `WIZARD_TYPES`. */
const TRAITS = ['hard to hit', 'many hit points', 'lasting spells'];
/** Within this of a half, a match-up is called even. */
const EVEN = 0.025;

/** The changes that are tried for advice. Each is one choice in the Edit form. */
const CHANGES = [
  { menu: 'stance', value: '18/16', words: 'the Reckless stance' },
  { menu: 'stance', value: '14/20', words: 'the Fortress stance' },
  { menu: 'attack1', value: 'Wild Storm', words: 'Wild Storm as its first attack' },
  { menu: 'attack1', value: 'none', words: 'no first attack' },
  { menu: 'trick', value: 'Wildfire', words: 'Wildfire as its trick' },
  { menu: 'trick', value: 'No trick', words: 'no trick' },
];

/** Works out match-ups in a worker thread, and remembers them, since a card is opened far more often than it is changed. */
export class MatchUpCache {
  private readonly known = expiringCache<MatchUp[]>(DAY_MS, 10_000);

  constructor(private readonly jobsFor: JobsFor) {}

  async of(wizard: Competitor, askerId: string): Promise<MatchUp[]> {
    const key = wizardsHash([wizard]);
    const variants = CHANGES.map(({ menu, value }) => withChoices(wizard, new Map([[menu, value]])));
    const found = this.known.get(key) ?? (await this.jobsFor(askerId).matchUps(wizard, variants));
    this.known.set(key, found);
    return found;
  }
}

/** `before` is from before an edit. */
export function matchUpLines(
  found: MatchUp[],
  { withAdvice, before }: { withAdvice: boolean; before?: MatchUp[] },
): MessageLine[] {
  const lines = found.flatMap(({ chance, best }, type) => {
    const verdict = chance >= 0.5 + EVEN ? '🟢 Strong' : chance <= 0.5 - EVEN ? '🔴 Weak' : '⚪ Even';
    const was = before && percent(before[type].chance);
    const moved =
      was &&
      (was === percent(chance)
        ? ', as before'
        : `, ${chance > before[type].chance ? 'up' : 'down'} from ${was}`);
    const advice = best
      ? md`-# Try ${CHANGES[best.variant].words}: ${percent(best.chance)}`
      : md`-# None of the changes that I tried does better.`;
    return [
      md`${verdict} against ${WIZARD_TYPES[type].name} (${TRAITS[type]}): **${percent(chance)}**${moved ?? ''}`,
      ...(withAdvice ? [advice] : []),
    ];
  });
  return [BLANK, md`**Its exact chance to beat three types of wizard**`, ...lines];
}
