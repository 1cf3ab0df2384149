import { type Dice, seededDice } from '../../dice.js';
import { Arena } from '../duel/battle.js';
import { type Competitor, type Pairing, type Side, SIDES } from '../duel/competitor.js';
import type { BattleReplay, DuelRound, BattleOutcome } from '../duel/events.js';
import { MAX_TOURNAMENT_ROUNDS } from '../../limits.js';
import type { Battle, Fixture, Places, TournamentFormat } from './formats/format.js';
import { DEFAULT_FORMAT, type FormatName, FORMATS } from './formats/formats.js';

export interface Tournament {
  /** The format's name, under the key that record.json gives it. It is absent for a round robin. */
  schedule?: FormatName;
  seed: string;
  competitors: Competitor[];
  battles: Battle[];
}

export function pairingAt(competitors: Competitor[], { a, b }: Fixture): Pairing {
  return [competitors[a], competitors[b]];
}

/** The dice of one battle. With a `purpose`, they are other dice, for something about that battle. */
export function battleDice(seed: string, { a, b, refight, stream }: Fixture, purpose?: string): Dice {
  // Without its number, a refight would repeat the draw.
  const labels = [refight ? refight + 1 : undefined, stream, purpose].filter((label) => label !== undefined);
  return seededDice(seed, a, b, ...labels);
}

/** A battle's outcome, with what else its format needs to know of it. */
export function fight(
  arena: Arena,
  fixture: Fixture,
  dice: Dice,
  { needsSharesLeft }: TournamentFormat,
): Battle {
  const outcome = arena.play(dice);
  return { ...fixture, ...outcome, ...(needsSharesLeft && { sharesLeft: arena.sharesLeft() }) };
}

export function formatOf({ schedule = DEFAULT_FORMAT }: Pick<Tournament, 'schedule'>): TournamentFormat {
  return FORMATS[schedule];
}

/** How many of the first battles are fought for a table. The rest belong to a bracket. */
export function tableBattlesIn(tournament: Tournament): number {
  return formatOf(tournament).tableBattles(tournament.competitors.length);
}

export function hasTable(tournament: Tournament): boolean {
  return tableBattlesIn(tournament) > 0;
}

export function hasBracket(tournament: Tournament): boolean {
  return tableBattlesIn(tournament) < tournament.battles.length;
}

/** Plays every battle silently. Undefined as soon as the rounds pass the tournament's limit. */
export function playBattles(entry: Omit<Tournament, 'battles'>): Tournament | undefined {
  const { competitors, seed } = entry;
  const toss = (drawn: Battle): Side => {
    drawn.toss = SIDES[battleDice(seed, { ...drawn, refight: undefined }, 'toss').roll(2) - 1];
    return drawn.toss;
  };
  const fixtures = formatOf(entry).fixtures(competitors.length, toss);
  const battles: Battle[] = [];
  let rounds = 0;
  for (let next = fixtures.next(); !next.done; next = fixtures.next(battles[battles.length - 1])) {
    const arena = new Arena(pairingAt(competitors, next.value));
    const battle = fight(arena, next.value, battleDice(seed, next.value), formatOf(entry));
    rounds += battle.rounds;
    if (rounds > MAX_TOURNAMENT_ROUNDS) return undefined;
    battles.push(battle);
  }
  return { ...entry, battles };
}

/** The places that the format gives, when it is told the stored outcomes. */
export function placesIn(tournament: Tournament): Places {
  const fixtures = formatOf(tournament).fixtures(tournament.competitors.length, ({ toss = 0 }) => toss);
  let next = fixtures.next();
  for (const battle of tournament.battles) next = fixtures.next(battle);
  if (!next.done) throw new Error('The tournament has fewer battles than its format needs.');
  return next.value;
}

/** Derives the rounds of one battle of a tournament. `index` is from 0. */
export function replayBattle({ competitors, seed, battles }: Tournament, index: number): BattleReplay {
  const stored = battles[index];
  const rounds: DuelRound[] = [];
  const derived = new Arena(pairingAt(competitors, stored)).play(battleDice(seed, stored), rounds);
  const facts = (of: BattleOutcome): string => [of.winner, of.ending, of.rounds, of.attacks, of.hits].join();
  const rulesChanged = facts(derived) !== facts(stored);
  return {
    pairing: pairingAt(competitors, stored),
    outcome: stored,
    rounds: rulesChanged ? [] : rounds,
    rulesChanged,
  };
}
