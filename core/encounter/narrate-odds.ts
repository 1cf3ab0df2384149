import { marginOf, withCopiesFolded } from '../party/narrate-odds.js';
import { countOf } from '../sheet/sides.js';
import { plainSection, type Section } from '../text/report.js';
import { count, percent, shorten } from '../text/words.js';
import { MAX_FIGHT_ROUNDS } from './fight.js';
import { FIFTH_EDITION_RULES } from './narrate.js';
import type { EncounterOdds } from './odds.js';

// The answer fits one Discord message, so every list is cut to its top.

const SHOWN = { teams: 4, creatures: 4, variedRows: 3, leftOut: 3 };
const MAX_NAME_LENGTH = 30;
const MAX_LEFT_OUT_LENGTH = 160;
const NOT_MODELLED =
  'Never modelled: death saves, conditions, damage types, range, movement and legendary actions.';

const short = (name: string): string => shorten(name, MAX_NAME_LENGTH);

function cut(lines: string[], most: number, noun: string): string[] {
  return lines.length > most
    ? [...lines.slice(0, most), `And ${count(lines.length - most, `more ${noun}`)}.`]
    : lines;
}

function winLines({ teams, weakest, samples }: EncounterOdds): string[] {
  const [own, ...others] = teams.map(({ name, win }, at) => ({
    name: short(name),
    win,
    gangedUp: weakest.teams[at].win,
  }));
  const undecided = [teams, weakest.teams].map((all) => all.reduce((left, { win }) => left - win, 1));
  const line = ({ name, win, gangedUp }: typeof own): string =>
    `${name}: ${percent(win)} (${percent(gangedUp)} ganging up)`;
  return [
    `${own.name} wins ${percent(own.win)} of fights when attacks are spread, and ${percent(own.gangedUp)} when everyone gangs up on the weakest foe.`,
    ...(others.length > 1
      ? cut(others.toSorted((x, y) => y.win - x.win).map(line), SHOWN.teams, 'team')
      : []),
    ...(Math.max(...undecided) > 0.5 / samples
      ? [
          line({
            name: `No winner after ${MAX_FIGHT_ROUNDS} rounds`,
            win: undecided[0],
            gangedUp: undecided[1],
          }),
        ]
      : []),
  ];
}

function costLines(odds: EncounterOdds): string[] {
  const { weakest, ownTeam, characters, copies } = odds;
  const [[spread], [gangedUp]] = [odds.teams, weakest.teams];
  const down = withCopiesFolded(
    ownTeam.map((at) => ({ name: characters[at].name, chance: 1 - characters[at].survives })),
    copies,
  )
    .toSorted((x, y) => y.chance - x.chance)
    .slice(0, SHOWN.creatures)
    .map(({ name, chance }) => `${short(name)} ${percent(chance)}`);
  return [
    `Someone goes down in ${percent(spread.anyDown)} of fights (${percent(gangedUp.anyDown)} ganging up).`,
    `The team keeps ${percent(spread.hpLeft)} of its hit points on average (${percent(gangedUp.hpLeft)} ganging up), counting a loss as 0%.`,
    `It takes ${odds.meanRounds.toFixed(1)} rounds (${weakest.meanRounds.toFixed(1)} ganging up).`,
    ...(ownTeam.length > 1
      ? [`Chance of being down at the end, with attacks spread: ${down.join(', ')}.`]
      : []),
  ];
}

function variationLines({ variations }: EncounterOdds): string[] {
  const against = (name: string, amount: number): string =>
    amount > 1 ? countOf(name, amount) : `${amount === 0 ? 'no' : 'one'} ${name}`;
  const lines = [...new Set(variations.map(({ name }) => name))].map((row) =>
    variations
      .filter(({ name }) => name === row)
      .map(({ count: amount, win, interval: [low, high] }) => {
        const doubt = high - low > 0.02 ? ` (${percent(low)} to ${percent(high)})` : '';
        return `With ${against(short(row), amount)}: ${percent(win)}${doubt}.`;
      })
      .join(' '),
  );
  return cut(lines, SHOWN.variedRows, 'row');
}

export function describeEncounterOdds(odds: EncounterOdds): Section[] {
  const { teams, samples, weakest } = odds;
  const margin = marginOf({ teams: [...teams, ...weakest.teams], characters: odds.characters });
  const own = short(teams[0].name);
  if (teams.length === 1)
    return [
      plainSection(
        'The fight',
        odds.warnings.map((warning) => `⚠️ ${warning}`),
      ),
    ];
  return [
    plainSection('The fight', [
      shorten(odds.sides, 2 * MAX_LEFT_OUT_LENGTH),
      ...odds.warnings.map((warning) => `⚠️ ${warning}`),
      `${FIFTH_EDITION_RULES} Sampled from ${count(samples, 'fight')} for each way of picking targets. Margin of error: ±${margin} points (95%).`,
    ]),
    plainSection('Who wins', winLines(odds)),
    plainSection(`Cost to ${own}`, costLines(odds)),
    ...(odds.variations.length > 0
      ? [plainSection(`One fewer or more: how often ${own} wins, with attacks spread`, variationLines(odds))]
      : []),
    plainSection('Left out', [
      ...cut(
        odds.leftOut.map((line) => shorten(line, MAX_LEFT_OUT_LENGTH)),
        SHOWN.leftOut,
        'monster',
      ),
      NOT_MODELLED,
    ]),
  ];
}
