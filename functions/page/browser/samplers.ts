// What a session's page works out in its worker.
import { rulesetOf, type SessionInput } from '../../../core/api/rulesets.js';
import type { Section } from '../../../core/text/report.js';
import { pagePool } from './background.js';
import { useWork, type WorkState } from './use-work.js';

export const SAMPLERS = {
  partyOdds(party: SessionInput['party']): Section[] | undefined {
    const ruleset = rulesetOf(party);
    const odds = ruleset.odds(party, {});
    return odds && ruleset.describeOdds(odds);
  },
};

export const samplerPool = pagePool<typeof SAMPLERS>(1);

export function usePartyOdds(party: SessionInput['party']): WorkState<Section[]> {
  return useWork(party, (input, signal) => samplerPool.run('partyOdds', [input], signal));
}
