// Which format members play.
import { MAX_COMPETITORS } from '../../../core/limits.js';

export const MEMBERS_FORMATS = ['knockout', 'league'] as const;
export type MembersFormat = (typeof MEMBERS_FORMATS)[number];

/** A league of 8 takes about as long as a knockout of 32. */
export const MAX_IN_A_LEAGUE = 8;
const USUAL_LEAGUE = { least: 3, most: 5 };

export const FORMAT_OPTION = {
  type: 'String',
  description: 'Without it, three to five play a league, and any other number a knockout',
  choices: MEMBERS_FORMATS,
} as const;

export function formatFor(chosen: MembersFormat | undefined, entrants: number): MembersFormat {
  if (chosen) return entrants > MAX_IN_A_LEAGUE ? 'knockout' : chosen;
  return entrants >= USUAL_LEAGUE.least && entrants <= USUAL_LEAGUE.most ? 'league' : 'knockout';
}

/** A weekly league that too many join plays a knockout, so that it turns nobody away. */
export function roomIn({ chosenFormat, week }: { chosenFormat?: MembersFormat; week?: object }): number {
  return chosenFormat === 'league' && !week ? MAX_IN_A_LEAGUE : MAX_COMPETITORS;
}
