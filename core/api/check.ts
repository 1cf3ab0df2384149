import type { CreatureData, RulesetName } from '../dnd/ruleset.js';
import { countOf } from '../dnd/sheet/sides.js';
import { copiesIn } from '../dnd/sheet/teams.js';
import { countAttacks } from '../dnd/simple/read/attacks.js';
import { DecodedFile, type InputFile } from '../text/decode.js';
import type { Note, Problem, Reading } from '../text/problems.js';
import { readUndressing } from '../text/undress.js';
import { count } from '../text/words.js';
import type { Competitor } from '../wizards/duel/competitor.js';
import { describeSpells, describeStats } from '../wizards/duel/narrate.js';
import { explainNoKind, type FileKind, kindOf } from './file-kind.js';
import { rosterIn, sessionIn, type SessionReadOptions } from './read.js';
import { rulesetNameOf, rulesetOf, type SessionInput } from './rulesets.js';

export interface CheckReport {
  /** Null if the file looks like none of the three. */
  kind: FileKind | null;
  /** One sentence: what the file is, and whether it can be played. */
  verdict: string;
  /** A line for each thing that was read. */
  understood: string[];
  notes: Note[];
  problems: Problem[];
  /** For a party that can be played. */
  rules?: RulesetName;
  creatures?: CreatureData[];
}

const KINDS: Record<FileKind, string> = {
  roster: "a roster for the wizards' duel",
  characters: "a party's characters file",
  session: "a party's session file",
};

function report<T>(
  kind: FileKind | null,
  reading: Reading<T>,
  describe: (value: T) => string[],
): CheckReport {
  const { notes } = reading;
  if (!reading.ok) {
    const verdict = kind
      ? `This looks like ${KINDS[kind]}, but it has problems.`
      : 'This is no roster, encounter, characters file or session file.';
    return { kind, verdict, understood: [], notes, problems: reading.problems };
  }
  const [contents, ...understood] = describe(reading.value);
  return {
    kind,
    verdict: `This is ${KINDS[kind ?? 'roster']}, with ${contents}.`,
    understood,
    notes,
    problems: [],
  };
}

function describeRoster(competitors: Competitor[]): string[] {
  const lines = competitors.map((competitor) =>
    [`${competitor.name}: ${describeStats(competitor)}`, ...describeSpells(competitor)].join('; '),
  );
  return [count(competitors.length, 'competitor'), ...lines];
}

function reportOnParty({ value: input, notes }: { value: SessionInput; notes: Note[] }): CheckReport {
  const { party } = input;
  const { contents, lines, creatures } = rulesetOf(party).describe(input);
  const understood = copiesIn(party.characters).map(
    ({ name, members }) => `${countOf(name, members.length)}: ${lines[members[0]]}`,
  );
  return {
    ...report('characters', { ok: true, value: input, notes }, () => [contents, ...understood]),
    rules: rulesetNameOf(party),
    creatures,
  };
}

/** Tells what a file is and what was understood of it, and plays nothing. */
export function check(
  input: InputFile,
  { session, strict = false, rules }: { session?: InputFile } & SessionReadOptions = {},
): CheckReport {
  const file = new DecodedFile(input);
  const kind = kindOf(file) ?? null;
  if (kind !== 'roster' || session) {
    // The look of a file is only a guess, so one that reads as a party is one.
    const party = sessionIn(file, session && new DecodedFile(session), { strict, rules });
    if (party.ok) return reportOnParty(party);
    if (session || kind === 'characters') return report(kind, party, () => []);
  }
  if (kind === 'session') {
    const unchecked =
      'Its names are checked only beside its characters file: give that first, and this one as the session.';
    return report(
      kind,
      readUndressing(file, { strict, bringsNames: false }, (rows) => countAttacks(rows, strict)),
      (attacks) => [count(attacks, 'attack'), unchecked],
    );
  }
  return report(kind, explainNoKind(rosterIn(file, { strict, allowOne: true }), file), describeRoster);
}
