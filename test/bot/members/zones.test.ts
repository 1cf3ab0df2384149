import { expect, test } from 'vitest';
import { PLACES, ZONE_NAMES } from '../../../bot/features/schedule/places.js';
import { nextWeeklyTime } from '../../../bot/features/schedule/weekly-time.js';
import { suggestZones, zonesMeantBy } from '../../../bot/features/schedule/zones.js';

const NOW = Date.UTC(2027, 0, 4, 12);
const meant = (typed) => zonesMeantBy(typed, NOW).map(({ zone }) => zone);

test.for(
  Object.entries({
    'America/Los_Angeles': [
      'Seattle',
      'PST',
      'pdt',
      'California',
      'Portland, Oregon',
      'Pacific Standard Time',
      'US/Pacific',
    ],
    'America/Chicago': ['Saint Louis, MO', 'St. Louis, USA', 'Central'],
    'Europe/Istanbul': ['Türkiye', 'Turkey'],
    'America/New_York': ['New York', 'EST', 'Portland ME', 'Washington, D.C.', 'washington dc', 'Boston'],
    'America/Sao_Paulo': ['São Paulo', 'sao paulo', 'BRT'],
    'Europe/Berlin': ['europe/berlin', 'Munich', 'Germany', 'CET', 'Berlin'],
    'Europe/London': ['UK', 'U.K.', 'England', 'London', 'BST'],
    'Europe/Kyiv': ['Kiev', 'Kyiv', 'Odessa, Ukraine'],
    'Asia/Kolkata': ['Mumbai', 'Bangalore', 'India', 'Asia/Kolkata', 'Calcutta'],
    'Asia/Tokyo': ['JST', 'Japan', ' OSAKA '],
    UTC: ['utc', 'Etc/UTC'],
  }).flatMap(([zone, names]) => names.map((typed) => ({ typed, zone }))),
)('$typed is $zone', ({ typed, zone }) => {
  expect(meant(typed)).toEqual([zone]);
});

test.for([
  { typed: 'USA', zones: ['America/New_York', 'America/Chicago', 'America/Los_Angeles'] },
  { typed: 'Portland', zones: ['America/Los_Angeles', 'America/New_York'] },
  { typed: 'Washington', zones: ['America/Los_Angeles', 'America/New_York'] },
  { typed: 'Birmingham', zones: ['Europe/London', 'America/Chicago'] },
  { typed: 'Georgia', zones: ['America/New_York', 'Asia/Tbilisi'] },
  { typed: 'CST', zones: ['America/Chicago', 'Asia/Shanghai'] },
  { typed: 'GMT', zones: ['Europe/London'] },
  { typed: 'AEST', zones: ['Australia/Sydney', 'Australia/Brisbane'] },
])('$typed has several meanings', ({ typed, zones }) => {
  expect(meant(typed).length).toBeGreaterThan(1);
  expect(meant(typed)).toEqual(expect.arrayContaining(zones));
});

test.for(['+02:00', 'UTC+2', 'GMT-5', 'GMT+1', 'Europe', 'Berl', 'Mars/Olympus', 'Berlin, Japan', ''])(
  '%j means nothing',
  (typed) => {
    expect(meant(typed)).toEqual([]);
  },
);

test('suggestions show the present time, and start with what was meant', () => {
  expect(suggestZones('UK', NOW)[0]).toEqual({
    name: expect.stringMatching(/^London.*United Kingdom · Mon 12:00$/),
    value: 'Europe/London',
  });
  expect(suggestZones('seat', NOW)[0].name).toBe('Seattle, Washington, United States · Mon 04:00');
  expect(suggestZones('UK', NOW).map(({ value }) => value)).not.toContain('Pacific/Truk');
});

test.for(['', 'a', 'san', 'port', 'united', 'europe/'])(
  'each suggestion for %j is read back, by its value or by its label',
  (typed) => {
    const suggestions = suggestZones(typed, NOW);

    expect(suggestions.length).toBeGreaterThan(1);
    for (const { name, value } of suggestions)
      expect([meant(value), meant(name)]).toEqual([[value], [value]]);
  },
);

test('every zone can be scheduled in, and every label fits a suggestion', () => {
  const startIn = (zone) => nextWeeklyTime({ day: 'friday', hour: 20, minute: 0, zone }, NOW);

  expect(ZONE_NAMES.filter((zone) => !(startIn(zone) > NOW))).toEqual([]);
  expect(PLACES.filter(({ label }) => `${label} · Mon 12:00`.length > 100)).toEqual([]);
});
