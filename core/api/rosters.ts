// What is done with a roster. Nothing here loads the D&D rules, so the terminal's commands about wizards start quickly.
// A refusal does not yet say what else the file may be: `explainNoRoster` adds that.
import { MAX_TOURNAMENT_ROUNDS } from '../limits.js';
import type { TableRule } from '../sampling/budget.js';
import { DecodedFile, type InputFile } from '../text/decode.js';
import { type Note, type Reading, type Refusal, refusal } from '../text/problems.js';
import { lengthFault } from '../text/values.js';
import { cleanText, count, isBlank } from '../text/words.js';
import type { Competitor } from '../wizards/duel/competitor.js';
import { type Balance, balanceField } from '../wizards/odds/balance.js';
import { fairHitPoints } from '../wizards/odds/fair.js';
import { whyStillUneven } from '../wizards/odds/narrate-balance.js';
import type { Progress } from '../wizards/odds/pair-odds.js';
import { playedTitleOdds } from '../wizards/odds/played-title.js';
import { type RosterOdds, rosterOdds, type RosterOddsOptions } from '../wizards/odds/roster-odds.js';
import { type TitleOdds, titleOdds } from '../wizards/odds/title.js';
import { parseRoster, parseRosterLayout } from '../wizards/roster/roster.js';
import { withStatValues } from '../wizards/roster/set-stat.js';
import { writeRoster } from '../wizards/roster/write.js';
import type { TournamentFormat } from '../wizards/tournament/formats/format.js';
import { DEFAULT_FORMAT, type FormatName, FORMATS } from '../wizards/tournament/formats/formats.js';
import { playBattles } from '../wizards/tournament/tournament.js';
import { readChoice, readSeed, withSeedRead } from './read-options.js';
import type { TournamentRecord } from './record.js';
import { RULES_VERSION } from './rules-version.js';

export interface PlayOptions {
  seed: string;
  strict?: boolean;
}

export interface TournamentOptions extends PlayOptions {
  format?: FormatName;
  /** The event's name, for its page. */
  title?: string;
}

/** Reads a competitor file and plays its tournament silently. */
export function playRoster(file: InputFile, options: TournamentOptions): Reading<TournamentRecord> {
  const { strict = false } = options;
  const format = readChoice('format', options.format);
  if (!format.ok) return format;
  const roster = parseRoster(new DecodedFile(file), { strict });
  if (!roster.ok) return roster;
  const seed = readSeed(options.seed);
  if (!seed.ok) return seed;

  const title = cleanText(options.title ?? '').trim();
  const titleFault = lengthFault(title, 'The title');
  if (titleFault) return refusal('title', `${titleFault}.`);

  const formatName = format.value ?? DEFAULT_FORMAT;
  const tournament = playBattles({
    ...(formatName !== DEFAULT_FORMAT && { schedule: formatName }),
    seed: seed.value,
    competitors: roster.value,
  });
  if (!tournament) {
    const limit = `the limit of ${count(MAX_TOURNAMENT_ROUNDS, 'round')}, all battles together`;
    return refusal(file.name, `This tournament is over ${limit}. Use fewer competitors, or less HP or DEF.`);
  }
  return {
    ...roster,
    value: {
      format: FORMATS[formatName].recordVersion,
      rules: RULES_VERSION,
      game: 'battle',
      ...(!isBlank(title) && { title }),
      options: { strict },
      ...tournament,
    },
  };
}

/** A roster that is refused only for the fair ranges is what `balance` is for. */
function withHint(refused: Refusal, file: InputFile): Refusal {
  const message =
    'To even out a roster whose numbers are outside the fair ranges, use balance in place of fair.';
  return parseRoster(new DecodedFile(file), {}).ok
    ? { ...refused, notes: [{ file: file.name, line: null, message }] }
    : refused;
}

/** Reads one wizard or more, which must keep to the fair ranges, and gives each its fair hit points. */
export function fairRoster(file: InputFile): Reading<Competitor[]> {
  const roster = parseRoster(new DecodedFile(file), { fair: true });
  return roster.ok
    ? { ...roster, value: roster.value.map((wizard) => ({ ...wizard, hp: fairHitPoints(wizard) })) }
    : withHint(roster, file);
}
export interface BalancedRoster extends Balance {
  /** The roster as it was written, with only the hit points changed or added. */
  text: string;
}

const REWRITTEN =
  'This layout could not be kept, so the roster is written as plain lines, without its comments and other columns.';

/** Reads a roster, and gives it the hit points that make its field most even. */
export function balanceRoster(file: InputFile, progress?: Progress): Reading<BalancedRoster> {
  const layout = parseRosterLayout(new DecodedFile(file));
  if (!layout.ok) return layout;
  const competitors = layout.value.entrants.map(({ competitor }) => competitor);
  const balance = balanceField(competitors, { progress });
  if (!balance) return refusal(file.name, OVER_BUDGET);

  const hps = balance.competitors.map(({ hp }) => hp);
  const text = withStatValues(file, layout.value, 'hp', hps);
  const plain = (): string => writeRoster(competitors.map((one, at) => ({ ...one, hp: hps[at] })));
  const messages = [whyStillUneven(balance) ?? [], text === undefined ? REWRITTEN : []].flat();
  return {
    ok: true,
    value: { ...balance, text: text ?? plain() },
    notes: [...layout.notes, ...messages.map((message) => ({ file: file.name, line: null, message }))],
  };
}
export const OVER_BUDGET =
  'These battles are so many and so long that one of each is over the limit on work for odds. Use fewer competitors, or less HP or DEF.';

type OddsOf = (
  competitors: Competitor[],
  options: RosterOddsOptions,
  setting: { format: TournamentFormat; allowsTable?: TableRule },
) => RosterOdds | TitleOdds | undefined;

const ROSTER_ODDS: Record<TournamentFormat['odds'], OddsOf> = {
  pairings: (competitors, options, { allowsTable }) => rosterOdds(competitors, options, allowsTable),
  bracket: (competitors, options, { allowsTable }) => titleOdds(competitors, options, allowsTable),
  played: (competitors, options, { format }) => playedTitleOdds(competitors, format, options),
};

export function oddsOfRoster(
  { value: competitors, notes }: { value: Competitor[]; notes: Note[] },
  file: InputFile,
  {
    format = DEFAULT_FORMAT,
    allowsTable,
    ...options
  }: RosterOddsOptions & { format?: FormatName; allowsTable?: TableRule },
): Reading<RosterOdds | TitleOdds> {
  return withSeedRead(options, (seed) => {
    const value = ROSTER_ODDS[FORMATS[format].odds](
      competitors,
      { ...options, seed },
      { format: FORMATS[format], allowsTable },
    );
    return value ? { ok: true, notes, value } : refusal(file.name, OVER_BUDGET);
  });
}
