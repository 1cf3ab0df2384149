import { seededDice } from '../dice.js';
import { type Interval, wilsonInterval } from '../sampling/interval.js';
import type { Section } from '../text/report.js';
import { count, percent } from '../text/words.js';
import { Melee } from './melee.js';
import { isAlive, type Party } from './party.js';

export interface PartyOdds {
  samples: number;
  meanRounds: number;
  /** Each team's chance to be the last one left. A character with no team is one, under its own name. */
  teams: { name: string; win: number; interval: Interval }[];
  /** Each character's chance to be alive at the end. */
  characters: { name: string; survives: number; interval: Interval }[];
}

/** Enough for every 95% interval to be within ±0.45 points. */
const MAX_SAMPLES = 50_000;
/** In the melee's units, and so a few seconds. It is counted and not timed, so one file always gets one answer. */
const WORK = 3e9;

/** The odds of a session that rolls itself. `sample` asks for exactly that many sessions, whatever the work. */
export function samplePartyOdds(
  { characters }: Party,
  { seed = 'odds', sample }: { seed?: string; sample?: number },
): PartyOdds {
  const melee = new Melee(characters);
  const dice = seededDice(seed, 'party odds');
  const [wins, survivals] = [melee.teams, characters].map(({ length }) => new Float64Array(length));
  let [samples, rounds, work] = [0, 0, 0];
  do {
    melee.play(dice);
    const { winner, hp } = melee;
    if (winner !== undefined) wins[winner]++;
    for (let position = 0; position < hp.length; position++)
      survivals[position] += Number(isAlive(hp[position]));
    rounds += melee.rounds;
    work += melee.work;
    samples++;
  } while (sample ? samples < sample : samples < MAX_SAMPLES && work < WORK);

  return {
    samples,
    meanRounds: rounds / samples,
    teams: melee.teams.map(({ name }, team) => ({
      name,
      win: wins[team] / samples,
      interval: wilsonInterval(wins[team], samples),
    })),
    characters: characters.map(({ name }, position) => ({
      name,
      survives: survivals[position] / samples,
      interval: wilsonInterval(survivals[position], samples),
    })),
  };
}

/** A dungeon master reads this at the table, so a long list is cut to its top. */
const MAX_LISTED = 12;

function topOf(lines: string[], noun: string): string[][] {
  const rest = lines.length - MAX_LISTED;
  return [
    ...lines.slice(0, MAX_LISTED),
    ...(rest > 0 ? [`And ${count(rest, `more ${noun}`)}, none more likely than these`] : []),
  ].map((line) => [line]);
}

export function describePartyOdds({ samples, meanRounds, teams, characters }: PartyOdds): Section[] {
  const winners = teams
    .toSorted((x, y) => y.win - x.win)
    .map(({ name, win }) => `${name}: ${percent(win, 1)}`);
  const undecided = 1 - teams.reduce((sum, { win }) => sum + win, 0);
  const dying = characters
    .toSorted((x, y) => x.survives - y.survives)
    .map(({ name, survives }) => `${name}: ${percent(1 - survives)}`);
  const margins = [
    ...teams.map(({ win, interval }) => ({ chance: win, interval })),
    ...characters.map(({ survives, interval }) => ({ chance: survives, interval })),
  ];
  const margin = Math.max(
    ...margins.flatMap(({ chance, interval }) => interval.map((end) => Math.abs(end - chance))),
  );
  return [
    {
      title: 'Who wins',
      entries: [
        ...topOf(winners, 'team'),
        ...(undecided > 0.5 / samples ? [[`No winner: ${percent(undecided, 1)}`]] : []),
      ],
    },
    { title: 'Chance of dying', entries: topOf(dying, 'character') },
    {
      title: 'How long',
      entries: [
        [`${meanRounds.toFixed(1)} rounds on average`],
        [
          `From ${count(samples, 'session')}. Each chance is within ${(Math.ceil(1000 * margin) / 10).toFixed(1)} points, at 95%`,
        ],
      ],
    },
  ];
}
