import type { Suggestion } from '../../discord/command-options.js';
import { type Place, placeKey, PLACES, ZONE_ALIASES, ZONE_NAMES } from './places.js';
import { timeIn } from './weekly-time.js';

export type ZoneChoice = Pick<Place, 'label' | 'zone'>;

/** A name needs no question if its largest meaning has this many times the people of all others, as London has. */
const CLEAR_MAJORITY = 20;
const MAX_SUGGESTIONS = 15;
const BEFORE_THE_TIME = ' · ';

/** What nearly everyone means by these. The list would also offer Algiers for CET, and Manila for PST. */
const USUAL_MEANINGS: Record<string, string[]> = {
  'America/New_York': ['et', 'est', 'eastern', 'eastern time', 'nyc'],
  'America/Chicago': ['ct', 'cdt', 'central', 'central time'],
  'America/Denver': ['mt'],
  'America/Los_Angeles': ['pt', 'pst', 'pacific', 'pacific time'],
  'Europe/London': ['bst'],
  'Europe/Berlin': ['cet', 'cest', 'central european time'],
  'Europe/Athens': ['eet', 'eest'],
};

const COMMON_ZONES = [
  ...Object.keys(USUAL_MEANINGS),
  'America/Sao_Paulo',
  'Asia/Kolkata',
  'Asia/Tokyo',
  'Australia/Sydney',
  'UTC',
];

/** Some phones send a suggestion's label in place of its value. */
const keyOfTyped = (typed: string): string =>
  placeKey(typed.split(BEFORE_THE_TIME)[0]).replace(/ (?:standard|daylight|summer) time$/, ' time');

const byItsName = (zone: string): ZoneChoice => ({ label: zone, zone });

/** True if `text` is one or more of these parts in a row. */
function isMadeOf(text: string, parts: string[]): boolean {
  return parts.includes(text) || whatFollows(parts, text).some((rest) => isMadeOf(rest, parts));
}

/** The rest of `text` after each of `starts` that it starts with. */
function whatFollows(starts: string[], text: string): string[] {
  return starts.flatMap((start) => (text.startsWith(`${start} `) ? text.slice(start.length + 1) : []));
}

function isCalled({ names, areas, codes, timeNames }: Place, key: string): boolean {
  const starts = [...names, ...areas];
  if (starts.includes(key) || timeNames.includes(key)) return true;
  return whatFollows(starts, key).some((rest) => isMadeOf(rest, [...areas, ...codes]));
}

/** The same for zones whose clocks agree in both winter and summer. */
function clockRuleOf(zone: string, now: number): string {
  const year = new Date(now).getUTCFullYear();
  return [0, 6].map((month) => timeIn(zone, Date.UTC(year, month, 15))).join();
}

/** The largest place for each rule, with the people of all places that keep it. The most populous comes first. */
function oneForEachClockRule(places: Place[], now: number): Place[] {
  const zones = new Set(places.map(({ zone }) => zone));
  const rules = new Map([...zones].map((zone) => [zone, clockRuleOf(zone, now)]));
  const byRule = new Map<string | undefined, Place>();
  for (const place of places) {
    const rule = rules.get(place.zone);
    const largest = byRule.get(rule) ?? { ...place, population: 0 };
    byRule.set(rule, { ...largest, population: largest.population + place.population });
  }
  return [...byRule.values()].sort((x, y) => y.population - x.population);
}

/** What a city, state, country, abbreviation or zone's name can mean. An offset such as "+02:00" means nothing, since it would not follow the clock changes. */
export function zonesMeantBy(typed: string, now: number): ZoneChoice[] {
  const key = keyOfTyped(typed);
  const named = ZONE_NAMES.find((name) => placeKey(name) === key || USUAL_MEANINGS[name]?.includes(key));
  const zone = named ?? ZONE_ALIASES.get(key);
  if (zone) return [byItsName(zone)];
  const places = PLACES.filter((place) => isCalled(place, key));
  const meanings = oneForEachClockRule(places, now);
  const others = meanings.slice(1).reduce((sum, { population }) => sum + population, 0);
  return meanings.length > 1 && meanings[0].population >= CLEAR_MAJORITY * others ? [meanings[0]] : meanings;
}

function startingWith(key: string): ZoneChoice[] {
  const starts = (texts: string[]): boolean => texts.some((text) => text.startsWith(key));
  return [
    ...PLACES.filter(({ names }) => starts(names)),
    ...PLACES.filter(({ areas }) => starts(areas)),
    ...ZONE_NAMES.filter((zone) => starts([placeKey(zone)])).map(byItsName),
  ];
}

export function suggestZones(typed: string, now: number): Suggestion[] {
  const key = keyOfTyped(typed);
  const choices = key ? [...zonesMeantBy(typed, now), ...startingWith(key)] : COMMON_ZONES.map(byItsName);
  const labels = new Map<string, string>();
  for (const { zone, label } of choices) if (!labels.has(zone)) labels.set(zone, label);
  return [...labels]
    .slice(0, MAX_SUGGESTIONS)
    .map(([zone, label]) => ({ name: label + BEFORE_THE_TIME + timeIn(zone, now), value: zone }));
}
