import { expect, test } from 'vitest';
import { afterWeek } from '../../../bot/features/schedule/schedule.js';
import { nextWeeklyTime, readTimeOfDay } from '../../../bot/features/schedule/weekly-time.js';
import { readWait } from '../../../bot/features/tournaments/edit-form.js';

test.for([
  ['20:00', '20:0'],
  ['8pm', '20:0'],
  [' 8:30 P.M. ', '20:30'],
  ['20.15', '20:15'],
  ['20h', '20:0'],
  ['20h30', '20:30'],
  ['20', '20:0'],
  ['12am', '0:0'],
  ['12pm', '12:0'],
  ['noon', '12:0'],
  ['08:05', '8:5'],
  ['２０：００', '20:0'],
  ...['8', '24:00', '20:60', '13pm', '0am', '20:5', 'evening', ''].map((text) => [text, undefined]),
])('the time %j is %s', ([text, expected]) => {
  const time = readTimeOfDay(text);

  expect(time && `${time.hour}:${time.minute}`).toBe(expected);
});

test.for([
  { zone: 'Europe/Berlin', day: 'friday', hour: 20 },
  { zone: 'America/New_York', day: 'friday', hour: 20 },
  // The clocks change at this very time: it is skipped once, and repeated once.
  { zone: 'Europe/Berlin', day: 'sunday', hour: 2 },
])('a year of $day at $hour:30 in $zone has one start a week, at that local hour', (time) => {
  let schedule = {
    ...time,
    minute: 30,
    signUpId: 'first',
    nextAt: nextWeeklyTime({ ...time, minute: 30 }, Date.UTC(2027, 0, 1)),
  };
  const [days, hours] = [[], []];
  for (let week = 0; week < 52; week++) {
    const { nextAt } = schedule;
    schedule = afterWeek(schedule, schedule.signUpId, 'played', nextAt);
    days.push(Math.round((schedule.nextAt - nextAt) / 86_400_000));
    hours.push(Number(new Date(nextAt).toLocaleString('en-GB', { timeZone: time.zone, hour: '2-digit' })));
  }

  expect([new Set(days), hours.filter((hour) => hour !== time.hour)]).toEqual([
    new Set([7]),
    time.hour === 2 ? [3] : [],
  ]);
});

test.for([
  ['45', 45],
  ['0', 0],
  ['2h 30m', 150],
  ['1h30', 90],
  ['3 days', 4320],
  ['10 Minutes', 10],
  ['7d', 10_080],
  ...['8d', '20:00', '-5', '1.5h', 'soon', ' '].map((text) => [text, NaN]),
])('a wait of %j is %d minutes', ([text, minutes]) => {
  expect(readWait(text) / 60_000).toBe(minutes);
});
