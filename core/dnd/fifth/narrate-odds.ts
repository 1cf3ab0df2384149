// The answer for an encounter. It leads with a verdict and three figures, and its lists are whole.
import { type ChanceBar, plainSection, type Section } from '../../text/report.js';
import { count, listInWords, percent, shorten, withCommas } from '../../text/words.js';
import { marginOf, withCopiesFolded } from '../odds-words.js';
import type { Targeting } from '../ruleset.js';
import { countOf, teamLabel } from '../sheet/sides.js';
import { FIFTH_EDITION_RULES } from './narrate.js';
import type { EncounterOdds, VariedChance } from './odds.js';
import { MAX_FIGHT_ROUNDS } from './rules/fight.js';
import type { FightOdds } from './sampler.js';

const MAX_NAME_LENGTH = 30;
const MAX_NAMED_THREATS = 3;
/** In a crowd, the rest are counted. */
const MAX_LISTED = { heroes: 12, others: 4 };
const MAX_SIDES_LENGTH = 300;
/** A variation's interval is shown if it is wider than this. */
const WIDE_INTERVAL = 0.02;

const TACTICS: Record<Targeting, string> = {
  usual: 'the party gangs up and its foes spread their attacks',
  random: 'everyone spreads their attacks',
  weakest: 'everyone gangs up on the weakest',
};

const short = (name: string): string => shorten(name, MAX_NAME_LENGTH);

/** No sample shows that something is certain, or impossible. */
function sampled(chance: number): string {
  return percent(Math.min(0.999, Math.max(0.001, chance)));
}

function oddsUnder(odds: EncounterOdds, targeting: Targeting): FightOdds {
  return targeting === 'random' ? odds : odds[targeting];
}

function isBound({ threatsLeftOut }: EncounterOdds): boolean {
  return threatsLeftOut.length > 0;
}

function winChance(odds: EncounterOdds, win: number): string {
  if (!isBound(odds)) return sampled(win);
  return `at most ${win > 0.99 ? '99.9%' : percent(Math.max(0.01, win))}`;
}

/** The chance of something bad, which is a lower bound where a threat is left out. */
function riskChance(odds: EncounterOdds, chance: number): string {
  if (!isBound(odds)) return sampled(chance);
  return chance < 0.01 ? '<1% (or more)' : `at least ${percent(Math.min(0.99, chance))}`;
}

function listedOrCounted(items: string[], most: number): string {
  const rest = items.length - most;
  return [...items.slice(0, most), ...(rest > 0 ? [`and ${withCommas(rest)} more`] : [])].join(', ');
}

export function verdictOf({ win, anyDown, anyDead }: Record<'win' | 'anyDown' | 'anyDead', number>): string {
  if (win < 0.1) return 'A hopeless fight';
  if (win < 0.4) return 'A likely defeat';
  if (win < 0.6) return 'An even fight';
  if (win < 0.85) return 'A deadly fight';
  if (anyDead >= 0.05) return 'A dangerous fight';
  if (anyDown >= 0.5) return 'A hard fight';
  return anyDown >= 0.15 ? 'A moderate fight' : 'An easy fight';
}

function headline(odds: EncounterOdds): Section {
  const own = oddsUnder(odds, odds.defaultTargets).teams[odds.ownTeamIndex];
  const team = own.name === 'Party' || !odds.hasTeams ? short(own.name) : teamLabel(short(own.name));
  const risk = (label: string, chance: number): ChanceBar => ({
    label,
    chance,
    text: riskChance(odds, chance),
    isGood: false,
  });
  const bars: ChanceBar[] = [
    { label: `${team} wins`, chance: own.win, text: winChance(odds, own.win), isGood: true },
    risk('Someone goes down', own.anyDown),
    risk(odds.hasDeathSaves ? 'Someone dies' : 'Everyone goes down', own.anyDead),
  ];
  const threats = odds.threatsLeftOut.map(({ creature, name }) => `${name} (${short(creature)})`);
  const more = threats.length - MAX_NAMED_THREATS;
  const named = listInWords([
    ...threats.slice(0, MAX_NAMED_THREATS),
    ...(more > 0 ? [count(more, 'more threat')] : []),
  ]);
  const lines = [
    ...(isBound(odds) ? [`⚠️ The real fight is harder, since this leaves out ${named}.`] : []),
    ...odds.warnings.map((warning) => `⚠️ ${warning}`),
  ];
  return { ...plainSection(`${verdictOf(own)}${isBound(odds) ? ', or worse' : ''}`, lines), bars };
}

function outcomeLines(odds: EncounterOdds): string[] {
  const { teams, meanRounds, characters } = oddsUnder(odds, odds.defaultTargets);
  const undecided = teams.reduce((left, { win }) => left - win, 1);
  const others = teams.filter((_, at) => at !== odds.ownTeamIndex).sort((x, y) => y.win - x.win);
  const risks = withCopiesFolded(
    odds.ownTeam.map((at) => ({ name: characters[at].name, chance: characters[at].goesDown })),
    odds.copies,
  )
    .sort((x, y) => y.chance - x.chance)
    .map(({ name, chance }) => `${short(name)} ${sampled(chance)}`);
  const otherWins = others.map(({ name, win }) => `${short(name)} ${sampled(win)}`);
  const { xp } = odds;
  return [
    shorten(odds.sides, MAX_SIDES_LENGTH),
    ...(others.length > 1 ? [`Others win: ${listedOrCounted(otherWins, MAX_LISTED.others)}.`] : []),
    ...(undecided >= 0.005
      ? [`No winner, after ${MAX_FIGHT_ROUNDS} rounds or with nobody up: ${sampled(undecided)}.`]
      : []),
    ...(xp
      ? [
          `By XP it is ${xp.label}: ${withCommas(xp.xp)} XP, and the ${xp.label.replace('Above ', '')} budget is ${withCommas(xp.budget)}.`,
        ]
      : []),
    ...(odds.ownTeam.length > 1
      ? [`Most likely to go down: ${listedOrCounted(risks, MAX_LISTED.heroes)}.`]
      : []),
    `On average it takes ${meanRounds.toFixed(1)} rounds, and the party keeps ${sampled(teams[odds.ownTeamIndex].hpLeft)} of its hit points.`,
  ];
}

function tacticLines(odds: EncounterOdds): string[] {
  return Object.entries(TACTICS).flatMap(([targeting, words]) => {
    if (targeting === odds.defaultTargets) return [];
    const { win, anyDown } = oddsUnder(odds, targeting as Targeting).teams[odds.ownTeamIndex];
    return `If ${words}: ${winChance(odds, win)} to win, and ${riskChance(odds, anyDown)} that someone goes down.`;
  });
}

function variationLines(odds: EncounterOdds): string[] {
  const { variations, magicWeapons } = odds;
  const chance = ({ win, interval: [low, high] }: VariedChance): string =>
    `${winChance(odds, win)}${high - low > WIDE_INTERVAL && !isBound(odds) ? ` (${sampled(low)} to ${sampled(high)})` : ''}`;
  const against = (name: string, amount: number): string =>
    amount > 1 ? countOf(name, amount) : `${amount === 0 ? 'no' : 'one'} ${name}`;
  const byCount = [...new Set(variations.map(({ name }) => name))].map((row) =>
    variations
      .filter(({ name }) => name === row)
      .map((one) => `With ${against(short(row), one.count)}: ${chance(one)}.`)
      .join(' '),
  );
  const unlisted = byCount.length - MAX_LISTED.others;
  return [
    ...byCount.slice(0, MAX_LISTED.others),
    ...(unlisted > 0 ? [`Not shown: ${count(unlisted, 'more kind')}.`] : []),
    ...(magicWeapons
      ? [`With magic weapons: ${chance(magicWeapons.with)}. Without: ${chance(magicWeapons.without)}.`]
      : []),
  ];
}

function methodLines(odds: EncounterOdds): string[] {
  const margin = marginOf(oddsUnder(odds, odds.defaultTargets));
  const byEdition = ['2024', '2014'].flatMap((year) => {
    const names = odds.editions.filter(({ edition }) => edition === year).map(({ name }) => short(name));
    return names.length > 0 ? `From the ${year} SRD: ${listedOrCounted(names, MAX_LISTED.heroes)}.` : [];
  });
  const error = isBound(odds) ? '' : ` Margin of error: ±${margin} points (95%).`;
  return [
    ...byEdition,
    `${FIFTH_EDITION_RULES} From ${count(odds.samples, 'fight')} with no map, in which ${TACTICS[odds.defaultTargets]}.${error}`,
  ];
}

export function describeEncounterOdds(odds: EncounterOdds): Section[] {
  if (odds.teams.length === 1)
    return [
      plainSection(
        'The fight',
        odds.warnings.map((warning) => `⚠️ ${warning}`),
      ),
    ];
  const isThreatening = (line: string): boolean =>
    odds.threatsLeftOut.some(({ creature }) => line.startsWith(`${creature} fights`));
  const leftOut = odds.leftOut.toSorted((x, y) => Number(isThreatening(y)) - Number(isThreatening(x)));
  const variations = variationLines(odds);
  return [
    headline(odds),
    plainSection('With other tactics', tacticLines(odds)),
    plainSection('The fight', outcomeLines(odds)),
    ...(variations.length > 0 ? [plainSection('The chance to win a changed fight', variations)] : []),
    ...(leftOut.length > 0 ? [plainSection('Left out', leftOut)] : []),
    { ...plainSection('Method', methodLines(odds)), isSmallPrint: true },
  ];
}
