// The places whose time zone can be asked for, from two maintained lists. They are large, so this file is loaded only when it is needed.
import { type RawTimeZone, rawTimeZones } from '@vvo/tzdb';
import { type CityData, cityMapping } from 'city-timezones';

export interface Place {
  /** As "Seattle, Washington, United States". */
  label: string;
  zone: string;
  population: number;
  /** These four are in the form that `placeKey` gives. */
  names: string[];
  /** Its state and country. */
  areas: string[];
  /** Short codes of those. They only narrow a name down, as in "Portland OR". */
  codes: string[];
  /** What its time is called, as "pst" and "pacific time". */
  timeNames: string[];
}

/** Usual names that neither list has, by country code. */
const OTHER_COUNTRY_NAMES: Partial<Record<string, string[]>> = {
  AE: ['UAE'],
  CZ: ['Czechia'],
  GB: ['UK', 'Britain', 'Great Britain', 'England', 'Scotland', 'Wales', 'Northern Ireland'],
  KR: ['Korea'],
  NL: ['Holland'],
  NZ: ['NZ'],
  TR: ['Türkiye'],
  US: ['US', 'USA'],
};

const OTHER_CITY_NAMES: Partial<Record<string, string>> = { Bengaluru: 'Bangalore', Mumbai: 'Bombay' };

/** Lower case, without accents or punctuation. */
export function placeKey(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\p{M}.'’]/gu, '')
    .replace(/[\s,_/-]+/g, ' ')
    .trim()
    .toLowerCase()
    .replace(/\bsaint /, 'st ');
}

function keysOf(texts: unknown[]): string[] {
  return [...new Set(texts.flatMap((text) => (typeof text === 'string' && text ? placeKey(text) : [])))];
}

const ZONES_BY_NAME = new Map(
  rawTimeZones.flatMap((zone) => zone.group.map((name) => [name, zone] as const)),
);

function cityPlace(city: CityData): Place {
  const zone = ZONES_BY_NAME.get(city.timezone);
  const country = zone?.countryCode === city.iso2 ? zone.countryName : city.country;
  return {
    label: [...new Set([city.city, city.province, country])].filter(Boolean).join(', '),
    zone: city.timezone,
    population: Math.max(1, city.pop),
    names: keysOf([city.city, city.city_ascii, city.city.split(',')[0], OTHER_CITY_NAMES[city.city]]),
    areas: keysOf([city.province, city.country, country, ...(OTHER_COUNTRY_NAMES[city.iso2] ?? [])]),
    codes: keysOf([city.state_ansi, city.iso2, city.iso3]),
    timeNames: keysOf([zone?.abbreviation, zone?.dstAbbreviation, zone?.alternativeName]),
  };
}

/** These add small countries, and older spellings such as Kiev. */
function zonePlaces({ name, group, mainCities, countryName, countryCode }: RawTimeZone): Place[] {
  const inZoneNames = group.filter((other) => other.includes('/')).map((other) => other.replace(/.*\//, ''));
  return [...mainCities, ...inZoneNames].filter(Boolean).map((city) => ({
    label: `${city.replaceAll('_', ' ')}, ${countryName}`,
    zone: name,
    population: 1,
    names: keysOf([city]),
    areas: keysOf([countryName]),
    codes: keysOf([countryCode]),
    timeNames: [],
  }));
}

/** The lists can be newer than Node's own. */
function isKnownZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const LISTED = [
  ...cityMapping.filter(({ timezone }) => timezone).map(cityPlace),
  ...rawTimeZones.flatMap(zonePlaces),
];

export const ZONE_NAMES = [
  ...new Set([
    'UTC',
    ...Intl.supportedValuesOf('timeZone'),
    ...[...new Set(LISTED.map(({ zone }) => zone))].filter(isKnownZone),
  ]),
];

const KNOWN_ZONES = new Set(ZONE_NAMES);

/** By key: the zone that an older name such as US/Eastern stands for. */
export const ZONE_ALIASES = new Map([
  [placeKey('Etc/UTC'), 'UTC'],
  ...[...ZONES_BY_NAME].flatMap(([alias, { name }]): [string, string][] =>
    alias.includes('/') && KNOWN_ZONES.has(name) ? [[placeKey(alias), name]] : [],
  ),
]);

/** The largest first. */
export const PLACES = LISTED.filter(({ zone }) => KNOWN_ZONES.has(zone)).sort(
  (x, y) => y.population - x.population,
);
