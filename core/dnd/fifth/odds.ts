import { seededDice } from '../../dice.js';
import { MAX_CHARACTERS } from '../../limits.js';
import { type Interval, wilsonInterval } from '../../sampling/interval.js';
import { MAX_SAMPLED_FIGHTS, type PartyOdds, type SamplingOptions, sidesOfFight } from '../odds.js';
import { type Targeting, TARGETINGS } from '../ruleset.js';
import { ownTeamOf, teamsOf } from '../sheet/teams.js';
import { rateByXp, xpOf, type XpRating } from './data/challenge.js';
import { defaultTargeting, isAllPlainRows } from './play.js';
import type { Encounter } from './rules/creature.js';
import { type FightOdds, FightSampler } from './sampler.js';

/** The party's chance in a fight that differs in one way. */
export interface VariedChance {
  win: number;
  interval: Interval;
}

/** The fields that it has from `FightOdds` are for attacks on random targets. */
export interface EncounterOdds extends FightOdds, Omit<PartyOdds, keyof FightOdds | 'rules'> {
  rules: '5e';
  /** The party's position in `teams`, and its members' positions in `characters`. */
  ownTeamIndex: number;
  ownTeam: number[];
  /** What the answer leads with, and what the fight is played by. */
  defaultTargets: Targeting;
  weakest: FightOdds;
  usual: FightOdds;
  /** If one kind of foe had this count instead, under the default targets. */
  variations: (VariedChance & { name: string; count: number })[];
  /** Set if a foe's defence depends on whether the party's weapons are magical. */
  magicWeapons?: { with: VariedChance; without: VariedChance };
  /** Set if every hero has a level, and every foe a challenge rating. */
  xp?: XpRating;
  /** The monsters that were taken from the bestiary. */
  editions: { name: string; edition: string }[];
  /** If there are any, the party's chance to win is an upper bound. */
  threatsLeftOut: { creature: string; name: string }[];
  leftOut: string[];
  /** Whether anyone in the party makes death saves. */
  hasDeathSaves: boolean;
}

/** Enough for every 95% interval to be within a point. Plain rows are quick, and get more. */
const SAMPLES = 10_000;
/** A bound is given no margin, since what is left out matters more. */
const SAMPLES_FOR_A_BOUND = 6000;
/** A lopsided fight is within that margin sooner, and stops then. */
const MIN_SAMPLES = 2000;
const MARGIN = 0.009;
/** In a fight's steps, for each way of picking targets, and once more for all variations. It is counted and not timed. */
const WORK = 5e8;
/** A run of fights adds this share to those before it, so the limit on work is passed by little. */
const RUN_GROWTH = 0.1;
/** A variation from fewer fights than this would say nothing. */
const MIN_VARIATION_SAMPLES = 100;
const MAX_VARIED_ROWS = 20;
/** A variation stops once its interval is this narrow, which is checked after each batch. All get that share of the work. */
const VARIATION = { width: 0.019, batch: 250, share: 0.25 };

interface Variant extends Pick<Encounter, 'characters' | 'statistics'> {
  labels: (string | number)[];
}

/** The copies of each kind of foe, together, though they were named in several places. */
function foesByKind({ characters, counted }: Encounter, own: number[]): Encounter['counted'] {
  const kinds = new Map<string, Encounter['counted'][number]>();
  for (const { name, members } of counted.filter((row) => !own.includes(row.members[0]))) {
    const key = `${name} ${characters[members[0]].kind}`;
    kinds.set(key, { name, members: [...(kinds.get(key)?.members ?? []), ...members] });
  }
  return [...kinds.values()];
}

/** The answer is about the first team, which is seldom what is meant if only the others have levels. */
function swapWarnings({ characters, statistics }: Encounter, own: number[]): string[] {
  const isSwapped = characters.every(({ kind }, at) =>
    own.includes(at) ? statistics[kind].isMonster : statistics[kind].level,
  );
  return isSwapped
    ? ['The party is all monsters, and its foes are all heroes. To see the heroes’ chances, put them first.']
    : [];
}

/** Each kind of foe that has a count, with one fewer and one more. */
function countVariants(encounter: Encounter, own: number[]): (Variant & { name: string; count: number })[] {
  const { characters, statistics } = encounter;
  return foesByKind(encounter, own)
    .slice(0, MAX_VARIED_ROWS)
    .flatMap(({ name, members: [at, ...others] }) => [
      { name, count: others.length, characters: characters.toSpliced(at, 1) },
      { name, count: others.length + 2, characters: characters.toSpliced(at, 0, characters[at]) },
    ])
    .filter(
      (variant) => variant.characters.length > own.length && variant.characters.length <= MAX_CHARACTERS,
    )
    .map((variant) => ({ ...variant, statistics, labels: [variant.name, variant.count] }));
}

/** The party's kinds are copied, since a foe may share one. */
function withMagicWeapons({ characters, statistics }: Encounter, own: number[], hasMagic: boolean): Variant {
  const changed = statistics.map((kind) => ({ ...kind, hasMagicWeapons: hasMagic || undefined }));
  return {
    characters: characters.map((creature, at) =>
      own.includes(at) ? { ...creature, kind: creature.kind + statistics.length } : creature,
    ),
    statistics: [...statistics, ...changed],
    labels: ['magic weapons', Number(hasMagic)],
  };
}

/** What is known of the two sides without playing. */
function factsOf(
  encounter: Encounter,
  own: number[],
): Pick<EncounterOdds, 'xp' | 'editions' | 'threatsLeftOut' | 'hasDeathSaves'> {
  const { characters, statistics, counted } = encounter;
  const statisticsAt = (at: number): Encounter['statistics'][number] => statistics[characters[at].kind];
  const levels = own.flatMap((at) => statisticsAt(at).level ?? []);
  const foes = [...characters.keys()].filter((at) => !own.includes(at));
  const points = foes.flatMap((at) => xpOf(statisticsAt(at).challenge ?? -1) ?? []);
  const isRated = levels.length === own.length && points.length === foes.length && foes.length > 0;
  const kinds = [
    ...new Map(counted.map((row) => [`${row.name} ${characters[row.members[0]].kind}`, row])).values(),
  ];
  return {
    ...(isRated && {
      xp: rateByXp(
        levels,
        points.reduce((sum, xp) => sum + xp),
      ),
    }),
    editions: kinds.flatMap(({ name, members: [at] }) => {
      const edition = statisticsAt(at).source;
      return edition ? { name: characters[at].className || name, edition } : [];
    }),
    threatsLeftOut: kinds
      .filter(({ members }) => !own.includes(members[0]))
      .flatMap(({ name: creature, members: [at] }) =>
        (statisticsAt(at).leftOut ?? []).flatMap(({ name, isThreat }) =>
          isThreat ? { creature, name } : [],
        ),
      ),
    hasDeathSaves: levels.length > 0,
  };
}

export function sampleEncounterOdds(
  encounter: Encounter,
  { seed = 'odds', sample }: SamplingOptions,
): EncounterOdds {
  const { characters, statistics, leftOut } = encounter;
  const teams = teamsOf(characters);
  const ownTeamIndex = ownTeamOf(teams);
  const { members: ownTeam, name: ownName } = teams[ownTeamIndex];
  const defaultTargets = defaultTargeting(encounter);
  const isPlain = isAllPlainRows(encounter);
  const facts = factsOf(encounter, ownTeam);
  const usualSamples = facts.threatsLeftOut.length > 0 ? SAMPLES_FOR_A_BOUND : SAMPLES;
  const wanted = sample ?? (isPlain ? MAX_SAMPLED_FIGHTS : usualSamples);
  const maxWork = sample ? Infinity : WORK;

  const samplers = TARGETINGS.map(
    (targeting) => new FightSampler(encounter, targeting, seededDice(seed, 'encounter odds', targeting)),
  );
  const [{ tally }] = samplers;
  const workSoFar = (): number => samplers.reduce((sum, sampler) => sum + sampler.tally.work, 0);
  // Each plays a run of fights at a time, which is faster than taking turns. The first few show how much work a fight is.
  const isPrecise = (): boolean =>
    !isPlain &&
    !sample &&
    tally.samples >= MIN_SAMPLES &&
    samplers.every((one) => one.widestMargin() < MARGIN);
  while (tally.samples < wanted && workSoFar() < samplers.length * maxWork && !isPrecise()) {
    const run = Math.min(wanted - tally.samples, Math.ceil((tally.samples + 1) * RUN_GROWTH));
    for (const sampler of samplers) for (let fight = 0; fight < run; fight++) sampler.playOne(maxWork);
  }
  const [random, weakest, usual] = samplers.map((sampler) => sampler.odds());

  const byCount = countVariants(encounter, ownTeam);
  const needsMagic = characters.some(
    ({ kind }, at) =>
      !ownTeam.includes(at) && statistics[kind].defences?.some(({ isMundaneOnly }) => isMundaneOnly),
  );
  const share = (isPlain ? maxWork : maxWork * VARIATION.share) / (byCount.length + 2 * Number(needsMagic));
  const canVary = (MIN_VARIATION_SAMPLES * tally.work) / tally.samples < share;
  const chanceIn = (variant: Variant): VariedChance => {
    const sampler = new FightSampler(
      variant,
      defaultTargets,
      seededDice(seed, 'encounter odds', ...variant.labels),
    );
    const team = Math.max(
      0,
      teamsOf(variant.characters).findIndex(({ name }) => name === ownName),
    );
    const isNarrow = (): boolean => {
      const { samples } = sampler.tally;
      if (isPlain || sample || samples % VARIATION.batch !== 0) return false;
      const [low, high] = wilsonInterval(sampler.tally.winsOf(team), samples);
      return high - low < VARIATION.width;
    };
    do sampler.playOne(maxWork);
    while (sampler.tally.samples < wanted && sampler.tally.work < share && !isNarrow());
    const { win, interval } = sampler.odds().teams[team];
    return { win, interval };
  };
  const withWeapons = (hasMagic: boolean): VariedChance => {
    if (!ownTeam.every((at) => (statistics[characters[at].kind].hasMagicWeapons ?? false) === hasMagic))
      return chanceIn(withMagicWeapons(encounter, ownTeam, hasMagic));
    const { win, interval } = { random, weakest, usual }[defaultTargets].teams[ownTeamIndex];
    return { win, interval };
  };
  const sides = sidesOfFight(characters);
  return {
    rules: '5e',
    ...sides,
    warnings: [...sides.warnings, ...swapWarnings(encounter, ownTeam)],
    samples: tally.samples,
    ...random,
    ownTeamIndex,
    ownTeam,
    defaultTargets,
    weakest,
    usual,
    variations: canVary
      ? byCount.map((variant) => ({ name: variant.name, count: variant.count, ...chanceIn(variant) }))
      : [],
    ...(canVary && needsMagic && { magicWeapons: { with: withWeapons(true), without: withWeapons(false) } }),
    ...facts,
    leftOut,
  };
}
