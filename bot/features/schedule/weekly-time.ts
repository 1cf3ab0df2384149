import { Cron } from 'croner';
import { md, type MessageLine, verbatim } from '../../messages/markdown.js';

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

export function isSameWeeklyTime(x: WeeklyTime, y: WeeklyTime): boolean {
  return x.day === y.day && x.hour === y.hour && x.minute === y.minute && x.zone === y.zone;
}

export function dayName(day: WeeklyTime['day']): string {
  return day[0].toUpperCase() + day.slice(1);
}

export function writeTimeOfDay({ hour, minute }: WeeklyTime): string {
  return [hour, minute].map((value) => String(value).padStart(2, '0')).join(':');
}

/** "Fridays at 20:00, Europe/Berlin (now Mon 13:00)". The present time shows up a wrong zone, or old zone data. */
export function describeWeeklyTime(time: WeeklyTime, now: number): MessageLine {
  const when = verbatim(`${dayName(time.day)}s at ${writeTimeOfDay(time)}`);
  return md`${when}, ${time.zone} (now ${verbatim(timeIn(time.zone, now))})`;
}

/** Reads "20:00", "20.30", "20h", "8pm" and "8:30 pm". A bare "8" could be either half of the day, and is not read. */
export function readTimeOfDay(text: string): Pick<WeeklyTime, 'hour' | 'minute'> | undefined {
  const typed = text.normalize('NFKC').trim().toLowerCase().replace('noon', '12pm');
  const [found, hours, minutes, half] = /^(\d\d?)(?:[:.h](\d\d)|h)? ?(?:([ap])\.?m\.?)?$/.exec(typed) ?? [];
  const hour = Number(hours);
  const minute = Number(minutes ?? 0);
  if (!found || minute > 59) return undefined;
  if (half)
    return hour >= 1 && hour <= 12 ? { hour: (hour % 12) + (half === 'p' ? 12 : 0), minute } : undefined;
  return hour <= 23 && (typed !== hours || hour > 12) ? { hour, minute } : undefined;
}

/** What a zone's clocks show at a moment, as "Fri 20:15". */
export function timeIn(timeZone: string, at: number): string {
  return new Date(at).toLocaleString('en-GB', {
    timeZone,
    weekday: 'short',
    hour: '2-digit',
    minute: '2-digit',
  });
}
