// Reading what an organiser typed for a schedule, in the command or in the Edit form.
import type { Suggestion } from '../../discord/command-options.js';
import { md } from '../../messages/markdown.js';
import { whyNotNames } from '../../screening/names.js';
import { tournamentName } from '../tournaments/naming.js';
import type { ScheduleChoices } from './schedule.js';
import { readTimeOfDay, timeIn } from './weekly-time.js';
import type { ZoneChoice } from './zones.js';

export const OPENS_HOURS = { least: 1, usual: 24, most: 72 };
const MEANINGS_LISTED = 8;

const BAD_TIME = '❌ I cannot read that time. Write it like `20:00`, `8pm` or `8:30 pm`.';
const BAD_OPENS = `❌ A sign-up opens ${OPENS_HOURS.least} to ${OPENS_HOURS.most} hours before the start. Write a whole number, like \`24\`.`;
const BAD_ZONE =
  '❌ I do not know that time zone. Type the nearest large city in English, like `Seattle` or `Munich`. A country, `PST` or `Europe/Berlin` works too.';

export interface TypedChoices {
  name: string | undefined;
  day: ScheduleChoices['day'];
  time: string;
  zone: string;
  opens: number;
}

export async function zoneSuggestions(typed: string): Promise<Suggestion[]> {
  const { suggestZones } = await import('./zones.js');
  return suggestZones(typed, Date.now());
}

function whyNoZone(meanings: ZoneChoice[], now: number): string | undefined {
  if (meanings.length <= 1) return meanings.length === 0 ? BAD_ZONE : undefined;
  const listed = meanings
    .slice(0, MEANINGS_LISTED)
    .map(({ label, zone }) => `- \`${zone}\`, as in ${md`${label}`.markdown}: now ${timeIn(zone, now)}`);
  return ['❓ Which time zone do you mean? Type one of these, or your nearest large city:', ...listed].join(
    '\n',
  );
}

/** The choices, or why they cannot be used, in markdown. */
export async function readChoices(typed: TypedChoices, now: number): Promise<ScheduleChoices | string> {
  const { zonesMeantBy } = await import('./zones.js');
  const { day, opens } = typed;
  const name = tournamentName(typed.name, 'Weekly tournament');
  const time = readTimeOfDay(typed.time);
  const meanings = zonesMeantBy(typed.zone, now);
  const isOpensValid = Number.isInteger(opens) && opens >= OPENS_HOURS.least && opens <= OPENS_HOURS.most;
  const problems = [
    time ? undefined : BAD_TIME,
    whyNoZone(meanings, now),
    isOpensValid ? undefined : BAD_OPENS,
    whyNotNames([name]),
  ].filter(Boolean);
  if (!time || problems.length > 0) return problems.join('\n');
  return { name, day, ...time, zone: meanings[0].zone, opens };
}
