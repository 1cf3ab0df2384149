import { Cron } from 'croner';
import { md, type MessageLine } from '../../format/markdown.js';

export const WEEKDAYS = [
  'monday',
  'tuesday',
  'wednesday',
  'thursday',
  'friday',
  'saturday',
  'sunday',
] as const;

/** A time on the clocks of a zone, so it stays at that hour when they change. */
export interface WeeklyTime {
  day: (typeof WEEKDAYS)[number];
  hour: number;
  minute: number;
  zone: string;
}

/** The first such time after a moment. Both are in milliseconds since 1970. */
export function nextWeeklyTime({ day, hour, minute, zone }: WeeklyTime, after: number): number {
  const next = new Cron(`${minute} ${hour} * * ${day.slice(0, 3)}`, { timezone: zone }).nextRun(
    new Date(after),
  );
  if (!next) throw new Error('A weekly time has no next run.');
  return next.getTime();
}

/** "Fridays at 20:00, Europe/Berlin". */
export function describeWeeklyTime({ day, hour, minute, zone }: WeeklyTime): MessageLine {
  const twoDigits = (value: number): string => String(value).padStart(2, '0');
  return md`${day[0].toUpperCase()}${day.slice(1)}s at ${twoDigits(hour)}:${twoDigits(minute)}, ${zone}`;
}

/** Reads "20:00", "20.30", "20h", "8pm" and "8:30 pm". A bare "8" could be either half of the day, and is not read. */
export function readTimeOfDay(text: string): Pick<WeeklyTime, 'hour' | 'minute'> | undefined {
  const typed = text.normalize('NFKC').trim().toLowerCase().replace('noon', '12pm');
  const [found, hours, minutes, half] = /^(\d\d?)(?:[:.h](\d\d)|h)? ?(?:([ap])\.?m\.?)?$/.exec(typed) ?? [];
  const [hour, minute] = [Number(hours), Number(minutes ?? 0)];
  if (!found || minute > 59) return undefined;
  if (half)
    return hour >= 1 && hour <= 12 ? { hour: (hour % 12) + (half === 'p' ? 12 : 0), minute } : undefined;
  return hour <= 23 && (typed !== hours || hour > 12) ? { hour, minute } : undefined;
}

/** Node lists these under older spellings, though it takes both. */
const NEWER_SPELLINGS = [
  'Asia/Kolkata',
  'Asia/Kathmandu',
  'Asia/Ho_Chi_Minh',
  'Asia/Yangon',
  'Europe/Kyiv',
  'America/Argentina/Buenos_Aires',
];
const COMMON_ZONES = [
  'America/New_York',
  'America/Chicago',
  'America/Los_Angeles',
  'America/Sao_Paulo',
  'Europe/London',
  'Europe/Berlin',
  'Asia/Kolkata',
  'Asia/Tokyo',
  'Australia/Sydney',
  'UTC',
];

const allZones = (): string[] => [
  ...new Set([...COMMON_ZONES, ...Intl.supportedValuesOf('timeZone'), ...NEWER_SPELLINGS]),
];
const comparable = (text: string): string =>
  text.normalize('NFD').replace(/\p{M}/gu, '').trim().toLowerCase().replaceAll(' ', '_');

export function suggestZones(typed: string): string[] {
  return allZones().filter((zone) => comparable(zone).includes(comparable(typed)));
}

/** A zone's name, or its city alone. "EST" and "+02:00" are not read, since they would not follow the clock changes. */
export function readZone(text: string): string | undefined {
  const typed = comparable(text);
  return allZones().find((zone) => `/${comparable(zone)}`.endsWith(`/${typed}`));
}
